/* Files and folders, on Linux and its like. */
#include "core/os.h"

#include "core/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_ROOM = 16384, ANYONE_MAY_WRITE = 0666, PERMISSIONS = 0777 };

static bool fail_file(const char *verb, const char *path, failure *why) {
    return FAIL(why, errno == ENOMEM ? FAILURE_MEMORY : FAILURE_FILE, "%s: cannot %s: %s", path,
                verb, strerror(errno));
}

/* Reads to the end, or until it has over `limit` bytes. The last of `room` is kept for the NUL. */
static char *read_all(int file, size_t room, size_t limit, size_t *size) {
    char *bytes = malloc(room);
    for (*size = 0; bytes && *size <= limit;) {
        if (*size == room) {
            room = room > limit / 2 ? limit + 1 : 2 * room;
            char *larger = realloc(bytes, room);
            if (!larger)
                break;
            bytes = larger;
        }
        const ssize_t got = read(file, bytes + *size, room - *size);
        if (got == 0) {
            bytes[*size] = '\0';
            return bytes;
        }
        if (got < 0 && errno != EINTR)
            break;
        *size += got > 0 ? (size_t)got : 0;
    }
    free(bytes);
    return NULL;
}

char *os_read_file(const char *path, size_t limit, size_t *size, failure *why) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    char *bytes = NULL;
    *size = 0;
    if (file >= 0 && fstat(file, &status) == 0) {
        *size = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0; /* a pipe's is not known */
        if (*size <= limit)
            bytes = read_all(file, *size ? *size + 1 : FIRST_ROOM, limit, size);
    }
    if (*size > limit)
        failure_set(why, FAILURE_INPUT, "%s: the file is over the limit of %zu bytes", path, limit);
    else if (!bytes)
        fail_file("read", path, why);
    if (file >= 0)
        close(file);
    return bytes;
}

/* Below, a function that fails leaves the cause in errno. */

typedef struct {
    const char *path, *bytes;
    size_t size;
    const struct stat *old; /* of what is there now, or NULL */
} output;

static bool write_all(int file, const output *out) {
    for (size_t done = 0; done < out->size;) {
        const ssize_t written = write(file, out->bytes + done, out->size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

/* Without the sync, a power cut after the rename could lose the old content and the new. */
static bool fill(int file, const output *out) {
    if (out->old)
        fchmod(file, out->old->st_mode & PERMISSIONS); /* not every file system has them */
    return write_all(file, out) && (!out->old || fsync(file) == 0);
}

static bool close_after(int file, bool good) {
    const int cause = errno;
    const bool closed = close(file) == 0;
    if (!good)
        errno = cause;
    return good && closed;
}

int os_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Another thread, or a process that was killed, may hold the name: then try the next. */
static void name_temporary(char name[PATH_MAX], const char *path, unsigned attempt) {
    snprintf(name, PATH_MAX, "%.*s.brisance-%ld-%u.partial", os_folder_length(path), path,
             (long)getpid(), attempt);
}

static bool rename_or_remove(const char *temporary, const char *path, bool whole) {
    if (whole && rename(temporary, path) == 0)
        return true;
    const int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

static bool write_named(const output *out) {
    char temporary[PATH_MAX];
    for (unsigned attempt = 0;; attempt++) {
        name_temporary(temporary, out->path, attempt);
        const int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, ANYONE_MAY_WRITE);
        if (file >= 0)
            return rename_or_remove(temporary, out->path, close_after(file, fill(file, out)));
        if (errno != EEXIST)
            return false;
    }
}

#ifdef __linux__
/* A link replaces nothing, so a file that is there takes a second step. */
static bool give_name(int file, const char *path) {
    char self[64], temporary[PATH_MAX];
    snprintf(self, sizeof self, "/proc/self/fd/%d", file);
    if (linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0)
        return true;
    for (unsigned attempt = 0; errno == EEXIST; attempt++) {
        name_temporary(temporary, path, attempt);
        if (linkat(AT_FDCWD, self, AT_FDCWD, temporary, AT_SYMLINK_FOLLOW) == 0)
            return rename_or_remove(temporary, path, true);
    }
    return false;
}
#endif

/* A file with no name goes with its process, however that ends. Not every file system has them. */
static bool write_regular(const output *out) {
#ifdef __linux__
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", os_folder_length(out->path), out->path);
    const int file = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, ANYONE_MAY_WRITE);
    if (file >= 0 && !fill(file, out))
        return close_after(file, false);
    if (file >= 0 && close_after(file, give_name(file, out->path)))
        return true;
#endif
    return write_named(out);
}

static bool write_in_place(const output *out) {
    const int file = open(out->path, O_WRONLY | O_CLOEXEC);
    return file >= 0 && close_after(file, write_all(file, out));
}

bool os_write_file(const char *path, const void *bytes, size_t size, failure *why) {
    struct stat old;
    char behind_links[PATH_MAX];
    output out = {path, bytes, size, stat(path, &old) == 0 ? &old : NULL};
    if (out.old && !S_ISREG(old.st_mode))
        return write_in_place(&out) || fail_file("write", path, why);
    if (out.old)
        out.path = realpath(path, behind_links);
    return (out.path && write_regular(&out)) || fail_file("write", path, why);
}

FILE *os_create_stream(const char *path, failure *why) {
    FILE *stream = fopen(path, "we");
    if (!stream)
        fail_file("write", path, why);
    return stream;
}

bool os_remove_file(const char *path, failure *why) {
    return unlink(path) == 0 || fail_file("remove", path, why);
}

bool os_make_folder(const char *path, failure *why) {
    char *partial = text_copy(path, why);
    if (!partial)
        return false;
    for (char *slash = strchr(partial, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(partial, 0777); /* a failure here shows again below */
        *slash = '/';
    }
    free(partial);
    if (!os_is_folder(path) && mkdir(path, 0777) != 0)
        return fail_file("make the folder", path, why);
    return access(path, W_OK) == 0 || fail_file("write in the folder", path, why);
}

bool os_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool os_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *os_absolute_path(const char *path, failure *why) {
    char *absolute = realpath(path, NULL);
    if (!absolute)
        fail_file("find", path, why);
    return absolute;
}

bool os_is_absolute(const char *path) {
    return *path == '/';
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool os_list_folder(const char *path, const char *suffix, name_list *result, failure *why) {
    *result = (name_list){0};
    DIR *folder = opendir(path);
    if (!folder)
        return errno == ENOENT || fail_file("list", path, why);
    bool good = true;
    for (const struct dirent *entry = NULL; good && (entry = readdir(folder));)
        if (entry->d_name[0] != '.' && text_ends_with(entry->d_name, suffix))
            good =
                name_list_add(result, entry->d_name, strlen(entry->d_name) - strlen(suffix), why);
    closedir(folder);
    if (!good)
        name_list_release(result);
    if (result->count)
        qsort(result->names, result->count, sizeof *result->names, by_name);
    return good;
}
