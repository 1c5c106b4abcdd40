/* Each generation's character, and what all must do alike. */
#include "ref/crater/spiral.h"

#include "tests/systems/crater/support.h"

#include <stdlib.h>

enum { SIDE = 64 };
static const voxel_box whole = {.max = {SIDE, SIDE, SIDE}};
static const voxel middle = {32, 32, 32};

#define FULL_OF(block) "{min: [0, 0, 0], max: [64, 64, 64], block: " block "}"
#define GROUND "{min: [0, 0, 0], max: [64, 24, 64], block: dirt}"

static world *blast_in(const char *boxes, voxel at, int radius, int generation) {
    return world_from("crater: {world: {size: [64, 64, 64]}, budget: 20000, boxes: [%s], blasts: "
                      "[{position: [%d, %d, %d], radius: %d, algorithm: mk%d}]}",
                      boxes, at.x, at.y, at.z, radius, generation);
}

Test(crater, mk0_takes_the_exact_ball_at_once_even_of_bedrock) {
    const world *done = stepped(blast_in(FULL_OF("bedrock"), middle, 25, MK0), 1);
    long wrong = 0;
    FOR_EACH_VOXEL (at, whole)
        wrong += is_gone(done, at) != (squared_distance(at, middle) < 25 * 25);
    cr_expect_eq(wrong, 0);
}

Test(crater, mk1_is_ragged_above_and_smooth_and_a_tenth_as_deep_below) {
    const world *done = stepped(blast_in(FULL_OF("stone"), middle, 31, MK1), 1);
    long wrong = 0, rags = 0;
    FOR_EACH_VOXEL (at, whole) {
        const int y = at.y > middle.y ? at.y : middle.y + 10 * (at.y - middle.y);
        const int squared = squared_distance((voxel){at.x, y, at.z}, middle);
        if (at.y > middle.y && squared >= 27 * 27 && squared < 31 * 31)
            rags += !is_gone(done, at);
        else
            wrong += is_gone(done, at) != (squared < 31 * 31);
    }
    cr_expect_eq(wrong, 0);
    cr_expect_gt(rags, 1000);
}

Test(crater, a_roof_shields_nothing_from_mk2_and_five_blocks_from_mk3) {
    const char *boxes = FULL_OF("wool") ", {min: [34, 44, 34], max: [36, 45, 36], block: obsidian}";
    const world *mk2 = finished(blast_in(boxes, middle, 25, MK2));
    const world *mk3 = finished(blast_in(boxes, middle, 25, MK3));
    cr_expect_eq(destroyed(mk2, "obsidian") + destroyed(mk3, "obsidian"), 0);
    cr_expect_eq(destroyed(mk2, "wool") - destroyed(mk3, "wool"), 4 * 5);
    cr_expect(!is_gone(mk3, (voxel){34, 39, 34}) && is_gone(mk3, (voxel){34, 38, 34}));
    cr_expect_gt(mk2->substep, 4);
}

Test(crater, an_air_burst_misses_the_ground_with_mk2_and_digs_with_mk3) {
    const voxel high = {32, 39, 32};
    cr_expect_eq(destroyed(finished(blast_in(GROUND, high, 30, MK2)), NULL), 0);
    cr_expect(is_gone(finished(blast_in(GROUND, high, 30, MK3)), (voxel){32, 22, 32}));
}

Test(crater, mk4_deletes_ray_by_ray_what_mk5_deletes_chunk_by_chunk) {
    world *mk4 = blast_in(FULL_OF("dirt"), middle, 20, MK4);
    while (!destroyed(mk4, NULL) && mk4->substep < mk4->scene->substeps)
        stepped(mk4, 1);
    cr_expect_gt(mk4->substep, 10, "all rays are traced first");
    cr_expect(is_gone(mk4, (voxel){32, 14, 32}) && !is_gone(mk4, (voxel){32, 34, 32}));
    const world *mk5 = finished(blast_in(FULL_OF("dirt"), middle, 20, MK5));
    cr_expect_eq(gone_hash(finished(mk4)), gone_hash(mk5));
}

