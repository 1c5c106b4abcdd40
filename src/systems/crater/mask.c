#include "systems/crater/mask.h"

#include "systems/common/lanes.h"
#include "systems/crater/blocks.h"

#include <math.h>

#define GRAVITY 10.0 /* m/s^2 */
/* The flood keeps four words for each, and a binding may be only 128 MiB. */
enum { MOST_WORDS = 1 << 23 };
/* Voxels past a blast's radius that a ray may touch as it steps aside, or that anchor a flood. */
enum { MARGIN = 2 };

static size_t words_of(voxel size) {
    return (size_t)GROUND_PITCH(size.x) * (size_t)size.y * (size_t)size.z;
}

bool crater_keep_mask(crater_scene *crater, place at, failure *why) {
    const size_t words = words_of(crater->grid.size);
    crater->has_mask = true;
    return words < MOST_WORDS ||
           REFUSE(at, why,
                  "the crater has %zu voxels, counting whole runs of %d along x; with a ground, "
                  "debris or collapse it must have fewer than %d",
                  words * GROUND_WORD_BITS, GROUND_WORD_BITS, MOST_WORDS * GROUND_WORD_BITS);
}

static bool starts_solid(const void *owner, const int at[3]) {
    const crater_scene *crater = owner;
    const block_id block = grid_at(&crater->grid, voxel_from(at));
    return block != GRID_AIR && !mask_has(crater->liquids, block);
}

bool crater_share_ground(void *setup, ground_def *ground, place at, failure *why) {
    crater_scene *crater = setup;
    const voxel_grid *grid = &crater->grid;
    for (size_t block = 0; block < grid->names.count; block++)
        if (crater_block_facts(crater, grid->names.names[block]).is_free)
            crater->liquids[block / CRATER_WORD_BITS] |= 1u << block % CRATER_WORD_BITS;
    crater->voxel = ground->voxel;
    ground->size[0] = grid->size.x;
    ground->size[1] = grid->size.y;
    ground->size[2] = grid->size.z;
    ground->starts_solid = starts_solid;
    ground->owner = crater;
    return crater_keep_mask(crater, at, why);
}

/* A speed in m/s, in the units of debris. */
static int debris_speed(const crater_scene *crater, double speed) {
    const double voxels = speed * CRATER_SECONDS / CRATER_DEBRIS_STEPS / crater->voxel;
    return (int)fmin(round(voxels * (1 << CRATER_DEBRIS_BITS)), CRATER_DEBRIS_FASTEST);
}

static void add_debris(const crater_scene *crater, plan *target) {
    const voxel size = crater->grid.size;
    const uint32_t count = (uint32_t)crater->debris.count;
    const crater_fly_params params = {{.size = {size.x, size.y, size.z}},
                                      debris_speed(crater, GRAVITY * CRATER_SECONDS)};
    plan_add_lane(target, "crater.debris", LANE_STATE, LANE_STRUCT,
                  count * WORDS_OF(crater_fragment), 1);
    plan_add_template(target, (dispatch_request){crater_launch_stage(), .count = count});
    plan_add_dispatch(target, (dispatch_request){crater_fly_stage(), count, .arguments = &params});
}

static void add_flood(const crater_scene *crater, plan *target) {
    const voxel size = crater->grid.size;
    const int side = 2 * (crater->max_radius + crater->collapse + MARGIN) + 1;
    const voxel_box reached = box_overlap(
        (voxel_box){.max = size}, (voxel_box){.max = {side + GROUND_WORD_BITS, side, side}});
    const uint32_t most = (uint32_t)words_of(reached.max) * CRATER_FLOOD_COPIES;
    plan_add_lane(target, "crater.flood", LANE_TRANSIENT, LANE_UINT, most * CRATER_FLOOD_WORDS, 1);
    plan_add_lane(target, "crater.spreading", LANE_TRANSIENT, LANE_UINT, CRATER_FLOOD_ROUNDS, 1);
    const stage *const stages[] = {crater_anchor_stage(), crater_flood_stage(),
                                   crater_loosen_stage()};
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        plan_add_template(target, (dispatch_request){stages[i], .count = most});
}

