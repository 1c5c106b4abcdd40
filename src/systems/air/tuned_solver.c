/* A level's correction and its two sweeps become one dispatch over tiles, and the coarsest levels
 * one work group. A tile reads its neighbours' cells, so it cannot work in place: a level's
 * pressure passes back and forth between its two lanes. */
#include "systems/air/tuned.h"

#include <string.h>

enum { MOST_LEVELS = 16 };

/* A level's dispatches in the plain solver's first V-cycle. */
typedef struct {
    const dispatch *first_sweep, *second_sweep;
    const dispatch *coarsen, *regroup, *correct, *foster; /* NULL where it has none */
} level;

typedef struct {
    tuned_form *target;
    level levels[MOST_LEVELS];
    int count;
    int coarse; /* the first level of those that one work group solves, or `count` */
    const lane *unused[AIR_COARSE_LEVELS]; /* no lane may fill two slots */
} solver;

static const dispatch *take(dispatch_run *rest, const stage *wanted) {
    if (!run_has(*rest, 0, wanted))
        return NULL;
    rest->length--;
    return rest->first++;
}

static bool take_cycle(dispatch_run *rest, solver *found, int depth) {
    level at = {.coarsen = take(rest, air_coarsen_stage())};
    if (at.coarsen) {
        at.regroup = take(rest, air_regroup_stage());
        if (depth + 1 == MOST_LEVELS || !take(rest, air_smooth_stage()) ||
            !take_cycle(rest, found, depth + 1))
            return false;
        at.correct = take(rest, air_correct_stage());
        at.foster = take(rest, air_foster_stage());
    } else {
        found->count = depth + 1;
    }
    at.first_sweep = take(rest, air_smooth_stage());
    at.second_sweep = take(rest, air_smooth_stage());
    found->levels[depth] = at;
    return at.second_sweep && !at.coarsen == !at.correct;
}

static air_solve_params params_of(const dispatch *call) {
    air_solve_params params;
    memcpy(&params, call->arguments, sizeof params);
    return params;
}

static const lane *lane_of(const solver *self, int depth, const char *slot) {
    return run_lane(self->target, (dispatch_run){self->levels[depth].first_sweep, 1}, slot);
}

static int first_coarse_level(const solver *self) {
    int depth = self->count, cells = 0;
    for (; depth > 1 && self->count - depth < AIR_COARSE_LEVELS; depth--) {
        const level *finer = &self->levels[depth - 1];
        const air_grid grid = params_of(finer->first_sweep).grid;
        cells += grid.slab ? grid.slab * (grid.layers + 2) : grid.pitch * (grid.rows + 2);
        if (cells > AIR_COARSE_CELLS || finer->regroup || finer->foster)
            break;
    }
    return depth;
}

/* Adds a plain dispatch again, with other lanes in one slot or two. */
static void add_rebound(const solver *self, const dispatch *call, const char *slot,
                        const lane *bound, const char *other_slot, const lane *other) {
    if (call)
        form_add_dispatch(self->target, (dispatch_run){call, 1}, ALWAYS,
                          (dispatch_request){call->stage,
                                             call->count,
                                             1,
                                             call->arguments,
                                             {{slot, bound}, {other_slot, other}}});
}

static air_tuned_params tuned_params(const solver *self, int depth) {
    const level *at = &self->levels[depth];
    return (air_tuned_params){.grid = params_of(at->first_sweep).grid,
                              .first_relaxation = params_of(at->first_sweep).relaxation,
                              .second_relaxation = params_of(at->second_sweep).relaxation,
                              .levels = self->count - depth};
}

static void add_coarse_levels(const solver *self) {
    const air_tuned_params params = tuned_params(self, self->coarse);
    dispatch_request request = {air_solve_coarse_stage(), GROUP_SIZE, .arguments = &params};
    for (int i = 0; i < AIR_COARSE_LEVELS; i++) {
        request.bind[i].slot = request.stage->slots[i].name;
        request.bind[i].lane =
            i < params.levels ? lane_of(self, self->coarse + i, "weights") : self->unused[i];
    }
    form_add_dispatch(self->target, (dispatch_run){self->levels[self->coarse].first_sweep, 1},
                      ALWAYS, request);
}

static uint32_t tile_count(air_grid grid) {
    const int cells[3] = {grid.columns, grid.rows, grid.slab ? grid.layers : 1};
    int tiles = 1;
    for (int axis = 0; axis < 3; axis++)
        tiles *= (cells[axis] - 1) / AIR_TILE_SIDE(grid.slab, axis) + 1;
    return (uint32_t)tiles;
}

static void add_cycle(const solver *self, int depth, const lane *from, const lane *to);

/* Solves a level whose demand and first guess have been made. Returns its pressure's lane. */
static const lane *add_level(const solver *self, int depth) {
    const lane *pressure = lane_of(self, depth, "pressure"),
               *guess = lane_of(self, depth, "smoothed");
    if (depth == self->coarse) {
        add_coarse_levels(self);
        return pressure;
    }
    form_keep_dispatch(self->target, ALWAYS, self->levels[depth].second_sweep);
    add_cycle(self, depth, pressure, guess);
    return guess;
}

static void add_cycle(const solver *self, int depth, const lane *from, const lane *to) {
    const level *at = &self->levels[depth];
    air_tuned_params params = tuned_params(self, depth);
    const lane *correction = self->unused[0];
    if (at->coarsen) {
        add_rebound(self, at->coarsen, "pressure", from, NULL, NULL);
        add_rebound(self, at->regroup, "pressure", from, NULL, NULL);
        correction = add_level(self, depth + 1);
    }
    if (at->foster) {
        add_rebound(self, at->correct, "pressure", from, "coarse_pressure", correction);
        add_rebound(self, at->foster, "pressure", from, "coarse_pressure", correction);
    } else if (at->correct) {
        params.coarse = params_of(at->correct).coarse;
    }
    form_add_dispatch(self->target, (dispatch_run){at->first_sweep, 1}, ALWAYS,
                      (dispatch_request){
                          air_smooth_tiles_stage(),
                          tile_count(params.grid) * GROUP_SIZE,
                          1,
                          &params,
                          {{"pressure", from}, {"smoothed", to}, {"coarse_pressure", correction}}});
}

size_t air_tile_solver(tuned_form *target, dispatch_run rest) {
    const dispatch *divergence = take(&rest, air_divergence_stage()),
                   *sweep = divergence ? take(&rest, air_smooth_stage()) : NULL;
    solver self = {.target = target};
    int cycles = 0;
    for (; sweep && (run_has(rest, 0, air_coarsen_stage()) || run_has(rest, 0, air_smooth_stage()));
         cycles++)
        if (!take_cycle(&rest, &self, 0))
            return 0;
    if (!cycles)
        return 0;
    self.coarse = first_coarse_level(&self);
    for (int i = 0; i < AIR_COARSE_LEVELS; i++)
        self.unused[i] = form_add_lane(target, LANE_FLOAT, 1);
    /* So that the last cycle ends in the pressure's own lane. */
    const lane *const lanes[2] = {lane_of(&self, 0, "pressure"), lane_of(&self, 0, "smoothed")};
    const lane *start = lanes[cycles % 2], *guess = lanes[1 - cycles % 2];
    add_rebound(&self, divergence, "guess", guess, NULL, NULL);
    add_rebound(&self, sweep, "pressure", guess, "smoothed", start);
    for (int left = cycles; left > 0; left--)
        add_cycle(&self, 0, lanes[left % 2], lanes[1 - left % 2]);
    return (size_t)(rest.first - divergence);
}
