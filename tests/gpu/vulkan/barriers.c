/* The barrier planner against an oracle that looks at every pair of dispatches. No driver can test
 * it: software ones give right answers with no barriers at all. */
#include "tests/support/support.h"

#include "core/numeric.h"
#include "gpu/barriers.h"

#include <stdlib.h>

static bool conflict(const dispatch *a, const dispatch *b) {
    for (size_t i = 0; i < a->stage->slot_count; i++)
        for (size_t j = 0; j < b->stage->slot_count; j++)
            if (a->lanes[i] == b->lanes[j] && (a->stage->slots[i].access != ACCESS_READ ||
                                               b->stage->slots[j].access != ACCESS_READ))
                return true;
    return false;
}

/* Every conflicting pair has a barrier between, and every barrier has a pair that needs it alone.
 * Returns how many there are. */
static size_t check_barriers(const dispatch *dispatches, const task *tasks, size_t count) {
    hazards since = {0};
    size_t barriers = 0, last_barrier = 0;
    for (size_t later = 0; later < count; later++) {
        const dispatch *call = &dispatches[tasks[later].dispatch];
        bool exposed = false;
        for (size_t earlier = last_barrier; earlier < later; earlier++)
            exposed |= conflict(&dispatches[tasks[earlier].dispatch], call);
        if (needs_barrier(&since, call) != exposed)
            cr_assert_fail("task %zu, %s: a barrier is %s", later, call->stage->name,
                           exposed ? "missing" : "needless");
        last_barrier = exposed ? later : last_barrier;
        barriers += exposed;
    }
    return barriers;
}

static uint32_t below(uint32_t limit, uint32_t seed, uint32_t *draws) {
    return (uint32_t)(setup_random(seed, (*draws)++, 0) * limit);
}

Test(barriers, random_plans_get_those_that_they_need_and_no_more) {
    enum { PLANS = 300, LENGTH = 60, MOST_SLOTS = 4 };
    size_t barriers = 0;
    for (uint32_t seed = 0; seed < PLANS; seed++) {
        stage stages[LENGTH];
        dispatch dispatches[LENGTH];
        task tasks[LENGTH];
        uint32_t draws = 0;
        const uint32_t band = 1 + below(MAX_LANES / MOST_SLOTS, seed, &draws);
        for (uint32_t i = 0; i < LENGTH; i++) {
            stages[i] = (stage){.name = formatted("a stage of seed %u", seed),
                                .slot_count = 1 + below(MOST_SLOTS, seed, &draws)};
            dispatches[i] = (dispatch){.stage = &stages[i]};
            tasks[i] = (task){.dispatch = i};
            const uint32_t turn = below(MOST_SLOTS, seed, &draws);
            for (uint32_t slot = 0; slot < stages[i].slot_count; slot++) {
                const bool reads = below(2, seed, &draws);
                stages[i].slots[slot].access =
                    reads ? ACCESS_READ : (stage_access)below(ACCESS_ATOMIC + 1, seed, &draws);
                /* Each slot draws from its own band, as no lane may fill two. */
                dispatches[i].lanes[slot] =
                    (uint16_t)((slot + turn) % MOST_SLOTS * band + below(band, seed, &draws));
            }
        }
        barriers += check_barriers(dispatches, tasks, LENGTH);
    }
    cr_expect(barriers > PLANS * LENGTH / 10 && barriers < PLANS * LENGTH * 9 / 10,
              "both answers should be common, but there were %zu barriers", barriers);
}

static size_t barriers_of(const plan *source, uint32_t substeps) {
    failure why;
    size_t count = 0;
    const queue none = {0};
    const task *tasks =
        kept(schedule_tasks(&(schedule){source, {&none, &none, &none, &none, &none}},
                            (substep_range){0, substeps}, &count, &why),
             free);
    return check_barriers(source->dispatches, tasks, count);
}

enum { SUBSTEPS = 24 };

static void add_barriers(const plan *source, void *total) {
    *(size_t *)total += barriers_of(source, SUBSTEPS);
}

Test(barriers, stock_plans_get_those_that_they_need_and_no_more) {
    size_t total = 0;
    each_stock_plan(add_barriers, &total);
    cr_expect_gt(total, 0);
}

Test(barriers, the_back_end_records_as_many_as_were_planned) {
    const scene *source = scene_from_text(small_scene);
    world *running = world_with(source, (world_options){usual_device(false), .batch = SUBSTEPS});
    run_for(running, scene_seconds(source, SUBSTEPS));
    cr_assert_eq(running->backend->counters.submits, 1);
    cr_expect_eq(running->backend->counters.barriers, barriers_of(&running->plan, SUBSTEPS));
}
