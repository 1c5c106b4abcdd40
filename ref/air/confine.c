/* Replaces each cell's curl with the speed that it gains from vorticity confinement (Fedkiw, Stam
 * and Jensen, "Visual Simulation of Smoke", 2001). */
#include "ref/air/grid.h"

INLINE void confine(const air_confine_lanes *lane, const air_confine_params *args, int cell,
                    bool deep) {
    const air_grid grid = args->grid;
    const float *spin = lane->spin;
    const vec3 slope = {spin[cell + 1] - spin[cell - 1],
                        spin[cell + grid.pitch] - spin[cell - grid.pitch],
                        deep ? spin[cell + grid.slab] - spin[cell - grid.slab] : 0.0f};
    const vec3 toward =
        scaled3(slope, args->strength * reciprocal_root(dot3(slope, slope) + AIR_LEAST_SLOPE));
    const vec3 stored = load3(lane->curl, grid.stride, cell, deep),
               turn = {stored.y, stored.z, stored.x};
    store3(lane->curl, grid.stride, cell,
           (vec3){toward.y * turn.z - toward.z * turn.y, toward.z * turn.x - toward.x * turn.z,
                  toward.x * turn.y - toward.y * turn.x},
           deep);
}

GRID_STAGE(air, confine, STENCIL_GRAIN) {
    SIMD
    for (int element = work.begin; element < work.end; element++)
        confine(lane, args, element + AIR_FIRST(args->grid), deep);
}
