/* One explicit step of diffusion through the open faces, and decay toward the outside air. */
#include "ref/air/grid.h"

INLINE float inflow(const air_diffuse_lanes *lane, air_grid grid, int axis, int cell) {
    const int step = AIR_STEP(grid, axis);
    const float *before = lane->before, own = before[cell];
    return only_if_open(lane->weights, grid, axis, cell, before[cell - step] - own) +
           only_if_open(lane->weights, grid, axis, cell + step, before[cell + step] - own);
}

INLINE void diffuse(const air_diffuse_lanes *lane, const air_diffuse_params *args, int cell,
                    bool deep) {
    const air_grid grid = args->grid;
    const float flat = inflow(lane, grid, 0, cell) + inflow(lane, grid, 1, cell);
    const float total = deep ? flat + inflow(lane, grid, 2, cell) : flat;
    const float value = (lane->before[cell] + args->spread * total) * args->keep;
    lane->after[cell] = canonical(only_in_air(lane->weights, grid, cell, value));
}

GRID_STAGE(air, diffuse, STENCIL_GRAIN) {
    SIMD
    for (int element = work.begin; element < work.end; element++)
        diffuse(lane, args, element + AIR_FIRST(args->grid), deep);
}
