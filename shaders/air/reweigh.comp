// Rebuilds one multigrid level's weights.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/walls_layout.h"

STAGE(air_reweigh_params, AIR_REWEIGH)

// Fine cells that a coarse cell spans on one axis: fewer in the last, none in a ghost.
int span(int index, int fine_cells) {
    return index < 1 ? 0 : min(max(fine_cells - (index - 1) * args.scale, 0), args.scale);
}

// Of the lower face along an axis of the cell that is `along` it and `beside` it.
float face_weight(int axis, int along, int beside) {
    air_grid fine = args.fine;
    int step = AIR_STEP(fine, axis), aside = AIR_STEP(fine, 1 - axis);
    int cells = axis == 0 ? fine.columns : fine.rows;
    int length = span(beside, axis == 0 ? fine.rows : fine.columns);
    int before = span(along - 1, cells), after = span(along, cells);
    int line = after != 0 ? (along - 1) * args.scale + 1 : cells + 1;
    for (int i = 0; i < length && before + after > 0; i++) {
        int cell = line * step + ((beside - 1) * args.scale + 1 + i) * aside;
        if (lane_room[cell] > 0.0 && lane_room[cell - step] > 0.0)
            return float(2 * length) * reciprocal(float(before + after));
    }
    return 0.0;
}

void main() {
    if (this_element() >= element_count || lane_moved[0] != substep + 1)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + grid.pitch, x = cell % grid.pitch, y = cell / grid.pitch;
    float left = face_weight(0, x, y), below = face_weight(1, y, x);
    float sum = (left + face_weight(0, x + 1, y)) + (below + face_weight(1, y + 1, x));
    bool is_air = sum > 0.0 && x >= 1 && x <= grid.columns && y <= grid.rows;
    lane_weights[AIR_LEFT * grid.stride + cell] = left;
    lane_weights[AIR_BELOW * grid.stride + cell] = below;
    lane_weights[AIR_INVERSE_SUM * grid.stride + cell] = is_air ? reciprocal(sum) : 0.0;
}
