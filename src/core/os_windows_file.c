/* Files and folders, on Windows. A static function that fails leaves the cause in GetLastError. */
#include "core/os_windows.h"

#include "core/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_ROOM = 16384, LARGEST_PIECE = 1 << 30, RENAME_TRIES = 50, RENAME_PAUSE_MS = 10 };

static bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

static int drive_length(const char *path) {
    return *path && path[1] == ':' ? 2 : 0;
}

bool os_is_absolute(const char *path) {
    return is_separator(*path) || drive_length(path);
}

int os_folder_length(const char *path) {
    int length = (int)strlen(path);
    while (length > drive_length(path) && !is_separator(path[length - 1]))
        length--;
    return length;
}

/* As elsewhere, others may meanwhile read, write or replace it. NULL if it fails. */
static HANDLE open_path(const char *path, DWORD access, DWORD disposition, DWORD flags,
                        void *permissions) {
    wchar_t *wide = windows_widen(path);
    if (!wide)
        return NULL;
    SECURITY_ATTRIBUTES security = {sizeof security, permissions, FALSE};
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              &security, disposition, flags, NULL);
    windows_free(wide);
    return file == INVALID_HANDLE_VALUE ? NULL : file; /* NOLINT(performance-no-int-to-ptr) */
}

static bool close_after(HANDLE file, bool good) {
    const DWORD cause = GetLastError();
    const bool closed = CloseHandle(file);
    if (!good)
        SetLastError(cause);
    return good && closed;
}

static DWORD piece_of(size_t size) {
    return size < LARGEST_PIECE ? (DWORD)size : LARGEST_PIECE;
}

/* Reads to the end, or until it has over `limit` bytes. The last of `room` is kept for the NUL. */
static char *read_all(HANDLE file, size_t room, size_t limit, size_t *size) {
    char *bytes = malloc(room);
    SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    for (*size = 0; bytes && *size <= limit;) {
        if (*size == room) {
            room = room > limit / 2 ? limit + 1 : 2 * room;
            char *larger = realloc(bytes, room);
            SetLastError(ERROR_NOT_ENOUGH_MEMORY);
            if (!larger)
                break;
            bytes = larger;
        }
        DWORD got = 0;
        if (!ReadFile(file, bytes + *size, piece_of(room - *size), &got, NULL) &&
            GetLastError() != ERROR_BROKEN_PIPE)
            break;
        if (got == 0) {
            bytes[*size] = '\0';
            return bytes;
        }
        *size += got;
    }
    windows_free(bytes);
    return NULL;
}

char *os_read_file(const char *path, size_t limit, size_t *size, failure *why) {
    HANDLE file = open_path(path, GENERIC_READ, OPEN_EXISTING, 0, NULL);
    LARGE_INTEGER known = {0};
    if (file && GetFileType(file) == FILE_TYPE_DISK) /* a pipe's size is not known */
        GetFileSizeEx(file, &known);
    *size = (size_t)known.QuadPart;
    char *bytes =
        file && *size <= limit ? read_all(file, *size ? *size + 1 : FIRST_ROOM, limit, size) : NULL;
    if (*size > limit)
        failure_set(why, FAILURE_INPUT, "%s: the file is over the limit of %zu bytes", path, limit);
    else if (!bytes)
        windows_fail("read", path, why);
    if (file)
        CloseHandle(file);
    return bytes;
}

static bool write_all(HANDLE file, const char *bytes, size_t size) {
    DWORD written = 0;
    for (size_t done = 0; done < size; done += written)
        if (!WriteFile(file, bytes + done, piece_of(size - done), &written, NULL))
            return false;
    return true;
}

/* Behind any links, as in C:/folder/file or //server/share/file. */
static char *final_path(HANDLE file) {
    const DWORD count = GetFinalPathNameByHandleW(file, NULL, 0, 0) + 1;
    wchar_t *wide = count > 1 ? calloc(count, sizeof *wide) : NULL;
    char *path =
        wide && GetFinalPathNameByHandleW(file, wide, count, 0) ? windows_narrow(wide) : NULL;
    windows_free(wide);
    if (!path)
        return NULL;
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    const bool is_shared = strncmp(path, "//?/UNC/", strlen("//?/UNC/")) == 0;
    const char *rest = path + (is_shared ? strlen("//?/UNC") : strlen("//?/"));
    memmove(path + is_shared, rest, strlen(rest) + 1);
    return path;
}

/* NULL where the file system keeps none. */
static void *permissions_of(HANDLE file) {
    DWORD size = 0;
    GetKernelObjectSecurity(file, DACL_SECURITY_INFORMATION, NULL, 0, &size);
    void *permissions = size ? malloc(size) : NULL;
    if (permissions &&
        GetKernelObjectSecurity(file, DACL_SECURITY_INFORMATION, permissions, size, &size))
        return permissions;
    free(permissions);
    return NULL;
}

/* A reader, or a virus scanner, keeps a file from being replaced for as long as it has it open. */
static bool rename_or_remove(const char *temporary, const char *path, bool whole) {
    DWORD cause = GetLastError();
    wchar_t *from = windows_widen(temporary), *to = windows_widen(path);
    bool moved = false;
    for (int tries = 0; whole && from && to && tries < RENAME_TRIES; tries++) {
        moved = MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING);
        cause = GetLastError();
        if (moved || (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION))
            break;
        Sleep(RENAME_PAUSE_MS);
    }
    if (!moved && from)
        DeleteFileW(from);
    free(from);
    free(to);
    SetLastError(cause);
    return moved;
}

