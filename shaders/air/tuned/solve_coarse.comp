// The coarsest levels of a V-cycle in one work group: air.smooth, air.coarsen and air.correct, with
// all but the weights in shared memory. A level's cells lie there as in its lanes, after `start`.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/tuned_layout.h"

STAGE(air_tuned_params, AIR_SOLVE_COARSE)

#define PRESSURE 0
#define GUESS AIR_COARSE_CELLS
#define DEMAND (2 * AIR_COARSE_CELLS)
shared float fields[3 * AIR_COARSE_CELLS];

int depth; // of the level whose weights are loaded

float weight_at(int index) {
    if (depth < 2)
        return depth == 0 ? lane_weights0[index] : lane_weights1[index];
    if (depth < 4)
        return depth == 2 ? lane_weights2[index] : lane_weights3[index];
    return depth == 4 ? lane_weights4[index] : lane_weights5[index];
}

#define WEIGHTS(grid, plane, cell) weight_at((plane) * (grid).stride + (cell))
#include "air/tuned/shared_grid.glsl"
DEFINE_OUTFLOW(fields)

struct level {
    air_grid grid;
    int start;
};

int cells_with_ghosts(air_grid grid) {
    return DEEP ? grid.slab * (grid.layers + 2) : grid.pitch * (grid.rows + 2);
}

level coarser(level fine) {
    ivec3 size = (size_of(fine.grid) + 1) >> 1;
    int pitch = size.x + 2, slab = DEEP ? pitch * (size.y + 2) : 0;
    int stored = DEEP ? slab * (size.z + 3) : pitch * (size.y + 3);
    return level(air_grid(size.x, size.y, pitch, PLANE_STRIDE(stored), size.z, slab),
                 fine.start + cells_with_ghosts(fine.grid));
}

level level_at(int wanted) {
    level found = level(args.grid, 0);
    for (int i = 0; i < wanted; i++)
        found = coarser(found);
    return found;
}

#define FOR_CELLS(index, at) FOR_SHARE (index, volume_of(size_of(at.grid)))

ivec3 place_in(level at, int index) {
    return 1 + in_box(index, size_of(at.grid));
}

float residual(level at, int field, int cell) {
    return fields[DEMAND + at.start + cell] -
           outflow(at.grid, cell, field + at.start + cell, ivec3(1, at.grid.pitch, at.grid.slab));
}

// From the demand alone, as air.coarsen makes it. Each invocation reads only what it has stored.
void guess(level at) {
    FOR_CELLS (index, at) {
        int cell = cell_at(at.grid, place_in(at, index));
        fields[GUESS + at.start + cell] =
            canonical(args.first_relaxation * WEIGHTS(at.grid, AIR_INVERSE_SUM, cell) *
                      fields[DEMAND + at.start + cell]);
    }
    barrier();
}

void sweep(level at, bool second) {
    int from = second ? GUESS : PRESSURE, to = second ? PRESSURE : GUESS;
    FOR_CELLS (index, at) {
        int cell = cell_at(at.grid, place_in(at, index));
        float gain = (second ? args.second_relaxation : args.first_relaxation) *
                     WEIGHTS(at.grid, AIR_INVERSE_SUM, cell);
        fields[to + at.start + cell] =
            canonical(fields[from + at.start + cell] + gain * residual(at, from, cell));
    }
    barrier();
}

// Adds up pairs along y, then z, then x, as air.coarsen does.
float block_residual(level at, int first) {
    float column = 0.0, stack = 0.0, block = 0.0;
    for (int corner = 0; corner < 8; corner++) {
        ivec3 way = ivec3(corner >> 2, corner & 1, corner >> 1 & 1);
        if (way.z == 1 && !DEEP)
            continue;
        int cell = first + cell_at(at.grid, way);
        float own =
            WEIGHTS(at.grid, AIR_INVERSE_SUM, cell) > 0.0 ? residual(at, PRESSURE, cell) : 0.0;
        column = way.y == 0 ? own : column + own;
        if (way.y == 1)
            stack = way.z == 0 ? column : stack + column;
        if (way.y == 1 && way.z == AXES - 2)
            block = way.x == 0 ? stack : block + stack;
    }
    return block;
}

void coarsen(level fine, level coarse) {
    FOR_CELLS (index, coarse) {
        ivec3 at = place_in(coarse, index);
        fields[DEMAND + coarse.start + cell_at(coarse.grid, at)] =
            canonical(block_residual(fine, cell_at(fine.grid, 2 * at - 1)));
    }
}

void correct(level fine, level coarse) {
    FOR_CELLS (index, fine) {
        ivec3 at = place_in(fine, index);
        int cell = cell_at(fine.grid, at), own = PRESSURE + fine.start + cell;
        float correction = fields[PRESSURE + coarse.start + cell_at(coarse.grid, (at + 1) >> 1)];
        fields[own] = canonical(
            WEIGHTS(fine.grid, AIR_INVERSE_SUM, cell) > 0.0 ? fields[own] + correction : 0.0);
    }
    barrier();
}

void main() {
    level top = level_at(0);
    FOR_SHARE (index, DEMAND)
        fields[index] = 0.0;
    FOR_CELLS (index, top) {
        int cell = cell_at(top.grid, place_in(top, index));
        fields[DEMAND + cell] = lane_demand[cell];
    }
    barrier();
    for (depth = 0; depth < args.levels; depth++) {
        level at = level_at(depth);
        guess(at);
        sweep(at, true);
        if (depth + 1 < args.levels)
            coarsen(at, coarser(at));
    }
    for (depth = args.levels - 1; depth >= 0; depth--) {
        level at = level_at(depth);
        if (depth + 1 < args.levels)
            correct(at, coarser(at));
        for (int pass = 0; pass < 2; pass++)
            sweep(at, pass == 1);
    }
    FOR_SHARE (cell, cells_with_ghosts(top.grid)) // air.foster may read a ghost's zero
        lane_pressure[cell] = fields[PRESSURE + cell];
}
