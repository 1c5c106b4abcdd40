/* Child processes, which the suite and the plots need and the library does not. */
#include "core/os.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#else
extern char **environ;
#endif

#ifdef __EMSCRIPTEN__
bool os_spawn(const char *const *arguments, os_child *child, failure *why) {
    (void)arguments;
    (void)child;
    return FAIL(why, FAILURE_UNSUPPORTED,
                "this needs a second process, which WebAssembly cannot start; use a native build");
}
#else
static bool fail_to_start(const char *program, int error, failure *why) {
    return FAIL(why, FAILURE_FILE, "%s: cannot start: %s", program, strerror(error));
}

/* macOS has no SOCK_CLOEXEC. Only one thread starts children, so the flag can follow. */
static bool open_channel(int ends[2]) {
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

bool os_spawn(const char *const *arguments, os_child *child, failure *why) {
    int ends[2];
    if (!open_channel(ends))
        return fail_to_start(arguments[0], errno, why);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], OS_PARENT_CHANNEL);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t id = 0;
    const int error =
        posix_spawnp(&id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        return fail_to_start(arguments[0], error, why);
    }
    *child = (os_child){id, ends[0]};
    return true;
}
#endif

int os_reap(os_child *child, double patience) {
    close(child->channel);
    const double deadline = os_seconds() + patience;
    int status = 0;
    while (waitpid(child->id, &status, WNOHANG) == 0) {
        if (os_seconds() >= deadline)
            kill(child->id, SIGKILL);
        poll(NULL, 0, 2);
    }
    *child = (os_child){0};
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

const char *os_signal_name(int signal) {
    return strsignal(signal);
}

void os_end_with_parent(void) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

bool os_send(int channel, const void *bytes, size_t size) {
    for (size_t sent = 0; sent < size;) {
        const ssize_t more = send(channel, (const char *)bytes + sent, size - sent, MSG_NOSIGNAL);
        if (more < 0 && errno != EINTR)
            return false;
        sent += more > 0 ? (size_t)more : 0;
    }
    return true;
}

long os_receive(int channel, void *bytes, size_t size, double patience) {
    struct pollfd watched = {.fd = channel, .events = POLLIN};
    int ready = 0;
    do
        ready = poll(&watched, 1, patience < 0 ? -1 : (int)(patience * 1000));
    while (ready < 0 && errno == EINTR);
    if (ready == 0)
        return OS_TIMED_OUT;
    const ssize_t got = read(channel, bytes, size);
    return got > 0 ? got : 0;
}