Test(crater, rays_clear_an_ocean_from_a_chunks_corner) {
    for (int generation = MK4; generation <= MK6; generation++) {
        const world *done = finished(blast_in(FULL_OF("water"), middle, 30, generation));
        /* Near its rim, a spiral's unit steps are too far apart to land in every voxel. */
        const int sure = generation == MK6 ? 30 : 20;
        long left = 0, beyond = 0;
        FOR_EACH_VOXEL (at, whole) {
            left += squared_distance(at, middle) < sure * sure && !is_gone(done, at);
            beyond += squared_distance(at, middle) >= 30 * 30 && is_gone(done, at);
        }
        cr_expect(left == 0 && beyond == 0, "mk%d: %ld left, %ld beyond", generation, left, beyond);
    }
}

Test(crater, no_ray_leaves_bedrock) {
    const char *boxes = FULL_OF("wool") ", {min: [32, 32, 32], max: [33, 33, 33], block: bedrock}";
    for (int generation = MK4; generation <= MK6; generation++)
        cr_expect_eq(destroyed(finished(blast_in(boxes, middle, 20, generation)), NULL), 0);
}

Test(crater, radius_0_takes_nothing_and_radius_1_one_block) {
    for (int generation = MK0; generation <= MK6; generation++)
        for (int radius = 0; radius <= 1; radius++)
            cr_expect_eq(
                destroyed(finished(blast_in(FULL_OF("dirt"), middle, radius, generation)), NULL),
                radius, "mk%d", generation);
}

Test(crater, outside_the_world_is_as_air_inside_a_larger_one) {
    const voxel bursts[] = {{8, 17, 8}, {8, -1, 8}, {0, 15, 0}, {-6, 8, 20}, {15, 8, 7}};
    const voxel_box small = {.max = {16, 16, 16}};
    const char *island = "{min: [24, 24, 24], max: [40, 40, 40], block: sand}";
    for (int generation = MK0; generation <= MK6; generation += generation == MK0 ? 2 : 1)
        for (const voxel *at = bursts; at < bursts + COUNT_OF(bursts); at++) {
            const world *inside = finished(
                blast_in(island, (voxel){at->x + 24, at->y + 24, at->z + 24}, 22, generation));
            const world *outside =
                finished(world_from("crater: {world: {size: [16, 16, 16]}, boxes: [%s], blasts: "
                                    "[{position: [%d, %d, %d], radius: 22, algorithm: mk%d}]}",
                                    FULL_OF("sand"), at->x, at->y, at->z, generation));
            long wrong = 0;
            FOR_EACH_VOXEL (v, small)
                wrong +=
                    is_gone(outside, v) != is_gone(inside, (voxel){v.x + 24, v.y + 24, v.z + 24});
            cr_expect(wrong == 0 && destroyed(outside, NULL) > 0, "mk%d, burst %td", generation,
                      at - bursts);
        }
}

#define HILLS "crater: {world: {size: [64, 64, 64], terrain: {ground: 30}}, "

static const char *blast_of(int generation) {
    return formatted("{position: [%d, 31, 30], radius: 24, algorithm: mk%d}", 8 + 8 * generation,
                     generation);
}

static const char *all_seven(int budget) {
    const char *blasts = blast_of(MK6);
    for (int generation = MK5; generation >= MK0; generation--)
        blasts = formatted("%s, %s", blasts, blast_of(generation));
    return formatted(HILLS "budget: %d, blasts: [%s]}", budget, blasts);
}

/* The second blast alone, in a world from which the first's blocks were never there. */
Test(crater, a_blast_meets_the_world_as_the_one_before_left_it) {
    for (int second = MK3; second <= MK6; second++) {
        const world *first = finished(world_from(HILLS "blasts: [%s]}", blast_of(MK5)));
        const world *both =
            finished(world_from(HILLS "blasts: [%s, %s]}", blast_of(MK5), blast_of(second)));
        const scene *hollowed = scene_from_text(formatted(HILLS "blasts: [%s]}", blast_of(second)));
        const world *untouched = finished(plain_world(hollowed));
        failure why;
        FOR_EACH_VOXEL (at, whole)
            if (is_gone(first, at) && !grid_set(grid_of(hollowed), at, GRID_AIR, &why))
                cr_assert_fail("%s", why.message);
        const world *alone = finished(plain_world(hollowed));
        long wrong = 0, deeper = 0;
        FOR_EACH_VOXEL (at, whole) {
            wrong += is_gone(both, at) != (is_gone(first, at) || is_gone(alone, at));
            deeper += is_gone(alone, at) && !is_gone(untouched, at);
        }
        cr_expect(wrong == 0 && deeper > 0, "mk%d: %ld wrong, %ld deeper", second, wrong, deeper);
    }
}

