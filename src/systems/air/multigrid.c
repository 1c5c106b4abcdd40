#include "systems/air/multigrid.h"

#include <math.h>
#include <stdio.h>

enum { MAX_LEVELS = 16, COARSEST_SIDE = 2, CYCLES = 2 };

/* A pair of Jacobi sweeps with these Chebyshev weights damps rough errors to 0.22, as one
 * red-black sweep does, and each is a plain unit-stride pass. */
#define FIRST_RELAXATION 0.5617f
#define SECOND_RELAXATION 1.3895f

typedef struct {
    air_grid grid;
    const lane *weights, *demand, *pressure, *guess;
} level;

static int list_grids(air_grid finest, level levels[MAX_LEVELS]) {
    int count = 0;
    for (air_grid grid = finest;; grid = air_grid_of((grid.columns + 1) / 2, (grid.rows + 1) / 2)) {
        levels[count++].grid = grid;
        if (grid.columns <= COARSEST_SIDE || grid.rows <= COARSEST_SIDE)
            return count;
    }
}

/* Finds one of a level's lanes, adding it if it is not there yet. */
static const lane *level_lane(plan *target, const char *role, int depth, air_grid grid,
                              uint32_t planes) {
    char name[LANE_NAME_SIZE];
    snprintf(name, sizeof name, "air.%s%.0d", role, depth); /* no digit at depth 0 */
    const lane *found = plan_find_lane(target, name);
    return found ? found
                 : plan_add_lane(target, name, planes > 1 ? LANE_CONSTANT : LANE_TRANSIENT,
                                 LANE_FLOAT, air_stored_cells(grid), planes);
}

static int find_levels(plan *target, air_grid finest, level levels[MAX_LEVELS]) {
    const int count = list_grids(finest, levels);
    for (int depth = 0; depth < count; depth++) {
        level *at = &levels[depth];
        at->weights = level_lane(target, "weights", depth, at->grid, 3);
        at->demand = level_lane(target, "demand", depth, at->grid, 1);
        at->pressure = level_lane(target, "pressure", depth, at->grid, 1);
        at->guess = level_lane(target, "guess", depth, at->grid, 1);
    }
    return count;
}

/* Fine cells that a coarse cell spans on one axis: fewer in the last, none in a ghost. */
static int span(int index, int scale, int fine_cells) {
    const int left = index < 1 ? 0 : fine_cells - (index - 1) * scale;
    return left < 0 ? 0 : left < scale ? left : scale;
}

/* A face's weight is its length over the distance between the centres that it parts, or to the
 * outside. A coarse face is open if any fine face in it is: too stiff a coarse grid only corrects
 * too little, while a soft one would overshoot behind a narrow gap. */
static float face_weight(air_grid fine, const float *room, int scale, int axis, const int at[2]) {
    const int sizes[2] = {fine.columns, fine.rows}, steps[2] = {1, fine.pitch}, side = 1 - axis;
    const int length = span(at[side], scale, sizes[side]);
    const int before = span(at[axis] - 1, scale, sizes[axis]),
              after = span(at[axis], scale, sizes[axis]);
    const int line = after ? (at[axis] - 1) * scale + 1 : sizes[axis] + 1;
    for (int i = 0; i < length && before + after > 0; i++) {
        const int cell = line * steps[axis] + ((at[side] - 1) * scale + 1 + i) * steps[side];
        if (room[cell] > 0 && room[cell - steps[axis]] > 0)
            return (float)(2.0 * length / (before + after));
    }
    return 0;
}

static void fill_weights(const level *at, air_grid fine, const float *room, int scale) {
    const air_grid grid = at->grid;
    float *left = lane_plane(at->weights, AIR_LEFT), *below = lane_plane(at->weights, AIR_BELOW);
    float *inverse_sum = lane_plane(at->weights, AIR_INVERSE_SUM);
    for (int y = 1; y <= grid.rows + 1; y++)
        for (int x = 1; x <= grid.columns + 1; x++) {
            left[y * grid.pitch + x] = face_weight(fine, room, scale, 0, (int[]){x, y});
            below[y * grid.pitch + x] = face_weight(fine, room, scale, 1, (int[]){x, y});
        }
    for (int y = 1; y <= grid.rows; y++)
        for (int cell = y * grid.pitch + 1; cell <= y * grid.pitch + grid.columns; cell++) {
            const float sum = left[cell] + left[cell + 1] + below[cell] + below[cell + grid.pitch];
            inverse_sum[cell] = sum > 0 ? 1 / sum : 0;
        }
}

void air_add_levels(plan *target, air_grid grid, const float *room) {
    level levels[MAX_LEVELS];
    const int count = find_levels(target, grid, levels);
    for (int depth = 0; depth < count && !target->trouble.code; depth++)
        fill_weights(&levels[depth], grid, room, 1 << depth);
}

static void add_sweep(plan *target, const level *at, uint32_t period, bool second) {
    const air_solve_params params = {at->grid,
                                     .relaxation = second ? SECOND_RELAXATION : FIRST_RELAXATION};
    plan_add_dispatch(target,
                      (dispatch_request){air_smooth_stage(),
                                         air_dispatched_cells(at->grid),
                                         period,
                                         &params,
                                         {{"weights", at->weights},
                                          {"demand", at->demand},
                                          {"pressure", second ? at->guess : at->pressure},
                                          {"smoothed", second ? at->pressure : at->guess}}});
}

/* Improves a level's smoothed pressure from the levels below it, and smooths it again. */
static void add_cycle(plan *target, const level *at, int levels_below, uint32_t period) {
    if (levels_below > 0) {
        const level *coarse = at + 1;
        const air_solve_params params = {at->grid, coarse->grid, FIRST_RELAXATION};
        plan_add_dispatch(target, (dispatch_request){air_coarsen_stage(),
                                                     air_dispatched_cells(coarse->grid),
                                                     period,
                                                     &params,
                                                     {{"weights", at->weights},
                                                      {"demand", at->demand},
                                                      {"pressure", at->pressure},
                                                      {"coarse_weights", coarse->weights},
                                                      {"coarse_demand", coarse->demand},
                                                      {"coarse_guess", coarse->guess}}});
        add_sweep(target, coarse, period, true);
        add_cycle(target, coarse, levels_below - 1, period);
        plan_add_dispatch(target, (dispatch_request){air_correct_stage(),
                                                     air_dispatched_cells(at->grid),
                                                     period,
                                                     &params,
                                                     {{"weights", at->weights},
                                                      {"coarse_pressure", coarse->pressure},
                                                      {"pressure", at->pressure}}});
    }
    add_sweep(target, at, period, false);
    add_sweep(target, at, period, true);
}

void air_add_solve(plan *target, air_grid grid, uint32_t period) {
    level levels[MAX_LEVELS];
    const int count = find_levels(target, grid, levels);
    const air_solve_params params = {grid, .relaxation = FIRST_RELAXATION};
    plan_add_dispatch(target, (dispatch_request){air_divergence_stage(), air_dispatched_cells(grid),
                                                 period, .arguments = &params});
    add_sweep(target, levels, period, true);
    for (int cycle = 0; cycle < CYCLES; cycle++)
        add_cycle(target, levels, count - 1, period);
}
