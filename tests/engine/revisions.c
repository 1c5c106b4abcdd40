/* What was saved under one model revision, opened under another. */
#include "engine/recording.h"
#include "tests/support/support.h"

static failure why;
static const system_kind *true_system;
static system_kind other_system;

/* The small scene, as a release would run it whose lab is `steps` revisions on and built so. */
static const scene *in_other_release(int steps,
                                     bool (*build)(const void *, plan *, queue *, failure *)) {
    scene *changed = (scene *)scene_from_text(small_scene);
    true_system = changed->system;
    other_system = *true_system;
    other_system.revision += steps;
    other_system.build = build ? build : true_system->build;
    changed->system = &other_system;
    return changed;
}

static bool build_with_a_lane_more(const void *setup, plan *target, queue *script, failure *cause) {
    const lane *added = plan_add_lane(target, "lab.soot", LANE_STATE, LANE_INT, 1, 1);
    *(int *)added->data = 7;
    return true_system->build(setup, target, script, cause);
}

static bool build_with_other_constants(const void *setup, plan *target, queue *script,
                                       failure *cause) {
    plan_add_lane(target, "lab.table", LANE_CONSTANT, LANE_INT, 1, 1);
    return true_system->build(setup, target, script, cause);
}

static world *saved_midway(const scene *source) {
    world *running = world_with(source, (world_options){.ref.threads = 1});
    run_for(running, 0.1);
    cr_assert(snapshot_save(running, scratch("saved"), &why), "%s", why.message);
    return running;
}

static world *resumed_as(const scene *source) {
    size_t size = 0;
    char *file = kept(os_read_file(scratch("saved"), ARCHIVE_MAX_BYTES, &size, &why), free);
    cursor body;
    cr_assert(archive_open(SNAPSHOT_FORMAT, file, size, "saved", &body, &why), "%s", why.message);
    scene_destroy(snapshot_take_scene(&body, "saved", &why));
    return snapshot_take_world(&body, "saved", source, (world_options){.ref.threads = 1}, &why);
}

Test(revisions, a_later_model_goes_on_from_a_snapshot_and_a_new_lane_keeps_its_first_values) {
    world *old = saved_midway(scene_from_text(small_scene));
    world *resumed = resumed_as(in_other_release(1, build_with_a_lane_more));
    cr_assert_not_null(resumed, "%s", why.message);
    cr_expect(resumed->from_earlier_model);
    cr_expect_eq(*(int *)plan_values(&resumed->plan, "lab.soot", 0), 7);
    run_for(old, 0.2);
    run_for(resumed, 0.2);
    cr_expect_eq(resumed->substep, old->substep);
    cr_expect_eq(resumed->events.count, old->events.count);
    for (const lane *was = old->plan.lanes; was < old->plan.lanes + old->plan.lane_count; was++)
        cr_expect(was->kind != LANE_STATE ||
                      lane_hash(was) == lane_hash(plan_find_lane(&resumed->plan, was->name)),
                  "%s", was->name);
    world_destroy(resumed);
}

Test(revisions, within_one_revision_a_missing_lane_is_damage) {
    saved_midway(scene_from_text(small_scene));
    cr_expect_null(resumed_as(in_other_release(0, build_with_a_lane_more)));
    expect_text(why.message, "saved: damaged");
}

Test(revisions, a_lane_that_the_model_has_dropped_is_not_lost_in_silence) {
    saved_midway(in_other_release(-1, build_with_a_lane_more));
    cr_expect_null(resumed_as(scene_from_text(small_scene)));
    expect_text(why.message, "do not fit revision");
}

Test(revisions, a_snapshot_of_a_later_model_is_refused_by_name) {
    saved_midway(in_other_release(1, NULL));
    const command_result result = shell("brisance run --resume saved");
    expect_status(result, 2);
    expect_text(result.err, "saved: saved by a later Brisance, with lab's model revision");
}

Test(revisions, resuming_an_earlier_models_snapshot_warns) {
    saved_midway(in_other_release(-1, build_with_other_constants));
    const command_result result = shell("brisance run --resume saved --steps 5");
    expect_status(result, 0);
    expect_text(result.err, "warning: saved: saved under an earlier model revision");
}

static command_result replayed_from(const scene *source) {
    recording *noted = recording_start(saved_midway(source), &why);
    cr_assert(noted && recording_advance(noted, 3, &why) &&
                  recording_command(
                      noted, &(command){COMMAND_HEAT, {0.2f, 0.1f}, 0.1f, .strength = 600}, &why) &&
                  recording_advance(noted, 3, &why) && recording_save(noted, scratch("game"), &why),
              "%s", why.message);
    recording_destroy(noted);
    return shell("brisance replay game");
}

Test(revisions, an_earlier_models_recording_replays_whole_and_other_hashes_are_no_failure) {
    const command_result result = replayed_from(in_other_release(-1, build_with_other_constants));
    expect_status(result, 3);
    expect_text(result.out, "NotSupported");
    expect_text(result.out, "substeps: 6, from 60; commands: 1");
}

Test(revisions, an_earlier_models_recording_passes_if_the_change_left_it_alone) {
    expect_status(replayed_from(in_other_release(-1, NULL)), 0);
}
