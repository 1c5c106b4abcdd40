/* One explicit step of diffusion through the open faces, and decay toward the outside air. */
#include "ref/air/grid.h"

INLINE float inflow(float face_weight, float neighbour, float own) {
    return pick(face_weight > 0.0f, neighbour - own, 0.0f);
}

INLINE void diffuse(const air_diffuse_lanes *lane, const air_diffuse_params *args, int cell) {
    const air_grid grid = args->grid;
    const int below = cell - grid.pitch, above = cell + grid.pitch;
    const float *weights = lane->weights, *before = lane->before, own = before[cell];
    const float across = inflow(weight(weights, grid, AIR_LEFT, cell), before[cell - 1], own) +
                         inflow(weight(weights, grid, AIR_LEFT, cell + 1), before[cell + 1], own);
    const float upright = inflow(weight(weights, grid, AIR_BELOW, cell), before[below], own) +
                          inflow(weight(weights, grid, AIR_BELOW, above), before[above], own);
    const float value = (own + args->spread * (across + upright)) * args->keep;
    lane->after[cell] = canonical(only_in_air(weights, grid, cell, value));
}

REF_STAGE(air, diffuse, STENCIL_GRAIN) {
    SIMD
    for (int element = part.begin; element < part.end; element++)
        diffuse(lane, args, element + args->grid.pitch);
}
