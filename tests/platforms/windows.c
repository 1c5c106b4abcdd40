/* The system layer and the DLL on Windows. Run it in an empty folder. With arguments, it is the
 * child that its tests start. */
#include "brisance/brisance.h"
#include "core/os.h"

#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <xmmintrin.h>

#define PATIENCE 60.0 /* seconds */
#define EXPECT(condition) expect(condition, #condition, __func__, __LINE__)

enum { FLUSH_DENORMALS = 0x8040, ECHOED_BYTES = 1 << 20, PIECE = 4096, CHILD_STATUS = 7 };

static failure why;
static int failures;

static bool expect(bool good, const char *condition, const char *test, int line) {
    if (!good)
        printf("windows.c:%d: %s: expected %s; the last failure was \"%s\"\n", line, test,
               condition, why.message);
    failures += !good;
    return good;
}

static bool holds(const char *path, const char *expected) {
    size_t size = 0;
    char *bytes = os_read_file(path, PIECE, &size, &why);
    const bool same = bytes && size == strlen(expected) && strcmp(bytes, expected) == 0;
    free(bytes);
    return same;
}

static void a_file_of_any_name_keeps_its_bytes_and_is_replaced_whole(void) {
    const char *path = "d\u00e9j\u00e0\\\u7206\u767a/b.txt", *raw = "line\n\x1a\r\n";
    EXPECT(os_make_folder("d\u00e9j\u00e0/\u7206\u767a", &why));
    EXPECT(os_write_file(path, raw, strlen(raw), &why) && holds(path, raw));
    EXPECT(os_write_file(path, "new", 3, &why) && holds(path, "new"));
    EXPECT(os_is_file(path) && !os_is_folder(path) && os_is_folder("d\u00e9j\u00e0"));
    char *absolute = os_absolute_path(path, &why);
    EXPECT(absolute && os_is_absolute(absolute) && !strpbrk(absolute, "\\?") &&
           holds(absolute, "new"));
    free(absolute);
    EXPECT(os_remove_file(path, &why) && !os_is_file(path));
    EXPECT(os_write_file("NUL", raw, strlen(raw), &why));
}

static void a_folder_is_listed_in_order(void) {
    name_list names;
    EXPECT(os_write_file("b.yaml", "", 0, &why) && os_write_file("C.yaml", "", 0, &why) &&
           os_write_file("a.png", "", 0, &why));
    EXPECT(os_list_folder(".", ".yaml", &names, &why) && names.count == 2 &&
           strcmp(names.names[0], "C") == 0 && strcmp(names.names[1], "b") == 0);
    name_list_release(&names);
    EXPECT(os_list_folder("absent", ".yaml", &names, &why) && names.count == 0);
}

static void a_refusal_names_the_file_and_the_cause(void) {
    size_t size = 0;
    EXPECT(!os_read_file("absent", PIECE, &size, &why) && why.code == FAILURE_FILE &&
           strstr(why.message, "absent: cannot read: ") && strstr(why.message, "(error 2)"));
    EXPECT(!os_write_file("absent/file", "", 0, &why) && strstr(why.message, "(error 3)"));
    EXPECT(os_write_file("four", "1234", 4, &why) && !os_read_file("four", 3, &size, &why) &&
           why.code == FAILURE_INPUT);
    EXPECT(!os_make_folder("four/below", &why) && holds("four", "1234"));
}

static void a_path_has_a_folder_whichever_way_it_is_written(void) {
    EXPECT(os_folder_length("a\\b/c") == 4 && os_folder_length("a/b\\c") == 4);
    EXPECT(os_folder_length("C:file") == 2 && os_folder_length("file") == 0);
    EXPECT(os_is_absolute("C:\\a") && os_is_absolute("\\\\server\\a") && !os_is_absolute("a\\b"));
}

static bool start_child(const char *role, const char *word, os_child *child) {
    char *program = os_own_path(&why);
    const bool started =
        program && os_spawn((const char *[]){program, role, word, NULL}, child, &why);
    free(program);
    return EXPECT(started);
}

