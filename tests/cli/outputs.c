/* A file is whole or untouched, whatever becomes of the disk or of the process. */
#include "tests/support/support.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGE = 1 << 16, NOBODY = 65534 };

TestSuite(outputs, .timeout = 120);

static const char large[LARGE];

static void make_folder(void) {
    cr_assert_eq(shell("mkdir out && printf old >out/old").status, 0);
}

static void expect_folder_untouched(void) {
    cr_expect_str_eq(shell("ls -A out; cat out/old").out, "old\nold");
}

static void expect_unwritten(const char *path, const char *cause) {
    failure why;
    cr_assert_not(os_write_file(path, large, sizeof large, &why));
    cr_expect_eq(why.code, FAILURE_FILE);
    cr_expect_str_eq(why.message, formatted("%s: cannot write: %s", path, cause));
}

static void limit_files(rlim_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    setrlimit(RLIMIT_FSIZE, &limit);
}

/* Returns who we were, for `become`. */
static uid_t give_up_root(void) {
    const uid_t before = getuid();
    if (before == 0 && setresuid(NOBODY, NOBODY, 0) != 0)
        cr_skip_test("root cannot become another user here");
    return before;
}

static void become(uid_t user) {
    cr_assert_eq(setresuid(user, user, user), 0);
    prctl(PR_SET_DUMPABLE, 1); /* or LeakSanitizer could no longer look at the process */
}

Test(outputs, a_write_that_runs_out_of_room_leaves_nothing) {
    make_folder();
    signal(SIGXFSZ, SIG_IGN);
    limit_files(LARGE / 2);
    expect_unwritten(scratch("out/old"), "File too large");
    expect_unwritten(scratch("out/new"), "File too large");
    limit_files(RLIM_INFINITY);
    expect_folder_untouched();
}

Test(outputs, a_run_that_runs_out_of_room_says_so) {
    write_scratch("small.yaml", small_scene);
    const command_result result =
        shell("trap '' XFSZ; ulimit -f 1; brisance run small.yaml --steps 1 --out frames");
    expect_status(result, 2);
    expect_text(result.err, "frames/frame_00000.png: cannot write: File too large");
    cr_expect_str_empty(shell("ls -A frames").out);
    const command_result printed = shell("brisance run small.yaml --steps 1 --json >/dev/full");
    expect_status(printed, 2);
    expect_text(printed.err, "cannot write to standard output");
}

Test(outputs, a_device_is_written_and_not_replaced) {
    const uid_t user = give_up_root();
    failure why;
    expect_unwritten("/dev/full", "No space left on device");
    cr_expect(os_write_file("/dev/null", large, sizeof large, &why), "%s", why.message);
    become(user);
}

Test(outputs, a_read_only_folder_is_refused_by_name) {
    make_folder();
    shell("chmod 755 . && chmod 555 out");
    const uid_t user = give_up_root();
    failure why;
    expect_unwritten(scratch("out/old"), "Permission denied");
    expect_unwritten(scratch("out/new"), "Permission denied");
    cr_expect_not(os_make_folder(scratch("out"), &why));
    expect_text(why.message, "out: cannot write in the folder: Permission denied");
    become(user);
    shell("chmod 755 out");
    expect_folder_untouched();
}

static int fatal_signal;

static void raise_fatal_signal(int number) {
    (void)number;
    raise(fatal_signal);
}

/* The limit on a file's size is only the alarm clock: it rings half way through the write. */
static void end_while_writing(const char *path, int by_signal) {
    fatal_signal = by_signal;
    const pid_t child = fork();
    if (child == 0) {
        failure why;
        signal(SIGINT, SIG_DFL);
        signal(SIGXFSZ, raise_fatal_signal);
        limit_files(LARGE / 2);
        _Exit(os_write_file(path, large, sizeof large, &why));
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_expect(WIFSIGNALED(status) && WTERMSIG(status) == by_signal);
}

Test(outputs, an_interrupt_or_a_kill_leaves_nothing) {
    make_folder();
    if (open(scratch("out"), O_WRONLY | O_TMPFILE, S_IRWXU) < 0)
        cr_skip_test("this file system has no unnamed files");
    end_while_writing(scratch("out/old"), SIGINT);
    end_while_writing(scratch("out/new"), SIGINT);
    end_while_writing(scratch("out/old"), SIGKILL);
    end_while_writing(scratch("out/new"), SIGKILL);
    expect_folder_untouched();
}

Test(outputs, a_file_that_is_replaced_keeps_its_permissions_and_links) {
    make_folder();
    shell("chmod 640 out/old && ln -s out/old link");
    write_scratch("link", "new");
    cr_expect_str_eq(shell("ls -A out; stat -c %%a out/old; readlink link; cat out/old").out,
                     "old\n640\nout/old\nnew");
}

typedef struct {
    const char *path;
    char letter;
    int mishaps;
} writer;

static void *write_and_read(void *context) {
    writer *self = context;
    char own[LARGE];
    memset(own, self->letter, sizeof own);
    for (int round = 0; round < 20; round++) {
        failure why;
        size_t size = 0;
        char *seen = os_write_file(self->path, own, sizeof own, &why)
                         ? os_read_file(self->path, LARGE, &size, &why)
                         : NULL;
        self->mishaps += !seen || size != LARGE || memcmp(seen, seen + 1, LARGE - 1) != 0;
        free(seen);
    }
    return NULL;
}

Test(outputs, two_threads_that_write_one_file_never_mix) {
    make_folder();
    writer one = {scratch("out/old"), .letter = 'a'}, other = {one.path, .letter = 'b'};
    pthread_t thread = 0;
    cr_assert_eq(pthread_create(&thread, NULL, write_and_read, &one), 0);
    write_and_read(&other);
    pthread_join(thread, NULL);
    cr_expect_eq(one.mishaps + other.mishaps, 0);
    cr_expect_str_eq(shell("ls -A out").out, "old\n");
}

Test(outputs, a_file_over_its_limit_is_refused_unread) {
    const size_t limit = (size_t)1 << 39; /* more than could be allocated */
    cr_assert_eq(shell("truncate -s %zu sparse", limit + 1).status, 0);
    failure why;
    size_t size = 0;
    cr_assert_null(os_read_file(scratch("sparse"), limit, &size, &why));
    expect_text(why.message, "the file is over the limit");
    cr_expect_str_eq(kept(os_read_file(write_scratch("full", "1234"), 4, &size, &why), free),
                     "1234");
}

Test(outputs, a_scene_may_come_from_a_pipe) {
    write_scratch("small.yaml", small_scene);
    const command_result piped = shell("{ yes '# a comment' | head -n 9000; cat small.yaml; } |"
                                       "brisance run /dev/stdin --steps 1 --json");
    cr_expect_str_eq(
        json_text_at(parsed(piped.out), "hash"),
        json_text_at(parsed(shell("brisance run small.yaml --steps 1 --json").out), "hash"));
}
