// Rebuilds one multigrid level's weights.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/walls_layout.h"

STAGE(air_reweigh_params, AIR_REWEIGH)

#include "air/grid.glsl"

// Fine cells that a coarse cell spans on one axis: fewer in the last, none in a ghost.
int span(int index, int fine_cells) {
    return index < 1 ? 0 : min(max(fine_cells - (index - 1) * args.scale, 0), args.scale);
}

// Of the lower face along an axis of the cell at `at`, or of the next one along that axis.
float face_weight(ivec3 at, int axis, int further) {
    air_grid fine = args.fine;
    ivec3 cells = ivec3(fine.columns, fine.rows, DEEP ? fine.layers : 1);
    int side = (axis + 1) % 3, other = (axis + 2) % 3;
    int along = at[axis] + further, length = span(at[side], cells[side]);
    int area = length * span(at[other], cells[other]);
    int before = span(along - 1, cells[axis]), after = span(along, cells[axis]);
    int line = after != 0 ? (along - 1) * args.scale + 1 : cells[axis] + 1;
    for (int i = 0; i < area && before + after > 0; i++) {
        int cell = line * AIR_STEP(fine, axis) +
                   ((at[side] - 1) * args.scale + 1 + i % length) * AIR_STEP(fine, side) +
                   ((at[other] - 1) * args.scale + 1 + i / length) * AIR_STEP(fine, other);
        if (lane_room[cell] > 0.0 && lane_room[cell - AIR_STEP(fine, axis)] > 0.0)
            return float(2 * area) * reciprocal(float(before + after));
    }
    return 0.0;
}

void main() {
    if (this_element() >= element_count || lane_moved[0] != substep + 1)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    ivec3 at = place_of(grid, cell);
    float sum = 0.0;
    for (int axis = 0; axis < AXES; axis++) {
        float lower = face_weight(at, axis, 0);
        lane_weights[AIR_FACE(axis) * grid.stride + cell] = lower;
        sum = sum + (lower + face_weight(at, axis, 1));
    }
    bool is_air = sum > 0.0 && at.x >= 1 && at.x <= grid.columns && at.y >= 1 &&
                  at.y <= grid.rows && (!DEEP || at.z <= grid.layers);
    lane_weights[AIR_INVERSE_SUM * grid.stride + cell] = is_air ? reciprocal(sum) : 0.0;
}
