/* Viscosity. One explicit step of viscosity. The air sticks to walls, and slips along open faces.
 */
#include "ref/air/grid.h"

/* What a face takes from the place of its neighbour, where a wall would move at `wall`. */
INLINE float pull(const air_rub_lanes *lane, air_grid grid, int component, int axis, int cell,
                  int way, float wall) {
    const float *values = lane->before + component * grid.stride;
    const int neighbour = cell + way * AIR_STEP(grid, axis);
    const float slip = wall - values[cell];
    /* A wall alongside is half a cell away; a wall ahead is a whole one. */
    const float from_wall = pick(lane->room[neighbour] > 0.0f, 0.0f, slip + slip);
    const float difference = values[neighbour] - values[cell];
    return component == axis
               ? difference
               : pick(weight(lane->weights, grid, AIR_FACE(component), neighbour) > 0.0f,
                      difference, from_wall);
}

INLINE void rub(const air_rub_lanes *lane, const air_rub_params *args, int component, int cell,
                float lid, bool deep) {
    const air_grid grid = args->grid;
    float total = (pull(lane, grid, component, 0, cell, -1, 0.0f) +
                   pull(lane, grid, component, 0, cell, 1, 0.0f)) +
                  (pull(lane, grid, component, 1, cell, -1, 0.0f) +
                   pull(lane, grid, component, 1, cell, 1, lid));
    if (deep)
        total = total + (pull(lane, grid, component, 2, cell, -1, 0.0f) +
                         pull(lane, grid, component, 2, cell, 1, 0.0f));
    const int face = component * grid.stride + cell;
    lane->after[face] = canonical(only_if_open(lane->weights, grid, component, cell,
                                               lane->before[face] + args->spread * total));
}

GRID_STAGE(air, rub, STENCIL_GRAIN) {
    FOR_EACH_ROW (row, args->grid, work) {
        const int first = cell_at(args->grid, 0, row.y, row.z), begin = first + row.begin,
                  end = first + row.end;
        const float lid = row.y == args->grid.rows ? args->lid : 0.0f;
        SIMD
        for (int cell = begin; cell < end; cell++) {
            rub(lane, args, 0, cell, lid, deep);
            rub(lane, args, 1, cell, 0.0f, deep);
            if (deep)
                rub(lane, args, 2, cell, 0.0f, deep);
        }
    }
}