typedef struct {
    const char *path, *bytes;
    size_t size;
    bool replaces;
    void *permissions;
} output;

/* Another thread, or a process that was killed, may hold a temporary name: then try the next. */
static bool write_regular(const output *out) {
    for (unsigned attempt = 0;; attempt++) {
        failure ignored;
        char *temporary =
            text_format(&ignored, "%.*s.brisance-%lu-%u.partial", os_folder_length(out->path),
                        out->path, GetCurrentProcessId(), attempt);
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
        HANDLE file =
            temporary ? open_path(temporary, GENERIC_WRITE, CREATE_NEW, 0, out->permissions) : NULL;
        /* Without the flush, a power cut after the rename could lose the old content and the new.
         */
        const bool filled = file && write_all(file, out->bytes, out->size) &&
                            (!out->replaces || FlushFileBuffers(file));
        const bool good = file && rename_or_remove(temporary, out->path, close_after(file, filled));
        windows_free(temporary);
        if (file || GetLastError() != ERROR_FILE_EXISTS)
            return good;
    }
}

static bool write_over(HANDLE old, const char *bytes, size_t size) {
    if (GetFileType(old) != FILE_TYPE_DISK)
        return close_after(old, write_all(old, bytes, size));
    void *permissions = permissions_of(old);
    char *path = final_path(old);
    const bool good = close_after(old, path != NULL) &&
                      write_regular(&(output){path, bytes, size, true, permissions});
    windows_free(path);
    windows_free(permissions);
    return good;
}

bool os_write_file(const char *path, const void *bytes, size_t size, failure *why) {
    HANDLE old = open_path(path, GENERIC_WRITE, OPEN_EXISTING, 0, NULL);
    const bool good = old ? write_over(old, bytes, size)
                          : GetLastError() == ERROR_FILE_NOT_FOUND &&
                                write_regular(&(output){path, bytes, size, false, NULL});
    return good || windows_fail("write", path, why);
}

FILE *os_create_stream(const char *path, failure *why) {
    wchar_t *wide = windows_widen(path);
    FILE *stream = wide ? _wfopen(wide, L"wbN") : NULL;
    if (!wide)
        windows_fail("write", path, why);
    else if (!stream)
        failure_set(why, FAILURE_FILE, "%s: cannot write: %s", path, strerror(errno));
    free(wide);
    return stream;
}

bool os_remove_file(const char *path, failure *why) {
    wchar_t *wide = windows_widen(path);
    const bool good = (wide && DeleteFileW(wide)) || windows_fail("remove", path, why);
    free(wide);
    return good;
}

bool os_make_folder(const char *path, failure *why) {
    wchar_t *wide = windows_widen(path);
    for (wchar_t *end = wide; end && (end = wcspbrk(end, L"/\\")); end++) {
        *end = L'\0';
        CreateDirectoryW(wide, NULL); /* a failure here shows again below */
        *end = L'\\';
    }
    const bool good = (wide && (os_is_folder(path) || CreateDirectoryW(wide, NULL))) ||
                      windows_fail("make the folder", path, why);
    free(wide);
    return good;
}

static bool has_kind(const char *path, DWORD kind) {
    wchar_t *wide = windows_widen(path);
    const DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    free(wide);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) == kind;
}

bool os_is_file(const char *path) {
    return has_kind(path, 0);
}

bool os_is_folder(const char *path) {
    return has_kind(path, FILE_ATTRIBUTE_DIRECTORY);
}

char *os_absolute_path(const char *path, failure *why) {
    HANDLE file = open_path(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    char *absolute = file ? final_path(file) : NULL;
    if (!absolute)
        windows_fail("find", path, why);
    if (file)
        CloseHandle(file);
    return absolute;
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool list_entry(const wchar_t *wide, const char *suffix, name_list *result, failure *why) {
    char *name = windows_narrow(wide);
    const bool good = name ? *name == '.' || !text_ends_with(name, suffix) ||
                                 name_list_add(result, name, strlen(name) - strlen(suffix), why)
                           : windows_fail("list", "a folder", why);
    free(name);
    return good;
}

bool os_list_folder(const char *path, const char *suffix, name_list *result, failure *why) {
    *result = (name_list){0};
    char *pattern = text_format(why, "%s/*", path);
    if (!pattern)
        return false;
    wchar_t *wide = windows_widen(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = wide ? FindFirstFileW(wide, &entry) : NULL;
    windows_free(wide);
    windows_free(pattern);
    if (!search || search == INVALID_HANDLE_VALUE) /* NOLINT(performance-no-int-to-ptr) */
        return GetLastError() == ERROR_PATH_NOT_FOUND || GetLastError() == ERROR_FILE_NOT_FOUND ||
               windows_fail("list", path, why);
    bool good = true;
    do
        good = list_entry(entry.cFileName, suffix, result, why);
    while (good && FindNextFileW(search, &entry));
    FindClose(search);
    if (!good)
        name_list_release(result);
    if (result->count)
        qsort(result->names, result->count, sizeof *result->names, by_name);
    return good;
}
