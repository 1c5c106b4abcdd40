/* Batches are bounded by the work that is due. The timings here are made up, and none is taken. */
#include "tests/support/support.h"

/* Its lists are empty until the blast, and then every cell is in them. */
static const char late_blast[] =
    "duration: 4\nblocks:\n  size: [400, 400]\n"
    "  blasts: [{cell: [200, 200], model: lattice, range: 8, time: 1.2}]";

static const gpu_description software = {.type = "software", .software = true};

static double elements_of(const world *source, uint32_t substeps) {
    failure why;
    size_t count = 0;
    const task *tasks = kept(world_tasks(source, substeps, &count, &why), free);
    double elements = 0;
    for (size_t i = 0; i < count; i++)
        elements += tasks[i].count;
    return elements;
}

static world *paced(const char *source, double seconds_an_element) {
    enum { BATCHES = 64, WORK = 1000 };
    world *idle = world_from("%s", source);
    idle->pace = batch_pace_for(&idle->plan, &software);
    for (int i = 0; i < BATCHES; i++)
        batch_note_time(&idle->pace, WORK, WORK * seconds_an_element);
    return idle;
}

Test(batch, idle_substeps_do_not_lengthen_a_batch_past_what_its_full_lists_allow) {
    const double lattice_seconds = 3e-8; /* an element on lavapipe, once the blast has come */
    const world *idle = paced(late_blast, 0);
    const uint32_t batch = world_next_batch(idle, UINT32_MAX);
    cr_expect_leq(elements_of(idle, batch) * lattice_seconds, BATCH_SECONDS);
    cr_expect_gt(elements_of(idle, 2 * batch) * lattice_seconds, BATCH_SECONDS / 2);
}

Test(batch, a_slow_device_gets_shorter_ones_and_never_an_empty_one) {
    const uint32_t quick = world_next_batch(paced(small_scene, 1e-7), UINT32_MAX);
    cr_assert_geq(quick, 8);
    cr_expect_eq(world_next_batch(paced(small_scene, 4e-7), UINT32_MAX), quick / 4);
    cr_expect_eq(world_next_batch(paced(small_scene, 1), UINT32_MAX), 1);
    cr_expect_eq(world_next_batch(paced(small_scene, 1), 0), 0);
}

Test(batch, one_shots_that_are_due_end_it_early) {
    enum { DUE = 3, COPIES = 512 };
    world *idle = paced("blocks: {size: [100, 100]}", 0);
    cr_assert_gt(world_next_batch(idle, UINT32_MAX), DUE);
    const dispatch *largest = NULL;
    for (size_t i = 0; i < idle->plan.dispatch_count; i++) {
        const dispatch *call = &idle->plan.dispatches[i];
        largest = !call->period && (!largest || call->count > largest->count) ? call : largest;
    }
    cr_assert_not_null(largest);
    for (int i = 0; i < COPIES; i++)
        queue_add_during(&idle->queue, largest->stage, largest->count, largest->arguments,
                         (substep_range){DUE, 1});
    cr_expect_eq(world_next_batch(idle, UINT32_MAX), DUE);
}
