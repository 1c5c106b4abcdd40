// air.correct and two of air.smooth, a tile for each work group. Each pass is right one cell less
// far beyond the tile than the last. The pressure is 0 outside the grid, and is not stored there.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/tuned_layout.h"

STAGE(air_tuned_params, AIR_SMOOTH_TILES)

#define WEIGHTS(grid, plane, cell) WEIGHT(lane_weights, grid, plane, cell)
#include "air/tuned/shared_grid.glsl"

shared float copies[2 * AIR_TILE_CELLS]; // before the first sweep, and after it
DEFINE_OUTFLOW(copies)

bool is_inside(ivec3 at) {
    ivec3 size = size_of(args.grid);
    return at.x >= 1 && at.x <= size.x && at.y >= 1 && at.y <= size.y && at.z >= 1 &&
           at.z <= size.z;
}

float corrected(ivec3 at) {
    int cell = cell_at(args.grid, at);
    if (args.coarse.columns == 0)
        return lane_pressure[cell];
    float correction = lane_coarse_pressure[cell_at(args.coarse, (at + 1) >> 1)];
    return canonical(IS_AIR(cell) ? lane_pressure[cell] + correction : 0.0);
}

float swept(ivec3 at, int own, ivec3 steps, float relaxation) {
    int cell = cell_at(args.grid, at);
    float gain = relaxation * WEIGHTS(args.grid, AIR_INVERSE_SUM, cell);
    return canonical(copies[own] +
                     gain * (lane_demand[cell] - outflow(args.grid, cell, own, steps)));
}

void smooth_tile(bool deep) {
    ivec3 side = ivec3(AIR_TILE_SIDE(deep, 0), AIR_TILE_SIDE(deep, 1), AIR_TILE_SIDE(deep, 2));
    ivec3 ring = ivec3(1, 1, deep ? 1 : 0), box = side + 4 * ring;
    ivec3 steps = ivec3(1, box.x, box.x * box.y), tiles = (size_of(args.grid) - 1) / side + 1;
    ivec3 corner = 1 + in_box(this_element() / GROUP_SIZE, tiles) * side - 2 * ring;

    FOR_SHARE (own, volume_of(box)) {
        ivec3 at = corner + in_box(own, box);
        copies[own] = is_inside(at) ? corrected(at) : 0.0;
    }
    barrier();
    FOR_SHARE (index, volume_of(side + 2 * ring)) {
        ivec3 place = ring + in_box(index, side + 2 * ring), at = corner + place;
        int own = place.x + place.y * steps.y + place.z * steps.z;
        copies[AIR_TILE_CELLS + own] =
            is_inside(at) ? swept(at, own, steps, args.first_relaxation) : 0.0;
    }
    barrier();
    FOR_SHARE (index, volume_of(side)) {
        ivec3 place = 2 * ring + in_box(index, side), at = corner + place;
        int own = AIR_TILE_CELLS + place.x + place.y * steps.y + place.z * steps.z;
        if (is_inside(at))
            lane_smoothed[cell_at(args.grid, at)] = swept(at, own, steps, args.second_relaxation);
    }
}

void main() {
    if (DEEP) // with a constant, so that the divisions are by constants
        smooth_tile(true);
    else
        smooth_tile(false);
}