static int play_child(const char *role, const char *word) {
    os_end_with_parent();
    char piece[PIECE];
    if (strcmp(role, "say") == 0)
        os_send(OS_PARENT_CHANNEL, word, strlen(word) + 1);
    if (strcmp(role, "crash") == 0)
        *(volatile char *)"read-only" = 0;
    while (strcmp(role, "hang") == 0)
        os_receive(OS_PARENT_CHANNEL, piece, sizeof piece, -1);
    for (long got = 0; (got = os_receive(OS_PARENT_CHANNEL, piece, sizeof piece, -1)) > 0;)
        os_send(OS_PARENT_CHANNEL, piece, (size_t)got);
    return CHILD_STATUS;
}

static void a_child_gets_its_arguments_as_they_are(void) {
    const char *const words[] = {"", "two words", "a\"b", "a\\\\\"b", "a\\b\\", "*", "\u7206"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        os_child child;
        char heard[PIECE] = "?";
        if (!start_child("say", words[i], &child))
            return;
        os_receive(child.channel, heard, sizeof heard, PATIENCE);
        EXPECT(strcmp(heard, words[i]) == 0);
        EXPECT(os_reap(&child, PATIENCE) == CHILD_STATUS);
    }
}

static void a_channel_carries_every_byte_both_ways(void) {
    os_child child;
    if (!start_child("echo", "", &child))
        return;
    bool same = true;
    for (size_t done = 0; same && done < ECHOED_BYTES; done += PIECE) {
        unsigned char sent[PIECE], heard[PIECE];
        for (size_t i = 0; i < PIECE; i++)
            sent[i] = (unsigned char)(i + done / PIECE);
        same = os_send(child.channel, sent, PIECE) &&
               os_receive(child.channel, heard, PIECE, PATIENCE) == PIECE &&
               memcmp(sent, heard, PIECE) == 0;
    }
    EXPECT(same);
    EXPECT(os_reap(&child, PATIENCE) == CHILD_STATUS);
}

static void a_crash_and_a_hang_are_told_apart(void) {
    os_child child;
    char heard = 0;
    if (start_child("crash", "", &child)) {
        EXPECT(os_receive(child.channel, &heard, 1, PATIENCE) == 0);
        EXPECT(os_reap(&child, PATIENCE) == -SIGSEGV);
    }
    if (start_child("hang", "", &child)) {
        EXPECT(os_receive(child.channel, &heard, 1, 0.1) == OS_TIMED_OUT);
        EXPECT(os_reap(&child, 0) == -SIGTERM);
    }
    EXPECT(!os_spawn((const char *[]){"no-such-program", NULL}, &child, &why));
}

/* Its hash, and every figure as text. */
static char *report_of_a_run(void) {
    brs_options options = brs_default_options();
    options.threads = 2;
    brs_world *world = brs_create("world.relay", &options, NULL);
    char *report = world && brs_step_to(world, 0.2, NULL) ? brs_report(world, NULL) : NULL;
    brs_destroy(world);
    return report;
}

static void the_callers_float_mode_and_locale_stay_and_change_nothing(void) {
    char *expected = report_of_a_run();
    const unsigned usual = _mm_getcsr(), odd = usual | _MM_ROUND_UP | FLUSH_DENORMALS;
    EXPECT(setlocale(LC_ALL, "German") && *localeconv()->decimal_point == ',');
    _mm_setcsr(odd);
    char *actual = report_of_a_run();
    const unsigned after = _mm_getcsr();
    _mm_setcsr(usual);
    EXPECT(after == odd);
    EXPECT(*localeconv()->decimal_point == ',');
    setlocale(LC_ALL, "C");
    EXPECT(expected && actual && strcmp(expected, actual) == 0);
    brs_free(expected);
    brs_free(actual);
}

int main(int count, char **arguments) {
    if (count == 3)
        return play_child(arguments[1], arguments[2]);
    void (*const tests[])(void) = {a_file_of_any_name_keeps_its_bytes_and_is_replaced_whole,
                                   a_folder_is_listed_in_order,
                                   a_refusal_names_the_file_and_the_cause,
                                   a_path_has_a_folder_whichever_way_it_is_written,
                                   a_child_gets_its_arguments_as_they_are,
                                   a_channel_carries_every_byte_both_ways,
                                   a_crash_and_a_hang_are_told_apart,
                                   the_callers_float_mode_and_locale_stay_and_change_nothing};
    size_t passed = 0;
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        const int before = failures;
        tests[i]();
        passed += failures == before;
    }
    printf("Windows: %zu passed, %zu failed\n", passed, COUNT_OF(tests) - passed);
    return failures != 0;
}
