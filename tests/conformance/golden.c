#include "conformance/golden.h"
#include "tests/support/support.h"

#define SCENE(temperature)                                                          \
    "duration: 0.3\nlab:\n  cells: [16, 12]\n  objects:\n"                          \
    "    - {name: my keg, material: sealed_charge, temperature: " temperature ",\n" \
    "       disc: {center: [0.25, 0.1], radius: 0.08}}\n"
#define GOLDEN "kept/lab.keg.golden"

static void keep_a_golden(void) {
    write_scratch("keg.yaml", SCENE("600"));
    const command_result made = shell("brisance golden update keg.yaml --dir kept");
    expect_status(made, 0);
    expect_text(made.out, "1 written");
}

TestSuite(golden, .init = keep_a_golden);

/* The golden case is the first of a scene's five. */
static void expect_check_to_say(const char *words) {
    const command_result checked = shell("brisance golden check keg.yaml --dir kept");
    expect_status(checked, 1);
    expect_text(checked.out, words);
    const command_result suite = shell("brisance conform keg.yaml --dir kept --shard 1/5 --json");
    expect_status(suite, 1);
    expect_text(suite.out, words);
}

Test(golden, a_fresh_golden_passes_with_no_rebuild) {
    expect_status(shell("brisance golden check --dir kept --threads 3"), 0);
    const command_result suite = shell("brisance conform lab.keg.golden --dir kept");
    expect_status(suite, 0);
    expect_text(suite.out, "PASS: 1 Pass");
}

Test(golden, reading_and_writing_gives_the_same_text) {
    const catalog folder = goldens_in(scratch("kept"));
    failure why;
    golden *trace = golden_read(&folder, "lab.keg", &why);
    cr_assert_not_null(trace, "%s", why.message);
    cr_expect_str_eq(trace->events[0].object, "my keg");
    cr_expect_str_eq(kept(golden_format(trace, "lab.keg", &why), free),
                     read_whole(scratch(GOLDEN)));
    golden_destroy(trace);
}

Test(golden, comments_and_key_order_change_nothing) {
    write_scratch("keg.yaml",
                  "# Why not.\nabout: a keg\nlab:\n  objects:\n"
                  "    - {disc: {radius: 0.080, center: [0.25, 1e-1]}, temperature: 600.0,\n"
                  "       material: sealed_charge, name: my keg}\n"
                  "  cells: [16, 12]\nduration: 0.3\n");
    const command_result updated =
        shell("touch -d 2001-01-01 " GOLDEN
              " && brisance golden update --dir kept && date -r " GOLDEN " +%%Y");
    expect_status(updated, 0);
    expect_text(updated.out, "1 scene untouched");
    expect_text(updated.out, "2001");
}

Test(golden, diff_says_what_a_change_did_and_writes_nothing) {
    const char *before = read_whole(scratch(GOLDEN));
    write_scratch("keg.yaml", SCENE("450"));
    const command_result told = shell("brisance golden diff --dir kept");
    expect_status(told, 1);
    expect_text(told.out, "stale: the scene has changed; my keg vents ");
    expect_text(told.out, " ms later");
    expect_text(told.out, "first changed lane: lab.temperature, by substep 0");
    cr_expect_null(strstr(told.out, "raise"));
    cr_expect_str_eq(read_whole(scratch(GOLDEN)), before);
}

Test(golden, a_moved_result_of_an_unchanged_scene_asks_for_a_new_revision) {
    shell("sed -i -E 's/^(lane lab.phase +([0-9a-f]{16} "
          "){2})[0-9a-f]{16}/\\10123456789abcdef/' " GOLDEN);
    expect_check_to_say("changed: first changed lane: lab.phase, by substep 23");
    const command_result updated = shell("brisance golden update --dir kept");
    expect_status(updated, 0);
    expect_text(updated.out, "raise lab's model revision");
    expect_status(shell("brisance golden check --dir kept"), 0);
}

Test(golden, a_change_between_checkpoints_is_caught_by_the_running_hash) {
    shell("sed -i 's/^running_hash .*/running_hash 0123456789abcdef/' " GOLDEN);
    expect_check_to_say("the running hash changed");
}

Test(golden, a_lost_or_a_new_event_is_named) {
    shell("sed -i '/^event.* vent /s/ vent / fizzle /' " GOLDEN);
    expect_check_to_say("my keg fizzles no more");
    expect_check_to_say("which is new");
}

Test(golden, another_revision_is_stale) {
    shell("sed -i 's/^revision .*/revision 99/' " GOLDEN);
    expect_check_to_say("stale: the golden is of lab's model revision 99");
}

Test(golden, a_missing_golden_fails) {
    shell("rm " GOLDEN);
    expect_check_to_say("missing");
}

Test(golden, a_golden_cut_anywhere_is_truncated) {
    const char *whole = read_whole(scratch(GOLDEN));
    const int lengths[] = {0, 17, 200, (int)strlen(whole) - 4};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        write_scratch(GOLDEN, formatted("%.*s", lengths[i], whole));
        expect_check_to_say("truncated");
    }
}

Test(golden, an_editors_byte_order_mark_and_blank_lines_change_nothing) {
    write_scratch(GOLDEN, formatted("\xef\xbb\xbf%s \r\n\n", read_whole(scratch(GOLDEN))));
    const command_result checked = shell("brisance golden check keg.yaml --dir kept");
    expect_status(checked, 0);
}

Test(golden, a_damaged_line_is_named) {
    shell("sed -i 's/^scene_hash ./scene_hash z/' " GOLDEN);
    expect_check_to_say("lab.keg.golden:4: damaged");
}

Test(golden, a_newer_format_is_refused_by_its_version) {
    shell("sed -i '1s/1$/2/' " GOLDEN);
    expect_check_to_say("of format version 2");
}

Test(golden, a_golden_whose_scene_is_gone_is_an_orphan) {
    shell("rm keg.yaml");
    const char *const commands[] = {"golden check", "golden update", "conform"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const command_result told = shell("brisance %s --dir kept", commands[i]);
        expect_status(told, 1);
        expect_text(told.out, "orphaned");
    }
    cr_expect(os_is_file(scratch(GOLDEN)));
}

Test(golden, scenes_and_goldens_can_move_together) {
    expect_status(
        shell("mkdir moved && mv kept keg.yaml moved && brisance golden check --dir moved/kept"),
        0);
}

Test(golden, update_refuses_when_thread_counts_disagree) {
    const char *before = read_whole(scratch(GOLDEN));
    const catalog folder = goldens_in(scratch("kept"));
    const ref_options options = {.threads = 1};
    failure why;
    const scene *source = world_from(SCENE("600"))->scene;
    golden *fresh = golden_record(source, options, (heartbeat){0}, &why);
    cr_assert_not_null(fresh, "%s", why.message);
    fresh->running_hash ^= 1; /* as a race would leave it */
    cr_expect_not(golden_update(&folder, source, NULL, fresh, options, (heartbeat){0}, &why));
    expect_text(why.message, "ref disagrees with itself on 1 and 3 threads");
    cr_expect_not(catalog_has(&folder, source->name));
    cr_expect_str_eq(read_whole(scratch(GOLDEN)), before);
    golden_destroy(fresh);
}

Test(golden, built_in_goldens_cannot_be_updated) {
    const command_result refused = shell("brisance golden update lab.ladder");
    expect_status(refused, 2);
    expect_text(refused.err, "--dir");
}
