/* `run`, `scenes` and the help, as a user calls them. */
#include "tests/support/support.h"

#include "formats/png.h"
#include "formats/webp.h"

#include <stdlib.h>

static command_result run_small(const char *arguments) {
    write_scratch("small.yaml", small_scene);
    const command_result result = shell("brisance run small.yaml --threads 1 %s", arguments);
    expect_status(result, 0);
    if (!webp_is_available() && strstr(arguments, "--out"))
        cr_expect_str_eq(result.err, "brisance: warning: this build has no libwebp, so it writes "
                                     "frames and no animation\n");
    else
        cr_expect_str_empty(result.err);
    return result;
}

static const char *hash_with(const char *arguments) {
    return json_text_at(parsed(run_small(formatted("--json %s", arguments)).out), "hash");
}

static const json_t *first_event(const json_t *result, const char *kind) {
    const json_t *events = json_object_get(result, "events");
    for (size_t i = 0; i < json_array_size(events); i++)
        if (strcmp(json_text_at(json_array_get(events, i), "kind"), kind) == 0)
            return json_array_get(events, i);
    return NULL;
}

static image frame_at(const char *name) {
    failure why;
    image picture;
    cr_assert(image_read_png(scratch(name), &picture, &why), "%s", why.message);
    kept(picture.pixels, free);
    return picture;
}

Test(run, json_gives_the_steps_time_hash_events_and_summary) {
    const json_t *result = parsed(run_small("--json").out);
    cr_expect_eq(json_figure_at(result, "steps"), 240);
    cr_expect_float_eq(json_figure_at(result, "time"), 0.4, 1e-6);
    world *same = world_from("%s", small_scene);
    run_for(same, 0.4);
    cr_expect_eq(strtoull(json_text_at(result, "hash"), NULL, 16), world_hash(same));
    cr_expect_eq(json_array_size(json_object_get(result, "events")), same->events.count);
    const json_t *vent = first_event(result, "vent");
    cr_assert_not_null(vent);
    cr_expect_str_eq(json_text_at(vent, "object"), "a");
    cr_expect(json_figure_at(vent, "time") > 0 && json_figure_at(vent, "time") < 0.4);
    const json_t *position = json_object_get(vent, "position");
    cr_expect_eq(json_array_size(position), 2);
    cr_expect_float_eq(json_number_value(json_array_get(position, 0)), 0.3, 0.15);
    cr_expect(json_is_object(json_object_get(json_object_get(result, "summary"), "lab")));
}

Test(run, plain_output_lists_the_events_and_ends_with_the_hash) {
    const char *out = run_small("").out;
    expect_text(out, " s  vent ");
    cr_expect(text_ends_with(
                  out, formatted("lab.small: 240 substeps, 0.400 s, hash %s\n", hash_with(""))),
              "%s", out);
}

Test(run, steps_and_assignments_change_the_run) {
    cr_expect_str_eq(hash_with("--steps 60"), hash_with("--set duration=0.1"));
    cr_expect_str_neq(hash_with("--steps 60"), hash_with("--steps=61"));
    cr_expect_str_neq(hash_with("--steps 0"), hash_with("--steps 0 --set seed=2"));
    cr_expect_null(
        first_event(parsed(run_small("--json --set lab.objects.a.temperature=293").out), "vent"));
}

Test(run, out_holds_the_frames_and_the_trace_and_changes_nothing) {
    const command_result result =
        run_small("--json --out new/out --fps 5 --set lab.picture.pixels=64");
    cr_expect_str_eq(shell("ls -A -I animation.webp new/out").out,
                     "events.json\nframe_00000.png\nframe_00001.png\nframe_00002.png\n");
    cr_expect_str_eq(read_whole(scratch("new/out/events.json")), result.out);
    cr_expect_str_eq(run_small("--json --batch 1").out, result.out);
    const image first = frame_at("new/out/frame_00000.png");
    const image last = frame_at("new/out/frame_00002.png");
    cr_assert(first.width == last.width && first.height == last.height);
    cr_expect_arr_neq(first.pixels, last.pixels, (size_t)(first.width * first.height) * 4);
}

Test(run, a_second_run_leaves_none_of_the_firsts_frames_and_all_other_files) {
    run_small("--out out --fps 10 --set lab.picture.pixels=64");
    write_scratch("out/frame_of_mine.png", "mine");
    run_small("--out out --steps 0");
    cr_expect_str_eq(shell("LC_ALL=C ls -A -I animation.webp out").out,
                     "events.json\nframe_00000.png\nframe_of_mine.png\n");
}

Test(run, any_name_of_an_object_or_a_file_stays_text_in_json) {
    write_scratch("caf\xe9 \"x\".yaml", small_scene);
    const command_result result =
        shell("brisance run caf*.yaml --json --set 'lab.objects.a.name=a \"%%s\" \\ <\xc3\xa9>'");
    expect_status(result, 0);
    cr_expect_str_eq(json_text_at(parsed(result.out), "scene"), "lab.caf? \"x\"");
    cr_expect_str_eq(json_text_at(first_event(parsed(result.out), "vent"), "object"),
                     "a \"%s\" \\ <\xc3\xa9>");
}

