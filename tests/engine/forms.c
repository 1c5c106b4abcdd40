/* A device's tuned forms, as far as `ref` alone can show. */
#include "engine/backends.h"
#include "gpu/barriers.h"
#include "tests/support/support.h"

/* A back end that runs nothing, and notes what a device would be given. */
typedef struct {
    backend base;
    const plan *plan;
    size_t barriers, scatters, takings;
} recorder;

static bool record(backend *base, const job *work, failure *why) {
    (void)why;
    recorder *self = (recorder *)base;
    hazards since = {0};
    for (size_t i = 0; i < work->task_count; i++) {
        const dispatch *call = &self->plan->dispatches[work->tasks[i].dispatch];
        self->barriers += needs_barrier(&since, call);
        self->scatters += strcmp(call->stage->name, "lab.scatter_binned") == 0;
        self->takings += strcmp(call->stage->name, "lab.take_grid") == 0;
    }
    return true;
}

static recorder recorded(const world *source, uint32_t substeps) {
    failure why;
    tuned_form *tuned = form_of(source, "tuned", true, &why);
    cr_assert_not_null(tuned, "%s", why.message);
    job work = {0};
    work.tasks = kept(world_tasks(source, substeps, &work.task_count, &why), free);
    recorder notes = {{.execute = record}, .plan = &tuned->plan};
    cr_assert(form_execute(tuned, &notes.base, work, &why), "%s", why.message);
    form_destroy(tuned);
    return notes;
}

static double barriers_in_a_substep(const char *name) {
    enum { SUBSTEPS = 80 };
    const world *built = world_with(stock_scene_named(name), (world_options){.ref.threads = 1});
    const double each = (double)recorded(built, SUBSTEPS).barriers / SUBSTEPS;
    cr_log_info("%s: %.2f barriers a substep", name, each);
    return each;
}

Test(forms, the_tuned_ones_need_few_barriers) {
    cr_expect_leq(barriers_in_a_substep("lab.chain"), 9);
    cr_expect_leq(barriers_in_a_substep("fireball.ball"), 45);
}

#define BLOCK_IN_A_LAB                                                                    \
    "version: 1\nlab:\n  cells: [32, 32]\n  cell: 0.03125\n  substep: 0.001\n  objects: " \
    "[{name: a, material: solid, box: {min: [0.2, 0.2], max: [0.4, 0.4]}}]\n"

Test(forms, a_turn_takes_over_unless_it_begins_a_job_or_follows_a_one_shot) {
    const recorder calm = recorded(world_from(BLOCK_IN_A_LAB), 10);
    cr_expect(calm.scatters == 1 && calm.takings == 9, "%zu, %zu", calm.scatters, calm.takings);
    const recorder struck = recorded(
        world_from(BLOCK_IN_A_LAB
                   "  blasts: [{strength: 900, position: [0.3, 0.3], radius: 0.1, time: 0.005}]\n"),
        10);
    cr_expect(struck.scatters == 2 && struck.takings == 8, "%zu, %zu", struck.scatters,
              struck.takings);
}

Test(forms, an_unknown_name_is_refused_with_the_nearest) {
    expect_refusal(shell("brisance run lab.chain --form tuend"), "there is no form", "tuned");
}