Test(crater, the_budget_changes_the_length_of_a_run_and_not_its_result) {
    const world *quick = finished(world_from("%s", all_seven(1 << 30)));
    for (int budget = 4096; budget < 1000000; budget = budget * 5 + 1) {
        const world *slow = finished(world_from("%s", all_seven(budget)));
        cr_expect_gt(slow->substep, quick->substep);
        cr_expect_eq(gone_hash(slow), gone_hash(quick), "budget %d", budget);
    }
}

static uint64_t work_of(const dispatch *call, task work) {
    const uint32_t substep = work.substep;
    crater_split_params args;
    memcpy(&args, work.arguments, sizeof args);
    const uint32_t left = args.job.total - (substep - args.job.first_substep) * args.job.slice;
    const uint64_t elements = left < work.count ? left : work.count;
    if (strcmp(call->stage->name, "crater.release") == 0)
        return elements * CRATER_BRICK_VOXELS;
    if (strcmp(call->stage->name, "crater.split") == 0)
        return elements * (((1u << args.level) + 1) / 2);
    return elements * (uint64_t)args.job.radius *
           (strcmp(call->stage->name, "crater.shape") ? 1 : 2);
}

Test(crater, no_substep_is_over_the_budget) {
    enum { BUDGET = 120000 };
    const world *made =
        world_from(HILLS "budget: %d, blasts: [%s, %s, %s, %s, %s, %s]}", BUDGET, blast_of(MK6),
                   blast_of(MK2), blast_of(MK3), blast_of(MK4), blast_of(MK5), blast_of(MK6));
    for (uint32_t substep = 0; substep < made->scene->substeps; substep++) {
        failure why;
        size_t count = 0;
        const schedule all = world_schedule(made);
        task *tasks = schedule_tasks(&all, (substep_range){substep, 1}, &count, &why);
        uint64_t work = 0;
        for (size_t i = 0; i < count; i++)
            work += work_of(&made->plan.dispatches[tasks[i].dispatch], tasks[i]);
        free(tasks);
        cr_assert(work > 0 && work <= BUDGET, "substep %u", substep);
    }
}

Test(crater, the_spiral_turns_as_its_recurrence_does) {
    const world *made = blast_in(GROUND, middle, 100, MK5);
    crater_spiral_params args;
    memcpy(&args, made->queue.items[0].arguments, sizeof args);
    const uint32_t rays = args.job.total;
    cr_assert_eq(rays, 314159);
    double worst_turn = 0, worst_height = 0, worst_length = 0, before = 0;
    for (uint32_t ray = 0; ray < rays; ray++) {
        const crater_voxel heading = heading_of(&args, ray);
        const double height = 2.0 * ray / (rays - 1) - 1, azimuth = atan2(heading.z, heading.x);
        const double wanted = 3.6 / sqrt(rays * (1 - height * height));
        if (fabs(height) < 0.999)
            worst_turn = fmax(worst_turn, fabs(remainder(azimuth - before, 2 * M_PI) / wanted - 1));
        worst_height = fmax(worst_height, fabs((double)heading.y / UNIT - height));
        worst_length =
            fmax(worst_length, fabs(hypot(hypot(heading.x, heading.z), heading.y) / UNIT - 1));
        before = azimuth;
    }
    cr_expect(worst_turn < 0.03 && worst_height < 1e-4 && worst_length < 1e-3, "%g, %g, %g",
              worst_turn, worst_height, worst_length);
}

Test(crater, costs_follow_their_formula) {
    const world *made = blast_in(FULL_OF("stone"), middle, 500, MK6);
    const crater_slice first = crater_slice_of(&made->queue.items[0]);
    const terrain land = {&first, .traits = plan_values(&made->plan, "crater.traits", 0),
                          .costs = plan_values(&made->plan, "crater.costs", 0)};
    for (uint32_t distance = 0; distance <= 500; distance++) {
        const double wanted = 256 * pow(6, 0.5 + 3.5 * distance / 500);
        cr_assert_float_eq(cost_of(&land, 1, distance), wanted, 0.5 + 0.0016 * wanted);
    }
}