Test(run, output_that_cannot_be_written_is_a_failure) {
    const command_result result = shell("brisance run lab.chain --steps 0 >/dev/full");
    expect_status(result, 2);
    expect_text(result.err, "cannot write to standard output");
}

static void expect_refused_with_no_trace(const char *arguments, const char *cause) {
    write_scratch("small.yaml", small_scene);
    expect_refusal(shell("mkdir -p empty && cd empty && brisance %s", arguments), "", cause);
    cr_expect_str_empty(shell("ls -A empty").out, "%s left something behind", arguments);
}

Test(run, an_option_is_not_taken_for_the_value_of_the_one_before) {
    expect_refused_with_no_trace("run ../small.yaml --steps 0 --out --json", "--out needs a value");
}

Test(run, a_refused_run_makes_no_folder_for_its_snapshot) {
    expect_refused_with_no_trace("run absent.yaml --save new/saved", "no such file");
    expect_refused_with_no_trace("run ../small.yaml --npy --save new/saved", "need --out");
}

Test(run, a_snapshot_and_a_recording_cannot_share_a_file) {
    expect_refused_with_no_trace("run ../small.yaml --steps 0 --save both --record both",
                                 "--save and --record");
}

Test(run, replay_names_what_it_takes_when_given_another_file) {
    expect_refused_with_no_trace("replay ../small.yaml", "neither a recording nor a reproducer");
}

#ifdef WITH_VULKAN
Test(run, a_recording_made_with_native_math_replays_with_it) {
    run_small("--steps 20 --backend vulkan --math native --record take");
    expect_status(shell("brisance replay take --backend vulkan --math native"), 0);
    const command_result on_ref = shell("brisance replay take --threads 1 --simd off");
    expect_status(on_ref, 2);
    expect_text(on_ref.err, "take: recorded with native math");
    const command_result result =
        shell("brisance replay '" SOURCE_FOLDER "/tests/pinned/case.repro.json' --math native");
    expect_status(result, 2);
    expect_text(result.err, "holds its own shaders");
}
#endif

Test(run, the_binary_holds_the_checkouts_scenes) {
    const command_result embedded = shell("brisance scenes --json");
    cr_expect_str_eq(embedded.out, shell("cd '" SOURCE_FOLDER "' && brisance scenes --json").out);
    const json_t *scenes = json_object_get(parsed(embedded.out), "scenes");
    cr_expect_eq((long)json_array_size(scenes),
                 strtol(shell("ls '" SOURCE_FOLDER "'/scenes/*.yaml | wc -l").out, NULL, 10));
    const char *table = shell("brisance scenes").out;
    for (size_t i = 0; i < json_array_size(scenes); i++) {
        const json_t *row = json_array_get(scenes, i);
        const char *name = json_text_at(row, "name");
        expect_text(table, name);
        cr_expect_str_not_empty(json_text_at(row, "about"), "%s has no `about`", name);
        if (strcmp(name, "lab.solid") == 0) {
            cr_expect_eq(json_figure_at(row, "elements"), 262144);
            cr_expect_str_eq(json_text_at(row, "suite"), "full");
        }
    }
}

Test(run, inside_a_checkout_its_own_scenes_are_read) {
    shell("mkdir conformance scenes docs && touch conformance/golden.c");
    write_scratch("scenes/lab.mine.yaml", small_scene);
    const command_result result = shell("cd docs && brisance run lab.mine --steps 1");
    expect_status(result, 0);
}

Test(run, help_lists_only_a_commands_own_options) {
    const command_result help = shell("brisance run --help"), bare = shell("brisance");
    expect_status(help, 0);
    expect_text(help.out, "--steps N");
    cr_expect_null(strstr(help.out, "--strict"));
    cr_expect_str_eq(shell("brisance help run").out, help.out);
    cr_expect_str_eq(shell("brisance run -h").out, help.out);
    expect_status(bare, 2);
    cr_expect_str_eq(bare.err, shell("brisance --help").out);
}

Test(run, listings_and_replays_say_their_format_and_version) {
    const char *const commands[][2] = {
        {"scenes", ""},
        {"replay", "'" SOURCE_FOLDER "/tests/pinned/world.recording'"},
#ifdef WITH_VULKAN
        {"devices", ""},
#endif
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const json_t *printed =
            parsed(shell("brisance %s %s --json", commands[i][0], commands[i][1]).out);
        cr_expect_str_eq(json_text_at(printed, "format"), formatted("brisance %s", commands[i][0]));
        cr_expect_eq(json_figure_at(printed, "version"), 1);
    }
}
