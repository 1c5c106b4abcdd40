#include "tests/support/saving.h"

#include "engine/snapshot.h"

static void expect_agreement(const scene *source, world_options first, world_options second) {
    failure why;
    world *whole = world_with(source, (world_options){.ref = {.threads = 1}});
    cr_assert(world_run(whole, source->substeps, LANE_STATE, &why), "%s", why.message);

    world *cut = world_create(source, first, &why);
    size_t size = 0;
    char *file = cut && world_advance(cut, whole->substep / 3 + 1, 0, &why)
                     ? snapshot_make(cut, &size, &why)
                     : NULL;
    cr_assert_not_null(file, "%s: %s", source->name, why.message);
    world_destroy(cut);

    cursor body;
    cr_assert(archive_open(SNAPSHOT_FORMAT, file, size, "saved", &body, &why), "%s", why.message);
    scene *saved = snapshot_take_scene(&body, "saved", &why);
    world *resumed = saved ? snapshot_take_world(&body, "saved", saved, second, &why) : NULL;
    cr_assert(resumed && world_run(resumed, saved->substeps - resumed->substep, LANE_STATE, &why),
              "%s: %s", source->name, why.message);
    cr_expect_eq(body.left, 0);
    cr_expect_eq(world_hash(resumed), world_hash(whole), "%s", source->name);
    cr_assert_eq(resumed->events.count, whole->events.count, "%s", source->name);
    if (whole->events.count)
        cr_expect_arr_eq(resumed->events.items, whole->events.items,
                         whole->events.count * sizeof(event), "%s", source->name);
    world_destroy(resumed);
    scene_destroy(saved);
    free(file);
}

void expect_resumed_runs_to_agree(world_options first, world_options second) {
    size_t count = 0;
    for (scene *const *next = stock_scenes_loaded(); *next; next++)
        if (!(*next)->full_only && !(*next)->system->judge) {
            expect_agreement(*next, first, second);
            count++;
        }
    cr_expect_gt(count, 0);
}
