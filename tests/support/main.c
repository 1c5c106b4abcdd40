/* Criterion's own main, except that a run of no tests fails: a mistyped filter must not pass. */
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/stats.h>

#include <stdio.h>
#include <stdlib.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

enum { EXIT_BAD_USAGE = 2 };

static size_t tests_run;

ReportHook(POST_ALL)(struct criterion_global_stats *totals) {
    tests_run = totals->tests_passed + totals->tests_failed;
}

int main(int count, char **arguments) {
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable(); /* Criterion's runner leaks; the tests' processes never come here */
#endif
    /* Tests run side by side, so a thread that spins while it waits starves the others. */
    setenv("OMP_WAIT_POLICY", "passive", 0);
    struct criterion_test_set *tests = criterion_initialize();
    int status = EXIT_SUCCESS;
    if (criterion_handle_args(count, arguments, true)) {
        status = criterion_run_all_tests(tests) ? EXIT_SUCCESS : EXIT_FAILURE;
        if (status == EXIT_SUCCESS && tests_run == 0) {
            fputs("No test ran. A filter has the form 'suite/name*'; --list names them.\n", stderr);
            status = EXIT_BAD_USAGE;
        }
    }
    criterion_finalize(tests);
    return status;
}
