// Viscosity.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_rub_params, AIR_RUB)

#include "air/grid.glsl"

float pull(air_grid grid, int component, int axis, int cell, int way, float wall) {
    int plane = component * grid.stride, neighbour = cell + way * AIR_STEP(grid, axis);
    float own = lane_before[plane + cell];
    if (component == axis || IS_OPEN(lane_weights, grid, component, neighbour))
        return lane_before[plane + neighbour] - own;
    return lane_room[neighbour] > 0.0 ? 0.0 : doubled(wall - own);
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    bool under_lid = place_of(grid, cell).y == grid.rows;
    for (int component = 0; component < AXES; component++) {
        float lid = under_lid && component == 0 ? args.lid : 0.0;
        float total =
            (pull(grid, component, 0, cell, -1, 0.0) + pull(grid, component, 0, cell, 1, 0.0)) +
            (pull(grid, component, 1, cell, -1, 0.0) + pull(grid, component, 1, cell, 1, lid));
        if (DEEP)
            total = total + (pull(grid, component, 2, cell, -1, 0.0) +
                             pull(grid, component, 2, cell, 1, 0.0));
        int face = component * grid.stride + cell;
        lane_after[face] = IS_OPEN(lane_weights, grid, component, cell)
                               ? canonical(lane_before[face] + args.spread * total)
                               : 0.0;
    }
}
