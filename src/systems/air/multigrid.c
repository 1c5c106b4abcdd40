#include "systems/air/multigrid.h"

#include "systems/air/aggregation.h"

#include <math.h>

enum { MAX_LEVELS = 16, COARSEST_SIDE = 2 };

/* A pair of Jacobi sweeps with these Chebyshev weights damps rough errors to 0.22 (0.34 in 3D),
 * about as one red-black sweep does, and each is a plain unit-stride pass. */
static float relaxation(air_grid grid, bool second) {
    static const float flat[2] = {0.5617f, 1.3895f}, deep[2] = {0.5695f, 1.7319f};
    return grid.slab ? deep[second] : flat[second];
}

typedef struct {
    air_grid grid;
    const lane *weights, *demand, *pressure, *guess;
    const lane *strays, *homes, *members; /* NULL without strays */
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

static const lane *lane_at_depth(const plan *source, const char *role, int depth) {
    char name[LANE_NAME_SIZE];
    air_name_lane(name, role, depth);
    return plan_find_lane(source, name);
}

const lane *air_add_scratch(plan *target, const char *name, air_grid grid, uint32_t planes) {
    lane *added =
        plan_add_lane(target, name, LANE_TRANSIENT, LANE_FLOAT, air_stored_cells(grid), planes);
    if (added) {
        added->border[0] = (uint32_t)AIR_FIRST(grid);
        added->border[1] = added->count - added->border[0] - air_dispatched_cells(grid);
    }
    return added;
}

/* Finds one of a level's lanes, adding it if it is not there yet. */
static const lane *level_lane(plan *target, const char *role, int depth, air_grid grid,
                              uint32_t planes) {
    char name[LANE_NAME_SIZE];
    air_name_lane(name, role, depth);
    const lane *found = plan_find_lane(target, name);
    if (found)
        return found;
    return planes > 1 ? plan_add_lane(target, name, LANE_CONSTANT, LANE_FLOAT,
                                      air_stored_cells(grid), planes)
                      : air_add_scratch(target, name, grid, 1);
}

static int find_levels(plan *target, const air_settings *air, level levels[MAX_LEVELS]) {
    const int count = list_grids(air, levels);
    for (int depth = 0; depth < count; depth++) {
        level *at = &levels[depth];
        at->weights = level_lane(target, "weights", depth, at->grid, air_axes(at->grid) + 1);
        at->demand = level_lane(target, "demand", depth, at->grid, 1);
        at->pressure = level_lane(target, "pressure", depth, at->grid, 1);
        at->guess = level_lane(target, "guess", depth, at->grid, 1);
        at->strays = lane_at_depth(target, "strays", depth);
        at->homes = lane_at_depth(target, "homes", depth);
        at->members = lane_at_depth(target, "members", depth);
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
 * too little, while a soft one would overshoot behind a narrow gap. With no `room`, all
 * faces are open. */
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
        if (!room || (room[cell] > 0 && room[cell - AIR_STEP(fine, axis)] > 0))
            return (float)(2.0 * area / (before + after));
    }
    return 0;
}

/* With no `room`, the lane holds the sums of the finer level's weights. In open air a face has half
 * of its sum, but a gap narrower than the face keeps all of it, as it is no longer than before. */
static void fill_weights(const level *at, air_grid fine, const float *room, int scale) {
    const air_grid grid = at->grid;
    const int axes = (int)air_axes(grid), end = AIR_FIRST(grid) + (int)air_dispatched_cells(grid);
    float *weights = at->weights->data;
    for (int cell = AIR_FIRST(grid); cell < end; cell++)
        for (int axis = 0; axis < axes; axis++) {
            float *face = &weights[AIR_FACE(axis) * grid.stride + cell];
            const float whole = face_weight(fine, room, scale, axis, air_place_of(grid, cell).at);
            *face = room || whole == 0 ? whole : fminf(fmaxf(whole, *face / 2), *face);
        }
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
    for (int depth = 0; depth < count && !target->trouble.code; depth++) {
        const level *at = &levels[depth];
        const bool summed = air->thin_walls && depth > 0;
        if (summed)
            air_aggregate_cells(target, depth - 1, at[-1].grid, at[-1].weights->data, at->grid,
                                at->weights->data);
        fill_weights(at, levels[0].grid, summed ? NULL : room, 1 << depth);
    }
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

static void add_coarsening(plan *target, const level *at, uint32_t period) {
    const level *coarse = at + 1;
    const air_solve_params params = {at->grid, coarse->grid, relaxation(at->grid, false)};
    dispatch_request request = {air_coarsen_stage(),
                                air_dispatched_cells(coarse->grid),
                                period,
                                &params,
                                {{"weights", at->weights},
                                 {"demand", at->demand},
                                 {"pressure", at->pressure},
                                 {"coarse_weights", coarse->weights},
                                 {"coarse_demand", coarse->demand},
                                 {"coarse_guess", coarse->guess}}};
    plan_add_dispatch(target, request);
    if (!at->homes)
        return;
    request.stage = air_regroup_stage();
    request.count = at->homes->count / WORDS_OF(air_aggregate);
    request.bind[6].slot = "homes";
    request.bind[6].lane = at->homes;
    request.bind[7].slot = "members";
    request.bind[7].lane = at->members;
    plan_add_dispatch(target, request);
}

static void add_correction(plan *target, const level *at, uint32_t period) {
    const level *coarse = at + 1;
    const air_solve_params params = {at->grid, .coarse = coarse->grid};
    plan_add_dispatch(target, (dispatch_request){air_correct_stage(),
                                                 air_dispatched_cells(at->grid),
                                                 period,
                                                 &params,
                                                 {{"weights", at->weights},
                                                  {"coarse_pressure", coarse->pressure},
                                                  {"pressure", at->pressure}}});
    if (at->strays)
        plan_add_dispatch(target, (dispatch_request){air_foster_stage(),
                                                     at->strays->count / WORDS_OF(air_moved_cell),
                                                     period,
                                                     &params,
                                                     {{"strays", at->strays},
                                                      {"coarse_pressure", coarse->pressure},
                                                      {"pressure", at->pressure}}});
}

/* Improves a level's smoothed pressure from the levels below it, and smooths it again. */
static void add_cycle(plan *target, const level *at, int levels_below, uint32_t period) {
    if (levels_below > 0) {
        add_coarsening(target, at, period);
        add_sweep(target, at + 1, period, true);
        add_cycle(target, at + 1, levels_below - 1, period);
        add_correction(target, at, period);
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
    for (int cycle = 0; cycle < air->cycles; cycle++)
        add_cycle(target, levels, count - 1, air->period);
}
