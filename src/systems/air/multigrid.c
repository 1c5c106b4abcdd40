#include "systems/air/multigrid.h"

#include <math.h>
#include <stdio.h>

enum { MAX_LEVELS = 16, COARSEST_SIDE = 2, CYCLES = 2 };

/* A pair of Jacobi sweeps with these Chebyshev weights damps rough errors to 0.22 (0.34 in 3D),
 * about as one red-black sweep does, and each is a plain unit-stride pass. */
static float relaxation(air_grid grid, bool second) {
    static const float flat[2] = {0.5617f, 1.3895f}, deep[2] = {0.5695f, 1.7319f};
    return grid.slab ? deep[second] : flat[second];
}

typedef struct {
    air_grid grid;
    const lane *weights, *demand, *pressure, *guess;
} level;

static bool is_coarsest(const air_settings *air, air_grid grid) {
    if (air->to_one_cell)
        return grid.columns == 1 && grid.rows == 1 && grid.layers <= 1;
    return grid.columns <= COARSEST_SIDE || grid.rows <= COARSEST_SIDE;
}

static int list_grids(const air_settings *air, level levels[MAX_LEVELS]) {
    air_grid grid = air_deep_grid_of(air->columns, air->rows, air->layers);
    for (int depth = 0;; depth++) {
        levels[depth].grid = grid;
        if (air->sweeps || is_coarsest(air, grid))
            return depth + 1;
        grid = air_deep_grid_of((grid.columns + 1) / 2, (grid.rows + 1) / 2, (grid.layers + 1) / 2);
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

static int find_levels(plan *target, const air_settings *air, level levels[MAX_LEVELS]) {
    const int count = list_grids(air, levels);
    for (int depth = 0; depth < count; depth++) {
        level *at = &levels[depth];
        at->weights = level_lane(target, "weights", depth, at->grid, air_axes(at->grid) + 1);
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

/* A face's weight is its area over the distance between the centres that it parts, or to the
 * outside. A coarse face is open if any fine face in it is: too stiff a coarse grid only corrects
 * too little, while a soft one would overshoot behind a narrow gap. */
static float face_weight(air_grid fine, const float *room, int scale, int axis, const int at[3]) {
    const int sizes[3] = {fine.columns, fine.rows, fine.slab ? fine.layers : 1};
    const int side = (axis + 1) % 3, other = (axis + 2) % 3;
    const int length = span(at[side], scale, sizes[side]),
              area = length * span(at[other], scale, sizes[other]);
    const int before = span(at[axis] - 1, scale, sizes[axis]),
              after = span(at[axis], scale, sizes[axis]);
    const int line = after ? (at[axis] - 1) * scale + 1 : sizes[axis] + 1;
    for (int i = 0; i < area && before + after > 0; i++) {
        const int cell = line * AIR_STEP(fine, axis) +
                         ((at[side] - 1) * scale + 1 + i % length) * AIR_STEP(fine, side) +
                         ((at[other] - 1) * scale + 1 + i / length) * AIR_STEP(fine, other);
        if (room[cell] > 0 && room[cell - AIR_STEP(fine, axis)] > 0)
            return (float)(2.0 * area / (before + after));
    }
    return 0;
}

static void fill_weights(const level *at, air_grid fine, const float *room, int scale) {
    const air_grid grid = at->grid;
    const int axes = (int)air_axes(grid), end = AIR_FIRST(grid) + (int)air_dispatched_cells(grid);
    float *weights = at->weights->data;
    for (int cell = AIR_FIRST(grid); cell < end; cell++)
        for (int axis = 0; axis < axes; axis++)
            weights[AIR_FACE(axis) * grid.stride + cell] =
                face_weight(fine, room, scale, axis, air_place_of(grid, cell).at);
    for (int cell = AIR_FIRST(grid); cell < end; cell++) {
        float sum = 0;
        for (int axis = 0; axis < axes; axis++) {
            const float *face = weights + AIR_FACE(axis) * grid.stride + cell;
            sum = sum + face[0] + face[AIR_STEP(grid, axis)];
        }
        if (sum > 0 && air_is_inside(grid, air_place_of(grid, cell)))
            weights[AIR_INVERSE_SUM * grid.stride + cell] = 1 / sum;
    }
}

void air_add_levels(plan *target, const air_settings *air, const float *room) {
    level levels[MAX_LEVELS];
    const int count = find_levels(target, air, levels);
    for (int depth = 0; depth < count && !target->trouble.code; depth++)
        fill_weights(&levels[depth], levels[0].grid, room, 1 << depth);
}

static void add_sweep(plan *target, const level *at, uint32_t period, bool second) {
    const air_solve_params params = {at->grid, .relaxation = relaxation(at->grid, second)};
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
        const air_solve_params params = {at->grid, coarse->grid, relaxation(at->grid, false)};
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

static void add_gauss_seidel(plan *target, const level *at, const air_settings *air) {
    const uint32_t count = air_dispatched_cells(at->grid);
    const air_solve_params from_zero = {at->grid, .relaxation = 0};
    plan_add_dispatch(
        target,
        (dispatch_request){
            air_divergence_stage(), count, air->period, &from_zero, {{"guess", at->pressure}}});
    for (int half = 0; half < 2 * air->sweeps; half++)
        plan_add_dispatch(target,
                          (dispatch_request){air_relax_stage(), count, air->period,
                                             .arguments = &(air_relax_params){at->grid, half % 2}});
}

void air_add_solve(plan *target, const air_settings *air) {
    level levels[MAX_LEVELS];
    const int count = find_levels(target, air, levels);
    if (air->sweeps) {
        add_gauss_seidel(target, levels, air);
        return;
    }
    const air_grid grid = levels[0].grid;
    const air_solve_params params = {grid, .relaxation = relaxation(grid, false)};
    plan_add_dispatch(target, (dispatch_request){air_divergence_stage(), air_dispatched_cells(grid),
                                                 air->period, .arguments = &params});
    add_sweep(target, levels, air->period, true);
    for (int cycle = 0; cycle < CYCLES + air->extra_cycles; cycle++)
        add_cycle(target, levels, count - 1, air->period);
}