void crater_add_mask(const crater_scene *crater, plan *target, queue *script) {
    const uint32_t words = (uint32_t)words_of(crater->grid.size);
    const lane_row lanes[] = {
        {GROUND_SOLID_LANE, LANE_STATE, LANE_UINT, words, 1},
        {GROUND_VERSION_LANE, LANE_STATE, LANE_UINT, 1, 1},
        {"crater.claims", LANE_CLEARED, LANE_UINT, (uint32_t)crater->debris.count, 1},
    };
    add_lane_rows(target, lanes, COUNT_OF(lanes));
    plan_add_template(target, (dispatch_request){crater_publish_stage(), .count = words});
    if (crater->debris.count)
        add_debris(crater, target);
    if (crater->collapse)
        add_flood(crater, target);
    if (target->trouble.code)
        return;
    *(uint32_t *)plan_values(target, GROUND_VERSION_LANE, 0) = 1;
    crater_enqueue_update(script, crater_job_of(&crater->grid, &(crater_action){0}),
                          grid_box(&crater->grid), (substep_range){0});
}

static crater_mask_params params_for(crater_slice slice, voxel_box box) {
    box = box_overlap(box, (voxel_box){.max = {slice.size.x, slice.size.y, slice.size.z}});
    if (box_is_empty(box))
        return (crater_mask_params){.job = slice};
    const int first = box.min.x >> GROUND_WORD_SHIFT;
    return (crater_mask_params){
        slice,
        {first, box.min.y, box.min.z},
        .extent = {GROUND_PITCH(box.max.x) - first, box.max.y - box.min.y, box.max.z - box.min.z}};
}

static crater_mask_params params_around(crater_slice slice) {
    const voxel_box burst = box_of_cube((voxel){slice.burst.x, slice.burst.y, slice.burst.z}, 1);
    return params_for(slice, box_grown(burst, slice.radius + MARGIN));
}

static uint32_t words_in(const crater_mask_params *args) {
    return (uint32_t)(args->extent.x * args->extent.y * args->extent.z);
}

void crater_enqueue_update(queue *target, crater_slice slice, voxel_box box, substep_range during) {
    const crater_mask_params args = params_for(slice, box);
    if (during.length)
        queue_add_during(target, crater_publish_stage(), words_in(&args), &args, during);
    else
        queue_add(target, crater_publish_stage(), words_in(&args), &args, during.first);
}

void crater_enqueue_losses(const crater_scene *crater, queue *target, crater_slice slice,
                           bool thrown, substep_range during) {
    crater_mask_params args = params_around(slice);
    args.debris = (uint32_t)crater->debris.count;
    args.speed = thrown ? debris_speed(crater, crater->debris.speed) : 0;
    args.seed = crater->seed;
    queue_add_during(target, crater_publish_stage(), words_in(&args), &args, during);
    queue_add_during(target, crater_launch_stage(), args.debris, &args, during);
}

void crater_enqueue_flood(queue *target, crater_slice slice, uint32_t substep) {
    crater_mask_params args = params_around(slice);
    const substep_range during = {substep, 1};
    const uint32_t words = words_in(&args);
    const int lengths[] = {args.extent.x, args.extent.y, args.extent.z};
    queue_add_during(target, crater_anchor_stage(), words, &args, during);
    for (args.round = 0; words && args.round < CRATER_FLOOD_ROUNDS; args.round++)
        for (args.axis = 0; args.axis < (int)COUNT_OF(lengths); args.axis++)
            queue_add_during(target, crater_flood_stage(),
                             words / (uint32_t)lengths[args.axis] * CRATER_FLOOD_COPIES, &args,
                             during);
    queue_add_during(target, crater_loosen_stage(), words, &args, during);
}
