/* A library to preload, which makes one allocation fail, in any library of the process.
 *
 * SCARCE=N       the Nth fails: for a debugger.
 * SCARCE=each    at each, the process forks, and waits for a child in which that one fails.
 * SCARCE_THEN=C  runs the command C after each child that succeeds nonetheless.
 * NO_LINKS=1     linkat fails, as it does on a file system that has no unnamed files.
 *
 * libgomp is spared, since it would exit. libwebp is not, but what it then leaks is not counted.
 * What it finds goes to standard error, in lines that start with "scarce". */
#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
 * readability-inconsistent-declaration-parameter-name): these are glibc's names */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void __libc_free(void *memory);

enum { MOST_LIVE = 1 << 16 };

static bool forks;
static long doomed, made, live;
static void *blocks[MOST_LIVE];

__attribute__((constructor)) static void start(void) {
    static char buffer[BUFSIZ]; /* or else it would be allocated, and never freed */
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    const char *wanted = getenv("SCARCE");
    forks = wanted && strcmp(wanted, "each") == 0;
    doomed = wanted ? strtol(wanted, NULL, 10) : 0;
    unsetenv("SCARCE");
}

__attribute__((destructor)) static void end(void) {
    if (live > 0)
        fprintf(stderr, "scarce %ld: leaked %ld\n", doomed, live);
}

static bool fails(void) {
    made++;
    int status = 0;
    const pid_t child = forks ? fork() : -1;
    if (child == 0) {
        forks = false;
        doomed = made;
    } else if (child > 0 && waitpid(child, &status, 0) == child) {
        fprintf(stderr, "scarce %ld: %s %d\n", made, WIFEXITED(status) ? "status" : "signal",
                WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
        const char *then = getenv("SCARCE_THEN");
        if (status == 0 && then && system(then) != 0) /* NOLINT(cert-env33-c): a shell is wanted */
            abort();
    }
    if (made == doomed)
        errno = ENOMEM;
    return made == doomed;
}

#define CALLER library_at(__builtin_return_address(0))

static const char *library_at(const void *code) {
    Dl_info found;
    return dladdr(code, &found) && found.dli_fname ? found.dli_fname : "";
}

static bool is_watched(const char *caller) {
    return (forks || doomed) && !strstr(caller, "libgomp") && !strstr(caller, "libomp");
}

static void *noted(void *memory, const char *caller) {
    if (memory && is_watched(caller) && !strstr(caller, "libwebp") && live < MOST_LIVE)
        blocks[live++] = memory;
    return memory;
}

static void forget(const void *memory) {
    for (long i = live; i-- > 0;)
        if (blocks[i] == memory) {
            blocks[i] = blocks[--live];
            return;
        }
}

void *malloc(size_t size) {
    return is_watched(CALLER) && fails() ? NULL : noted(__libc_malloc(size), CALLER);
}

void *calloc(size_t count, size_t size) {
    return is_watched(CALLER) && fails() ? NULL : noted(__libc_calloc(count, size), CALLER);
}

void *realloc(void *memory, size_t size) {
    if (is_watched(CALLER) && fails())
        return NULL;
    forget(memory);
    return noted(__libc_realloc(memory, size), CALLER);
}

void free(void *memory) {
    forget(memory);
    __libc_free(memory);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    if (!getenv("NO_LINKS"))
        return (int)syscall(SYS_linkat, from_folder, from, to_folder, to, flags);
    errno = EPERM;
    return -1;
}
/* NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
 * readability-inconsistent-declaration-parameter-name) */
