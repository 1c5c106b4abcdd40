/* Tells the air which cells are solid, and empties each cell whose soil has been worn away. Its
 * elements are the world's cells, without ghosts. */
#include "ref/lab/terrain.h"

INLINE bool is_solid(const float *distance, int node, int pitch) {
    return 0.25f * ((distance[node] + distance[node + 1]) +
                    (distance[node + pitch] + distance[node + pitch + 1])) <
           LAB_SOLID_MARGIN;
}

REF_STAGE(lab, enclose, STENCIL_GRAIN) {
    for (int element = work.begin; work.substep < *lane->stirred && element < work.end; element++) {
        const int x = element % args->grid.columns, y = element / args->grid.columns;
        const int cell = cell_from(args->grid, x, y),
                  node = node_at(args->grid, args->node_pitch, x, y);
        if (lane->softness[lane->kind[cell]] > 0.0f &&
            !is_solid(lane->soil, node, args->node_pitch)) {
            lane->kind[cell] = 0;
            atomic_add(lane->carved, 1u);
        }
        const uint solid = is_solid(lane->distance, node, args->node_pitch);
        if (solid != lane->air_solid[cell]) {
            lane->air_solid[cell] = solid;
            atomic_max(lane->air_moved, work.substep + 1);
        }
    }
}
