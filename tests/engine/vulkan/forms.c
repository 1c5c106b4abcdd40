/* Tuned forms on a device. The suite's own cases compare them with `ref` on the stock scenes. */
#include "bench/bandwidth.h"
#include "engine/backends.h"
#include "engine/form_choice.h"
#include "gpu/spirv.h"
#include "systems/lab/layout.h"
#include "systems/lab/tuned.h"
#include "tests/support/support.h"

/* A shader whose every add to a storage buffer adds 1 instead, so that the lane counts them. */
static embedded_file counting(const char *stage_name) {
    failure why;
    size_t bytes = 0;
    uint32_t *words = kept(gpu_shader_code(stage_name, MATH_EXACT, false, &bytes, &why), free);
    const spirv_module module = {words, bytes / sizeof *words};
    bool *is_global = kept(calloc(words[SPIRV_BOUND_WORD], sizeof(bool)), free);
    uint32_t int_type = 0, one = 0;
    FOR_EACH_INSTRUCTION (at, module) {
        uint32_t *word = words + at;
        const SpvOp opcode = spirv_opcode(*word);
        if (opcode == SpvOpTypeInt && word[3])
            int_type = word[1];
        else if (opcode == SpvOpConstant && word[1] == int_type && word[3] == 1)
            one = word[2];
        else if (opcode == SpvOpTypePointer)
            is_global[word[1]] = word[2] == SpvStorageClassStorageBuffer;
        else if (opcode == SpvOpAccessChain)
            is_global[word[2]] = is_global[word[1]];
        else if (opcode == SpvOpAtomicIAdd && is_global[word[3]])
            word[6] = one;
    }
    cr_assert_neq(one, 0);
    return (embedded_file){stage_name, words, bytes};
}

/* The global atomics of each particle in the scatter of a world's next substep, with an index that
 * is `age` substeps old. */
static double atomics_of_a_particle(world *source, const char *stage_name, uint32_t age) {
    failure why;
    tuned_form *tuned = form_of(source, "binned", true, &why);
    cr_assert_not_null(tuned, "%s", why.message);
    const embedded_file shaders[] = {counting(stage_name), {0}};
    backend *device =
        gpu_backend_create(usual_device(false), &tuned->plan, MATH_EXACT, shaders, &why);
    cr_assert_not_null(device, "%s", why.message);
    const substitution *run = tuned->substitutions;
    task tasks[8];
    job work = {plan_select(&tuned->plan, LANE_ANY_KIND), tasks,
                .task_count = form_tasks(tuned, run, (form_turn){0}, tasks)};
    cr_assert(device->execute(device, &work, &why) && world_advance(source, age, 0, &why), "%s",
              why.message);

    const lane *grid = plan_find_lane(&source->plan, "lab.grid");
    memset(grid->data, 0, lane_bytes(grid));
    const bool is_plain = strcmp(stage_name, "lab.scatter") == 0;
    tasks[0] =
        is_plain ? plan_task(&source->plan, run->plain_first, 0) : tasks[work.task_count - 1];
    work = (job){plan_select(&source->plan, LANE_ANY_KIND), tasks, .task_count = 1};
    lane_set_add(&work.download, (size_t)(grid - source->plan.lanes));
    cr_assert(device->execute(device, &work, &why), "%s", why.message);
    double total = 0;
    for (uint32_t i = 0; i < grid->count; i++)
        total += ((const int *)grid->data)[i];
    device->destroy(device);
    form_destroy(tuned);
    const double each = total / (double)source->scene->facts.elements;
    cr_log_info("%s in substep %u: %.2f atomics a particle", stage_name, source->substep, each);
    return each;
}

static world *stock_world(const char *name) {
    return world_with(stock_scene_named(name), (world_options){0});
}

Test(device_forms, a_solid_particle_makes_few_global_atomics) {
    world *solid = stock_world("lab.solid");
    cr_expect_eq(atomics_of_a_particle(solid, "lab.scatter", 0), 9 * LAB_SUMS);
    cr_expect_leq(atomics_of_a_particle(solid, "lab.scatter_binned", 2), 4);
}

