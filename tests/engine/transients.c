/* A transient lane is rewritten before it is read, and a cleared one is zero between substeps. */
#include "conformance/perturb.h"
#include "engine/registry.h"
#include "tests/support/support.h"

enum { SUBSTEPS = 60 };

static void expect_cleared(const world *stepped) {
    for (const lane *next = stepped->plan.lanes;
         next < stepped->plan.lanes + stepped->plan.lane_count; next++) {
        uint32_t any = 0;
        for (uint32_t i = 0; next->kind == LANE_CLEARED && i < next->count; i++)
            any |= ((const uint32_t *)next->data)[i];
        cr_assert_eq(any, 0, "%s of %s", next->name, stepped->scene->name);
    }
}

static void expect_garbage_to_change_nothing(const scene *source) {
    const world_options options = {.ref = {.threads = 1}};
    world *clean = world_with(source, options), *spoilt = world_with(source, options);
    failure why;
    for (uint32_t substep = 0; substep < SUBSTEPS; substep++) {
        spoil_transients(spoilt, substep);
        cr_assert(world_advance(clean, 1, 0, &why) && world_advance(spoilt, 1, 0, &why), "%s: %s",
                  source->name, why.message);
        expect_cleared(clean);
    }
    cr_expect_eq(world_hash(spoilt), world_hash(clean), "%s", source->name);
}

Test(transients, garbage_before_each_substep_changes_no_stock_scene) {
    for (scene *const *next = stock_scenes_loaded(); *next; next++)
        if (!(*next)->full_only && !(*next)->system->judge)
            expect_garbage_to_change_nothing(*next);
}

Test(transients, garbage_before_each_substep_changes_no_random_scene) {
    for (size_t i = 0; systems[i]; i++)
        for (uint32_t seed = 1; systems[i]->write_random_scene && seed <= 4; seed++) {
            text written = {0};
            systems[i]->write_random_scene(&written, seed);
            expect_garbage_to_change_nothing(scene_from_text(kept(written.data, free)));
        }
}
