/* Child processes, on Windows. A child's `id` and `channel` are handles, of which Windows uses only
 * 32 bits. */
#include "core/os_windows.h"

#include "core/text.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { PIPE_BYTES = 65536, MILLISECONDS = 1000 };

#define IS_EXCEPTION(status) ((status) >> 31)

static HANDLE handle_of(int number) {
    return LongToHandle(number); /* NOLINT(performance-no-int-to-ptr) */
}

static HANDLE channel_handle(int channel) {
    return channel == OS_PARENT_CHANNEL ? GetStdHandle(STD_INPUT_HANDLE) : handle_of(channel);
}

static DWORD wait_of(double patience) {
    return patience < 0 || patience * MILLISECONDS >= INFINITE ? INFINITE
                                                               : (DWORD)(patience * MILLISECONDS);
}

/* As the C runtime splits it again: backslashes are doubled only where a quote follows them. */
static wchar_t *command_line(const char *const *arguments) {
    text line = {0};
    for (; *arguments; arguments++) {
        text_add(&line, "\"");
        for (const char *letter = *arguments; *letter; letter++) {
            const char next = letter[strspn(letter, "\\")];
            text_add(&line, "%s%c", next == '"' || !next ? "\\" : "", *letter);
        }
        text_add(&line, arguments[1] ? "\" " : "\"");
    }
    SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    wchar_t *wide = line.out_of_memory ? NULL : windows_widen(line.data);
    windows_free(line.data);
    return wide;
}

/* An anonymous pipe runs one way, and a read from it cannot time out, so this one has a name. */
static bool open_channel(HANDLE *ours, HANDLE *childs) {
    static unsigned serial;
    char name[64];
    snprintf(name, sizeof name, "\\\\.\\pipe\\brisance-%lu-%u", GetCurrentProcessId(), serial++);
    *ours = CreateNamedPipeA(
        name, PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, NULL);
    if (*ours == INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr) */
        return false;
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    *childs =
        CreateFileA(name, GENERIC_READ | GENERIC_WRITE, 0, &inherited, OPEN_EXISTING, 0, NULL);
    if (*childs != INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr) */
        return true;
    const DWORD cause = GetLastError();
    CloseHandle(*ours);
    SetLastError(cause);
    return false;
}

/* The job's handle stays open until we end, however that comes, and Windows then ends its members.
 */
static void tie_to_us(HANDLE process) {
    static HANDLE job;
    if (!job) {
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                           JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
        job = CreateJobObjectW(NULL, NULL);
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    }
    AssignProcessToJobObject(job, process);
}

bool os_spawn(const char *const *arguments, os_child *child, failure *why) {
    HANDLE ours = NULL, childs = NULL, errors = GetStdHandle(STD_ERROR_HANDLE);
    if (!open_channel(&ours, &childs))
        return windows_fail("start", arguments[0], why);
    SetHandleInformation(errors, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = childs,
                            .hStdOutput = errors,
                            .hStdError = errors};
    PROCESS_INFORMATION started = {0};
    wchar_t *line = command_line(arguments);
    const bool good =
        (line && CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &streams, &started)) ||
        windows_fail("start", arguments[0], why);
    free(line);
    CloseHandle(childs);
    if (!good) {
        CloseHandle(ours);
        return false;
    }
    CloseHandle(started.hThread);
    tie_to_us(started.hProcess);
    *child = (os_child){HandleToLong(started.hProcess), HandleToLong(ours)};
    return true;
}

static int signal_like(DWORD exception) {
    switch (exception) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_IN_PAGE_ERROR:
    case EXCEPTION_STACK_OVERFLOW:
        return SIGSEGV;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION:
        return SIGILL;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
        return SIGFPE;
    case CONTROL_C_EXIT:
        return SIGTERM;
    default:
        return SIGABRT;
    }
}

int os_reap(os_child *child, double patience) {
    HANDLE process = handle_of(child->id);
    CloseHandle(handle_of(child->channel));
    if (WaitForSingleObject(process, wait_of(patience)) != WAIT_OBJECT_0) {
        TerminateProcess(process, CONTROL_C_EXIT);
        WaitForSingleObject(process, INFINITE);
    }
    DWORD status = 0;
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    *child = (os_child){0};
    return IS_EXCEPTION(status) ? -signal_like(status) : (int)status;
}

const char *os_signal_name(int signal) {
    switch (signal) {
    case SIGSEGV:
        return "Access violation";
    case SIGILL:
        return "Illegal instruction";
    case SIGFPE:
        return "Arithmetic exception";
    case SIGTERM:
        return "Terminated";
    default:
        return "Aborted";
    }
}

static LONG WINAPI end_at_once(EXCEPTION_POINTERS *crash) {
    TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

/* The parent's job ends the child. What is left to do is that a crash waits for no one's click. */
void os_end_with_parent(void) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_at_once);
}

/* Waits for a read or a write that has begun. The bytes moved; 0 if it failed; or OS_TIMED_OUT. */
static long await(HANDLE pipe, OVERLAPPED *transfer, bool done, double patience) {
    const bool pending = !done && GetLastError() == ERROR_IO_PENDING;
    const bool late =
        pending && WaitForSingleObject(transfer->hEvent, wait_of(patience)) == WAIT_TIMEOUT;
    if (late)
        CancelIoEx(pipe, transfer);
    DWORD moved = 0;
    const bool good = (done || pending) && GetOverlappedResult(pipe, transfer, &moved, TRUE);
    CloseHandle(transfer->hEvent);
    if (good)
        return (long)moved;
    return late ? OS_TIMED_OUT : 0;
}

static DWORD piece_of(size_t size) {
    return size < PIPE_BYTES ? (DWORD)size : PIPE_BYTES;
}

bool os_send(int channel, const void *bytes, size_t size) {
    HANDLE pipe = channel_handle(channel);
    for (size_t sent = 0; sent < size;) {
        OVERLAPPED transfer = {.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL)};
        const bool done =
            WriteFile(pipe, (const char *)bytes + sent, piece_of(size - sent), NULL, &transfer);
        const long more = await(pipe, &transfer, done, -1);
        if (more <= 0)
            return false;
        sent += (size_t)more;
    }
    return true;
}

long os_receive(int channel, void *bytes, size_t size, double patience) {
    HANDLE pipe = channel_handle(channel);
    OVERLAPPED transfer = {.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL)};
    return await(pipe, &transfer, ReadFile(pipe, bytes, piece_of(size), NULL, &transfer), patience);
}