Test(device_forms, so_does_one_that_a_blast_has_mixed) {
    world *mixed = world_from(
        "version: 1\nlab:\n  cells: [128, 64]\n  cell: 0.03125\n"
        "  objects: [{name: keg, material: sealed_charge, disc: {center: [2, 0.7], radius: 0.6}}]\n"
        "  blasts: [{strength: 900, position: [2, 0.7], radius: 1}]\n");
    /* While it bursts the fragments fly too thinly to share many nodes, so that counts in a mean.
     */
    enum { LOOKS = 8 };
    double latest = 0, sum = 0;
    for (int look = 0; look < LOOKS; look++) {
        run_for(mixed, 0.05);
        latest = atomics_of_a_particle(mixed, "lab.scatter_binned", LAB_SORT_PERIOD - 1);
        sum += latest;
    }
    cr_expect_leq(latest, 8);
    cr_expect_leq(sum / LOOKS, 8);
    const lab_tally *tally = plan_values(&mixed->plan, "lab.tally", 0);
    cr_expect_neq(tally->first_vented, 0);
}

Test(device_forms, fusing_moves_a_third_fewer_bytes_for_each_particle) {
    const world *solid = stock_world("lab.solid");
    failure why;
    tuned_form *tuned = form_of(solid, "fused", true, &why);
    cr_assert(tuned && tuned->count == 1);
    const substitution *run = tuned->substitutions;
    task *tasks = kept(calloc(run->tuned_length, sizeof *tasks), free);
    double plain = 0, fused = 0;
    for (uint32_t turn = 0; turn < LAB_SORT_PERIOD; turn++) {
        for (uint32_t i = 0; i < run->plain_length; i++)
            plain += task_bytes(&solid->plan, plan_task(&solid->plan, run->plain_first + i, turn));
        for (size_t i = form_tasks(tuned, run, (form_turn){turn, true, true}, tasks); i-- > 0;)
            fused += task_bytes(&tuned->plan, tasks[i]);
    }
    form_destroy(tuned);
    const double particles = LAB_SORT_PERIOD * (double)solid->scene->facts.elements;
    cr_log_info("%.0f bytes a particle, and %.0f fused", plain / particles, fused / particles);
    cr_expect_leq(fused, plain * 2 / 3);
}

Test(device_forms, auto_leaves_no_trace_of_its_timing_and_times_once) {
    const scene *source = scene_from_text(small_scene);
    const world_options options = {usual_device(true), .form = "auto"};
    world *expected = world_with(source, (world_options){0}), *first = world_with(source, options);
    failure why;
    cr_assert(world_advance(expected, 40, LANE_STATE, &why) &&
                  world_advance(first, 40, LANE_STATE, &why),
              "%s", why.message);
    cr_expect_eq(world_hash(first), world_hash(expected));
    tuned_form *again = form_of(expected, "tuned", true, &why);
    cr_assert(form_recall_choices(again, options.device));
    for (size_t i = 0; i < again->count; i++)
        cr_expect_eq(again->substitutions[i].chosen, first->form->substitutions[i].chosen);
    form_destroy(again);
}

/* The shell cuts off coarse cells whose only way out is an open face, so a ghost fosters them. */
Test(device_forms, tiles_leave_no_ghost_unwritten_that_a_cut_cell_reads) {
    write_scratch("shell.yaml",
                  "duration: 0.04\nfireball:\n  cells: [24, 18, 16]\n  obstacles:\n"
                  "    - sphere: {center: [3, 2.2, 2], radius: 2}\n"
                  "    - {sphere: {center: [3, 2.2, 2], radius: 1.75}, cut: true}\n"
                  "    - {cylinder: {from: [3, 2.2, 2], to: [6, 3, 2.4], radius: 0.4}, cut: true}\n"
                  "  fuel: [{center: [3, 2.2, 2], radius: 0.5, particles: 300, ignite_at: 0}]\n");
    const command_result checked = shell("brisance conform shell.yaml --form tiled");
    expect_status(checked, 0);
    expect_text(checked.out, "PASS: 1 Pass");
}
