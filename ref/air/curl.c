/* The velocity's curl at each cell's centre, and its size. */
#include "ref/air/grid.h"

/* Four times the change in one component from cell to cell along another axis. */
INLINE float shear(const float *velocity, air_grid grid, int component, int axis, int cell) {
    const float *values = velocity + component * grid.stride;
    const int own = AIR_STEP(grid, component), step = AIR_STEP(grid, axis);
    return (values[cell + step] + values[cell + step + own]) -
           (values[cell - step] + values[cell - step + own]);
}

INLINE float turning(const air_curl_lanes *lane, air_grid grid, int from, int to, int cell) {
    return canonical(only_in_air(lane->weights, grid, cell,
                                 0.25f * (shear(lane->velocity, grid, to, from, cell) -
                                          shear(lane->velocity, grid, from, to, cell))));
}

INLINE void curl(const air_curl_lanes *lane, const air_confine_params *args, int cell, bool deep) {
    const air_grid grid = args->grid;
    const vec3 turn = {turning(lane, grid, 0, 1, cell),
                       deep ? turning(lane, grid, 1, 2, cell) : 0.0f,
                       deep ? turning(lane, grid, 2, 0, cell) : 0.0f};
    store3(lane->curl, grid.stride, cell, turn, deep);
    lane->spin[cell] = root(dot3(turn, turn));
}

GRID_STAGE(air, curl, STENCIL_GRAIN) {
    SIMD
    for (int element = work.begin; element < work.end; element++)
        curl(lane, args, element + AIR_FIRST(args->grid), deep);
}
