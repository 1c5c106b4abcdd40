#include "systems/air/walls.h"

#include "core/numeric.h"
#include "systems/air/aggregation.h"
#include "systems/air/obstacles.h"
#include "systems/air/walls_layout.h"
#include "systems/common/ground.h"

#include <math.h>

#define INSET 0.015625 /* of a cell or a voxel, whichever is smaller: far more than rounding */

static bool never_solid(const void *context, double x, double y, double z) {
    (void)context, (void)x, (void)y, (void)z;
    return false;
}

static const lane *weights_at(const plan *source, int depth) {
    char name[LANE_NAME_SIZE];
    air_name_lane(name, "weights", depth);
    return plan_find_lane(source, name);
}

static void make_state(plan *target, const lane *found) {
    target->lanes[found - target->lanes].kind = LANE_STATE;
}

static air_grid grid_of(const air_settings *air) {
    return air_deep_grid_of(air->columns, air->rows, air->layers);
}

void air_add_lanes_with_moving_walls(plan *target, const air_settings *air) {
    const uint32_t cells = air_stored_cells(grid_of(air));
    air_add_lanes(target, air, never_solid, NULL);
    plan_add_lane(target, "air.solid", LANE_STATE, LANE_UINT, cells, 1);
    if (air->layers)
        plan_add_lane(target, "air.flat_room", LANE_TRANSIENT, LANE_FLOAT, cells, 1);
    const lane *moved = plan_add_lane(target, "air.moved", LANE_STATE, LANE_UINT, 1, 1);
    if (!moved)
        return;
    *(uint32_t *)moved->data = 1;
    make_state(target, plan_find_lane(target, "air.room"));
    if (air->layers)
        make_state(target, plan_find_lane(target, "air.corners"));
    for (int depth = 0; weights_at(target, depth); depth++)
        make_state(target, weights_at(target, depth));
}

static void add_room(plan *target, const air_settings *air) {
    const air_measure_params params = {grid_of(air), air->walls};
    const air_grid grid = params.grid;
    const uint32_t cells = (uint32_t)AIR_FIRST(grid) + air_dispatched_cells(grid);
    const lane *room = plan_find_lane(target, air->layers ? "air.flat_room" : "air.room");
    plan_add_dispatch(
        target,
        (dispatch_request){air_measure_stage(), cells, air->period, &params, {{"room", room}}});
    if (!air->layers)
        return;
    plan_add_dispatch(
        target, (dispatch_request){air_deepen_stage(), cells, air->period, .arguments = &params});
    /* No sample starts in a later cell. */
    const int sampled = air_cell_at(grid, grid.columns, grid.rows, grid.layers) + 1;
    plan_add_dispatch(target, (dispatch_request){air_classify_stage(), (uint32_t)sampled,
                                                 air->period, .arguments = &grid});
}

void air_add_wall_step(plan *target, const air_settings *air) {
    const air_grid fine = grid_of(air);
    add_room(target, air);
    air_grid grid = fine;
    for (int depth = 0; weights_at(target, depth); depth++) {
        plan_add_dispatch(target, (dispatch_request){air_reweigh_stage(),
                                                     air_dispatched_cells(grid),
                                                     air->period,
                                                     &(air_reweigh_params){fine, grid, 1 << depth},
                                                     {{"weights", weights_at(target, depth)}}});
        grid = air_deep_grid_of((grid.columns + 1) / 2, (grid.rows + 1) / 2, (grid.layers + 1) / 2);
    }
}

typedef struct {
    const ground_def *ground;
    air_obstacle *is_fixed;
    const void *context;
} first_walls;

static bool starts_solid(const void *context, double x, double y, double z) {
    const first_walls *walls = context;
    return ground_starts_solid(walls->ground, (double[]){x, y, z}) ||
           walls->is_fixed(walls->context, x, y, z);
}

/* The room is there from the start, for what the user places before the first substep. */
static void write_first_walls(const plan *target, const air_settings *air, first_walls walls) {
    float *room = plan_values(target, "air.room", 0);
    uint32_t *covered = plan_values(target, "air.covered", 0);
    const air_grid grid = grid_of(air);
    air_measure_room(room, air, walls.is_fixed, walls.context);
    for (uint32_t cell = 0; cell < (uint32_t)AIR_FIRST(grid) + air_dispatched_cells(grid); cell++)
        covered[cell] = room[cell] > 0 ? 0 : AIR_FIXED;
    air_measure_room(room, air, starts_solid, &walls);
}

void air_add_lanes_on_ground(plan *target, const air_settings *air, const ground_def *ground,
                             air_obstacle *is_fixed, const void *context) {
    const air_enclose_params params = {grid_of(air), setup_stored(air->cell),
                                       setup_stored(INSET * fmin(air->cell, ground->voxel))};
    const uint32_t cells = air_stored_cells(params.grid);
    air_add_lanes_with_moving_walls(target, air);
    ground_add_lanes(target, ground);
    if (!plan_add_lane(target, "air.covered", LANE_STATE, LANE_UINT, cells, 1))
        return;
    write_first_walls(target, air, (first_walls){ground, is_fixed, context});
    plan_add_dispatch(
        target, (dispatch_request){air_enclose_stage(), cells, air->period, .arguments = &params});
    plan_add_dispatch(target, (dispatch_request){air_seal_stage(),
                                                 (uint32_t)(air->columns * air->rows * air->layers),
                                                 air->period, .arguments = &params.grid});
    air_add_wall_step(target, air);
}
