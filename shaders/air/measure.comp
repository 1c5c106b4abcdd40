// Distance transform.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/walls_layout.h"

STAGE(air_measure_params, AIR_MEASURE)

int room_at(air_grid grid, int layer_start, int x, int y) {
    int room = AIR_WALL_SEARCH + 1;
    for (int row = max(y - AIR_WALL_SEARCH, 1); row <= min(y + AIR_WALL_SEARCH, grid.rows); row++)
        for (int column = max(x - AIR_WALL_SEARCH, 1);
             column <= min(x + AIR_WALL_SEARCH, grid.columns); column++)
            if (lane_solid[layer_start + row * grid.pitch + column] != 0)
                room = min(room, max(max(column - x, x - column), max(row - y, y - row)));
    return room;
}

void main() {
    int cell = this_element();
    if (cell >= element_count || lane_moved[0] != substep + 1)
        return;
    air_grid grid = args.grid;
    int in_layer = grid.slab != 0 ? cell % grid.slab : cell;
    int x = in_layer % grid.pitch, y = in_layer / grid.pitch;
    uint passed = (x < 1              ? 1u
                   : x > grid.columns ? 2u
                                      : 0u) |
                  (y < 1           ? 4u
                   : y > grid.rows ? 8u
                                   : 0u);
    // A ghost is as solid as the cell next to it, so that a wall can reach the edge.
    int room =
        room_at(grid, cell - in_layer, min(max(x, 1), grid.columns), min(max(y, 1), grid.rows));
    lane_room[cell] = (passed & args.closed) != 0 ? 0.0 : float(room);
}
