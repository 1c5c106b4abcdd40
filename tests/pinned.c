/* One file of each stored format, which every later release must still open. */
#include "tests/support/support.h"

#include "bench/baseline.h"
#include "conformance/report.h"
#include "conformance/reproducer.h"
#include "conformance/waivers.h"
#include "engine/registry.h"
#include "formats/png.h"

#include <stdlib.h>

#define PINNED SOURCE_FOLDER "/tests/pinned/"

TestSuite(pinned, .timeout = 120);

static failure why;

static void release_json(void *thing) {
    json_decref(thing);
}

static json_t *opened(json_t *read) {
    cr_assert_not_null(read, "%s", why.message);
    return kept(read, release_json);
}

static const json_t *printed_by(const char *arguments) {
    const command_result result = shell("brisance %s --json", arguments);
    expect_status(result, 0);
    return parsed(result.out);
}

/* These files are of the bodies' model revision 1. Later ones have more lanes, and so another hash
 * of the whole state, but give this scene the same events and summary. */
static const json_t *pinned_trace(void) {
    json_t *trace = opened(json_read_format(PINNED "events.json", "brisance run", 1, &why));
    cr_assert(json_object_del(trace, "revision") == 0 && json_object_del(trace, "hash") == 0);
    return trace;
}

/* A later release may add members to an object, and nothing else. */
static bool keeps(const json_t *later, const json_t *pinned) {
    bool same = later && json_typeof(later) == json_typeof(pinned);
    const char *name = NULL;
    const json_t *member = NULL;
    json_object_foreach ((json_t *)pinned, name, member)
        same = same && keeps(json_object_get(later, name), member);
    for (size_t i = 0; i < json_array_size(pinned); i++)
        same = same && keeps(json_array_get(later, i), json_array_get(pinned, i));
    if (json_is_object(pinned) || json_is_array(pinned))
        return same && json_array_size(later) == json_array_size(pinned);
    return json_equal(later, pinned);
}

Test(pinned, the_scene_holds_every_system_and_gives_the_trace) {
    const json_t *trace = pinned_trace();
    cr_expect(keeps(printed_by("run '" PINNED "scene.yaml'"), trace));
    for (size_t i = 0; systems[i]; i++)
        cr_expect(systems[i]->judge ||
                      json_object_get(json_object_get(trace, "summary"), systems[i]->name),
                  "%s is missing", systems[i]->name);
}

Test(pinned, every_lane_and_event_of_the_golden_is_still_the_scenes) {
    const command_result result =
        shell("brisance golden check --dir '" PINNED "' '" PINNED "scene.yaml' |\n"
              "sed 's/; lane bodies[.][a-z]* is new//g'");
    expect_text(result.out,
                "world.scene: stale: the golden is of world's model revision 1, and this "
                "is 2; the constant lanes changed\n");
}

static const char *hash_of_scene_2(const char *changes) {
    return json_text_at(printed_by(formatted("run '" PINNED "scene-2.yaml' %s", changes)), "hash");
}

Test(pinned, a_scene_of_version_2_is_one_of_version_1_with_the_defaults_of_release_1_1) {
    const char *wanted = hash_of_scene_2("");
    cr_expect_str_neq(hash_of_scene_2("--set version=1"), wanted);
    cr_expect_str_eq(
        hash_of_scene_2("--set version=1 --set lab.wave=true --set lab.embers=true "
                        "--set 'lab.open=[left, right, top]' --set lab.air.variable=true "
                        "--set fireball.soot=2 --set fireball.turbulence=1 "
                        "--set fireball.advection=maccormack --set crater.block_table=vanilla"),
        wanted);
}

Test(pinned, the_snapshot_resumes_to_the_trace) {
    shell("cp '" PINNED "world.snapshot' ."); /* away from the files that its scene names */
    cr_expect(keeps(printed_by("run --resume world.snapshot"), pinned_trace()));
}

Test(pinned, the_recording_replays) {
    const command_result result = shell("brisance replay '" PINNED "world.recording' --json");
    expect_status(result, 3);
    cr_expect_str_eq(
        json_text_at(parsed(result.out), "detail"),
        "replayed, but its hashes are an earlier model's; substeps: 8, from 4; commands: 17");
}

Test(pinned, the_files_of_release_1_1_keep_every_hash) {
    const command_result result =
        shell("brisance replay '" PINNED "release-1.1.0/world.recording'");
    expect_status(result, 0);
    const json_t *trace =
        opened(json_read_format(PINNED "release-1.1.0/events.json", "brisance run", 1, &why));
    cr_expect(keeps(printed_by("run --resume '" PINNED "release-1.1.0/world.snapshot'"), trace));
}

