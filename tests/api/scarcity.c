/* Each allocation in turn is made to fail, in our code and in the libraries that we call. */
#include "tests/support/support.h"

#include <stdlib.h>

#define PROGRAMS BUILD_FOLDER "/tests/programs"
#define PRELOAD "LD_PRELOAD='" PROGRAMS "/libscarce.so' "

static void need_plain_allocator(void) {
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("AddressSanitizer has its own allocator");
#endif
}

TestSuite(scarcity, .init = need_plain_allocator, .timeout = 600);

/* Runs a command in a new folder. What it prints is followed by a list of what it has written. */
static command_result result_of(const char *settings, const char *line) {
    const command_result result =
        shell("export OMP_NUM_THREADS=1 SCARCE_THEN='find . -type f | sort | xargs cksum'\n"
              "rm -rf work && mkdir work && cd work && %s %s && sh -c \"$SCARCE_THEN\"",
              settings, line);
    expect_status(result, 0);
    return result;
}

/* Each failure must end the command with status 1 and its cause, or else change nothing. */
static void expect_to_survive(const char *line, long least_allocations) {
    const char *usual = result_of("", line).out;
    command_result all = result_of(PRELOAD "SCARCE=each", line);
    const char *said = "";
    long count = 0;
    for (char *next = NULL; (next = strsep(&all.err, "\n")) && *next;) {
        if (strncmp(next, "scarce ", strlen("scarce ")) != 0) {
            said = next;
            continue;
        }
        char *outcome = NULL;
        count = strtol(next + strlen("scarce "), &outcome, 10);
        if (strcmp(outcome, ": status 0") == 0) {
            cr_assert(strncmp(all.out, usual, strlen(usual)) == 0,
                      "allocation %ld failed, and changed the result silently", count);
            all.out += strlen(usual);
        } else if (strcmp(outcome, ": status 1") != 0 || !strstr(said, " memory")) {
            cr_expect_fail("%s, after \"%s\"", next, said);
        }
        said = "";
    }
    cr_expect_str_eq(all.out, usual);
    cr_expect_geq(count, least_allocations);
}

Test(scarcity, a_game_gets_an_error_and_leaks_nothing) {
    expect_to_survive("'" PROGRAMS "/play' '" SOURCE_FOLDER "/tests/pinned/scene.yaml'", 3000);
}

static void expect_run_to_survive(const char *source) {
    write_scratch("scene.yaml", source);
    expect_to_survive("'" PROGRAMS
                      "/brisance_unbundled' run ../scene.yaml --steps 0 --threads 1 --out . --json",
                      100);
}

Test(scarcity, a_lab_is_drawn_whole_or_not_at_all) {
    expect_run_to_survive("lab: {cells: [8, 8], objects: [], spare: 1, picture: {pixels: 32}}");
}

Test(scarcity, a_fireball_is_exported_whole_or_not_at_all) {
    expect_run_to_survive("fireball: {cells: [4, 4, 4], fuel: [], spare: 1, spare_particles: 9,"
                          " picture: {pixels: 16}, export: {vdb: true, ply: true}}");
}

Test(scarcity, a_crater_is_exported_whole_or_not_at_all) {
    expect_run_to_survive(
        "crater: {world: {size: [4, 4, 4], terrain: {ground: 2}}, max_radius: 1}");
}

Test(scarcity, blocks_and_bodies_are_drawn_whole_or_not_at_all) {
    expect_run_to_survive("{blocks: {size: [2, 2], grids: [], spare: 1, capacity: 8, trace: 8},"
                          " bodies: {picture: {pixels: 16}}}");
}

Test(scarcity, files_are_written_where_none_can_be_unnamed) {
    write_scratch("small.yaml", small_scene);
    const char *run = "brisance run ../small.yaml --steps 1 --out . --save saved";
    cr_expect_str_eq(
        result_of("export NO_LINKS=1 " PRELOAD ";", formatted("%s && %s", run, run)).out,
        result_of("", formatted("%s && %s", run, run)).out);
}
