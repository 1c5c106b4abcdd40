/* Each generation's character, and what all must do alike. */
#include "crater_support.h"

#include "systems/crater/chunks.h"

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
    const world *done = after_substeps(blast_in(FULL_OF("bedrock"), middle, 25, MK0), 1);
    long wrong = 0;
    FOR_EACH_VOXEL (at, whole)
        wrong += is_gone(done, at) != (squared_distance(at, middle) < 25 * 25);
    cr_expect_eq(wrong, 0);
}

Test(crater, mk1_is_ragged_above_and_smooth_and_a_tenth_as_deep_below) {
    const world *done = after_substeps(blast_in(FULL_OF("stone"), middle, 31, MK1), 1);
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
        after_substeps(mk4, 1);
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

static world *all_seven(int budget) {
    const char *blasts = blast_of(MK0);
    for (int generation = MK1; generation <= MK6; generation++)
        blasts = formatted("%s, %s", blasts, blast_of(generation));
    return world_from(HILLS "budget: %d, blasts: [%s]}", budget, blasts);
}

Test(crater, blasts_at_once_take_the_union_of_what_each_would) {
    const world *both =
        finished(world_from(HILLS "blasts: [%s, %s]}", blast_of(MK5), blast_of(MK6)));
    const world *one = finished(world_from(HILLS "blasts: [%s]}", blast_of(MK5)));
    const world *other = finished(world_from(HILLS "blasts: [%s]}", blast_of(MK6)));
    long wrong = 0, shared = 0;
    FOR_EACH_VOXEL (at, whole) {
        wrong += is_gone(both, at) != (is_gone(one, at) || is_gone(other, at));
        shared += is_gone(one, at) && is_gone(other, at);
    }
    cr_expect(wrong == 0 && shared > 0);
}

Test(crater, the_budget_changes_the_length_of_a_run_and_not_its_result) {
    const world *quick = finished(all_seven(1 << 30));
    cr_expect_eq(quick->substep, 2, "one for each of Mk2's rings");
    for (int budget = 4096; budget < 1000000; budget = budget * 5 + 1) {
        const world *slow = finished(all_seven(budget));
        cr_expect_gt(slow->substep, quick->substep);
        cr_expect_eq(gone_hash(slow), gone_hash(quick), "budget %d", budget);
    }
}

static uint64_t work_of(const dispatch *call, uint32_t substep) {
    crater_split_params args;
    memcpy(&args, call->arguments, sizeof args);
    const uint32_t left = args.job.total - (substep - args.job.first_substep) * args.job.slice;
    const uint64_t elements = left < call->count ? left : call->count;
    if (strcmp(call->stage->name, "crater.release") == 0)
        return elements * CRATER_WORD_BITS;
    if (strcmp(call->stage->name, "crater.split") == 0)
        return (elements << args.level) / 2;
    return elements * (uint64_t)args.job.radius *
           (strcmp(call->stage->name, "crater.shape") ? 1 : 2);
}

Test(crater, no_substep_after_the_first_is_over_the_budget) {
    const world *made = all_seven(10000);
    for (uint32_t substep = 1; substep < made->scene->substeps; substep++) {
        failure why;
        size_t count = 0;
        task *tasks = plan_tasks(&made->plan, substep, 1, &count, &why);
        uint64_t work = 0;
        for (size_t i = 0; i < count; i++)
            work += work_of(&made->plan.dispatches[tasks[i].dispatch], substep);
        free(tasks);
        cr_assert(work > 0 && work <= 10000, "substep %u", substep);
    }
}

/* A game's own copy of the world. */
typedef struct {
    uint8_t removals[SIDE * SIDE * SIDE];
    voxel burst;
    int last_distance, steps_back;
} game;

static void apply(void *context, const crater_damage *damage) {
    game *own = context;
    const voxel_box box = box_of_cube(damage->chunk, CRATER_CHUNK_SIDE);
    int nearest = INT32_MAX;
    size_t next = 0;
    FOR_EACH_VOXEL (at, box) {
        const int distance = squared_distance(at, own->burst);
        nearest = distance < nearest ? distance : nearest;
        if (next < damage->count && damage->places[next] == box_index(box, at)) {
            own->removals[box_index(whole, at)]++;
            next++;
        }
    }
    own->steps_back += nearest < own->last_distance;
    own->last_distance = nearest;
}

static const game *played(world *running, voxel burst) {
    game *own = kept(calloc(1, sizeof *own), free);
    own->burst = burst;
    while (running->substep < running->scene->substeps) {
        after_substeps(running, 1);
        crater_report_damage(running->scene->setup, &running->plan, running->substep - 1, apply,
                             own);
    }
    long wrong = 0;
    FOR_EACH_VOXEL (at, whole)
        wrong += own->removals[box_index(whole, at)] != is_gone(running, at);
    cr_expect(wrong == 0 && destroyed(running, NULL) > 0);
    return own;
}

Test(crater, a_game_hears_of_each_block_once_and_of_near_chunks_first) {
    const voxel burst = {24, 22, 40};
    for (int generation = MK0; generation <= MK6; generation++)
        cr_expect_eq(played(blast_in(FULL_OF("sand"), burst, 36, generation), burst)->steps_back, 0,
                     "mk%d", generation);
    played(all_seven(30000), burst);
}

Test(crater, a_world_filled_chunk_by_chunk_is_carved_as_its_source_is) {
    const world *source = finished(world_from(HILLS "blasts: [%s]}", blast_of(MK6)));
    const voxel_grid *hills = grid_of(source->scene);
    const scene *empty = scene_from_text(
        formatted("crater: {world: {size: [64, 64, 64]}, blasts: [%s]}", blast_of(MK6)));
    failure why;
    block_id blocks[CRATER_CHUNK_VOXELS];
    const voxel_box chunks = {.max = {4, 4, 4}};
    FOR_EACH_VOXEL (chunk, chunks) {
        const voxel_box box = box_of_cube(chunk, CRATER_CHUNK_SIDE);
        bool good = true;
        FOR_EACH_VOXEL (at, box)
            good &= grid_block(grid_of(empty), hills->names.names[grid_at(hills, at)],
                               &blocks[box_index(box, at)], &why);
        cr_assert(good && crater_fill_chunk(empty->setup, chunk, blocks, &why));
    }
    cr_expect_eq(gone_hash(finished(plain_world(empty))), gone_hash(source));
    cr_expect_not(crater_fill_chunk(empty->setup, chunks.max, blocks, &why));
    blocks[7] = 99;
    cr_expect_not(crater_fill_chunk(empty->setup, chunks.min, blocks, &why));
}