static void expect_reproducer_to_open(const char *path) {
    reproducer *loaded = reproducer_read(path, &why);
    cr_assert_not_null(loaded, "%s", why.message);
    reproducer_destroy(loaded);
#ifdef WITH_VULKAN
    expect_text(json_text_at(printed_by(formatted("replay '%s'", path)), "detail"), "as expected");
#endif
}

Test(pinned, the_reproducer_opens) {
    expect_reproducer_to_open(PINNED "case.repro.json");
}

Test(pinned, the_reproducer_of_version_2_opens) {
    expect_reproducer_to_open(PINNED "addresses.repro.json");
}

Test(pinned, the_report_serves_as_a_baseline_and_the_waivers_cover_it) {
    const json_t *earlier =
        opened(json_read_format(PINNED "report.json", REPORT_FORMAT, REPORT_VERSION, &why));
    json_t *report = opened(json_deep_copy(earlier));
    json_t *cases = json_object_get(report, "cases"), *first = json_array_get(cases, 0);
    json_object_del(first, "waiver");
    waivers_apply(opened(waivers_read(PINNED "waivers.yaml", &why)), first);
    cr_expect(json_equal(report, earlier));

    json_object_set_new(first, "status", json_string("Pass"));
    report_compare(report, earlier);
    const json_t *changes = json_object_get(report, "baseline");
    cr_expect_eq(json_array_size(json_object_get(changes, "better")), 1);
    cr_expect_eq(json_figure_at(changes, "same"), (double)json_array_size(cases) - 1);
}

Test(pinned, the_benchmarks_serve_as_a_baseline) {
    const json_t *earlier = opened(baseline_read(PINNED "benchmarks.json", &why));
    const json_t *entry = json_array_get(json_object_get(earlier, "benchmarks"), 0);
    char *rest = NULL;
    scene timed = {.hash = strtoull(json_text_at(entry, "workload"), &rest, 16)};
    cr_assert_str_eq(rest, ":0+1");
    samples slow = {0};
    for (int i = 0; i < 9; i++)
        samples_add(&slow, 1000);
    const trial again = {.scene = &timed, .substeps = 1};
    cr_expect_gt(baseline_compare(earlier, "crater.hills/ref", &again, &slow).share, 1);
}

static const json_t *crater_in(const char *file) {
    write_scratch("file.yaml", formatted("crater: {world: {file: '" PINNED "%s'}}", file));
    return json_object_get(json_object_get(printed_by("run file.yaml"), "summary"), "crater");
}

Test(pinned, both_voxel_files_hold_one_world) {
    const json_t *world_of_schem = crater_in("world.schem");
    cr_expect(json_equal(json_object_get(world_of_schem, "size"), parsed("[12, 8, 10]")));
    cr_expect_gt(json_figure_at(world_of_schem, "solid_before"), 12 * 10);
    cr_expect(json_equal(crater_in("world.vox"), world_of_schem));
}

Test(pinned, a_snapshot_resumes_after_its_scenes_files_are_gone) {
    expect_status(shell("cp '" PINNED "'/scene.yaml '" PINNED "'/*.png '" PINNED "'/*.schem ."), 0);
    const json_t *uncut = printed_by("run scene.yaml");
    printed_by("run scene.yaml --steps 3 --save saved");
    expect_status(shell("rm *.png *.schem && brisance run scene.yaml"), 2);
    cr_expect(json_equal(printed_by("run --resume saved"), uncut));
}

Test(pinned, a_snapshot_carries_a_map_of_blocks_and_a_vox_too) {
    const image map = {2, 1, (uint8_t[]){200, 0, 0, 255, 0, 0, 0, 0}};
    cr_assert(image_write_png(scratch("map.png"), &map, &why), "%s", why.message);
    write_scratch("both.yaml", "duration: 0.1\ncrater: {world: {file: world.vox}}\n"
                               "blocks: {image: map.png, blasts: [{cell: [1, 0], time: 0.02}],\n"
                               "  legend: {w: {hardness: 1, health: 9, colour: [200, 0, 0]}}}");
    shell("cp '" PINNED "world.vox' .");
    const json_t *uncut = printed_by("run both.yaml");
    printed_by("run both.yaml --steps 1 --save saved");
    expect_status(shell("rm map.png world.vox"), 0);
    cr_expect(json_equal(printed_by("run --resume saved"), uncut));
}

Test(pinned, a_snapshot_is_refused_beside_a_scene_whose_file_has_changed) {
    shell("cp '" PINNED "'/* . ; echo >>map.png");
    const command_result result = shell("brisance run scene.yaml --resume world.snapshot");
    expect_status(result, 2);
    expect_text(result.err, "saved from another scene");
}
