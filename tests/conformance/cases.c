/* Choosing cases, and what the suite does with no device. */
#include "conformance/generated.h"
#include "tests/support/support.h"

static const char *listed(const char *arguments) {
    const command_result result = shell("brisance conform --list %s", arguments);
    expect_status(result, 0);
    return result.out;
}

Test(cases, probes_come_first_and_large_scenes_need_full) {
    cr_expect_eq(strncmp(listed(""), "math.", strlen("math.")), 0);
    expect_text(listed(""), "lab.floors.one_step\n");
    expect_text(listed(""), "lab.solid.golden\n");
    cr_expect_null(strstr(listed(""), "lab.solid.lock_step"));
    expect_text(listed("--full"), "lab.solid.lock_step\n");
    cr_expect_str_eq(listed("lab.solid.lock_step"), "lab.solid.lock_step\n");
}

Test(cases, math_chooses_the_checks) {
    cr_expect_str_eq(
        listed("lab.ladder --math exact"),
        "lab.ladder.golden\nlab.ladder.lock_step\nlab.ladder.form.tuned\nlab.ladder.free_run\n");
    cr_expect_str_eq(listed("lab.ladder --math native"),
                     "lab.ladder.golden\nlab.ladder.one_step\nlab.ladder.native_run\n");
}

Test(cases, uses_keeps_the_cases_that_run_a_stage) {
    const char *names = listed("--uses lab.sweep");
    expect_text(names, "lab.ricochet.lock_step");
    cr_expect_null(strstr(names, "lab.ladder"));
    cr_expect_null(strstr(names, "golden"));
}

Test(cases, every_shader_has_a_case_that_compiles_it) {
    const command_result result = shell(
        "brisance conform --list 'compile.*' | sort >listed && cd '" SOURCE_FOLDER "/shaders' && "
        "ls */*.comp */tuned/*.comp | sed 's,/tuned,,; s,/,.,; s/^/compile./; s/.comp$//' | sort | "
        "cmp - \"$OLDPWD/listed\"");
    expect_status(result, 0);
    expect_text(listed(""), "\ncompile.lab.burn\n");
    expect_text(listed("--uses lab.sweep"), "compile.lab.sweep\n");
}

Test(cases, each_generated_form_has_one_sample_and_full_has_them_all) {
    const char *usual = listed(""), *full = listed("--full");
    for (const generated_form *form = generated_forms; form->name; form++) {
        const char *ending = formatted(".form.%s\n", form->name), *first = strstr(usual, ending);
        cr_assert_not_null(first, "%s", form->name);
        cr_expect_null(strstr(first + 1, ending), "%s", form->name);
        expect_text(full, formatted("lab.solid%s", ending));
        expect_text(full, formatted("world.relay%s", ending));
    }
    cr_expect_str_eq(listed("lab.ladder --form pressure"), "lab.ladder.form.pressure\n");
}

Test(cases, exclude_leaves_cases_out) {
    cr_expect_str_eq(listed("lab.ladder --exclude '*_run' --exclude lab.ladder.golden"),
                     "lab.ladder.lock_step\nlab.ladder.form.tuned\nlab.ladder.one_step\n");
    cr_expect_null(strstr(listed("--exclude lab.ladder"), "lab.ladder"));
}

Test(cases, a_case_list_is_read_as_people_save_it) {
    write_scratch("list.txt", "\xef\xbb\xbfmath.rounding\r\n\r\n# slow ones\r\n"
                              "  lab.solid.lock_step # large\r\nlab.ladder.*_run");
    cr_expect_str_eq(
        listed("--caselist list.txt"),
        "math.rounding\nlab.ladder.free_run\nlab.ladder.native_run\nlab.solid.lock_step\n");
    cr_expect_str_eq(listed("--caselist list.txt --math exact --exclude 'math.*'"),
                     "lab.ladder.free_run\nlab.solid.lock_step\n");
}

Test(cases, shards_hold_every_case_once) {
    expect_status(
        shell("brisance conform --list | sort > whole && "
              "for i in 1 2 3; do brisance conform --list --shard $i/3; done | sort | cmp - whole"),
        0);
    cr_expect_lt(strlen(listed("--shard 2/3")), strlen(listed("")) / 2);
}

Test(cases, bad_usage_is_refused_before_any_work) {
    write_scratch("waivers.yaml", "waivers:\n  - {case: '*', driver: any}\n");
    write_scratch("old.json", "{\"format\": \"brisance conformance report\", \"version\": 2}");
    write_scratch("bad.yaml", "lab:\n  celss: [8, 8]\n");
    write_scratch("list.txt", "math.rounding\nlab.lader.golden\n");
    write_scratch("status.yaml",
                  "waivers:\n  - {case: a, driver: b, reason: c, status: [Fail, Crush]}\n");
    static const char *const refused[][2] = {
        {"--caselist list.txt", "list.txt:2: no case matches \"lab.lader.golden\""},
        {"lab.ladder --exclude '*'", "no case is left"},
        {"--waivers status.yaml", "status.yaml:2:52: "},
        {"'nothing.*'", "no case matches"},
        {"'lab.soli?.lock_step'", "add --full"},
        {"--shard 4/3", "expected I/N"},
        {"--form group_66", "group_67"},
        {"--uses lab.none", "lab.none"},
        {"bad.yaml", "bad.yaml:2:3: unknown key"},
        {"--waivers waivers.yaml", "waivers.yaml:2:5: the key \"reason\""},
        {"--baseline old.json", "version 2"},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        const command_result result = shell("brisance conform --out out %s", refused[i][0]);
        expect_status(result, 2);
        expect_text(result.err, refused[i][1]);
        cr_expect_not(os_is_folder(scratch("out")));
    }
}

Test(cases, with_no_device_it_is_never_a_pass) {
    write_scratch("none.json", "{}");
    const command_result result = shell("brisance conform lab.ladder --icd none.json --out out");
    expect_status(result, 3);
    expect_text(result.out, "NOT CHECKED: 1 Pass, 5 NotSupported");
    expect_text(read_whole(scratch("out/report.xml")), "<error message=\"nothing could be checked");
    expect_status(shell("brisance conform lab.ladder.golden --icd none.json"), 0);
}

Test(cases, random_scenes_are_valid_and_run_without_a_fault) {
    const system_kind *lab =
        world_from("lab: {objects: [{material: solid, box: {min: [0, 0], max: [1, 1]}}]}")
            ->scene->system;
    for (uint32_t seed = 1; seed <= 20; seed++) {
        text written = {0};
        lab->write_random_scene(&written, seed);
        world *fresh = world_from("%s", (char *)kept(written.data, free));
        run_for(fresh, scene_seconds(fresh->scene, fresh->scene->substeps));
        cr_expect_gt(fresh->events.count, 0, "nothing burns with seed %u", seed);
    }
}
