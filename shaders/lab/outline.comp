// A fill, second half.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/terrain_layout.h"

STAGE(lab_paint_params, LAB_OUTLINE)

#include "lab/terrain.glsl"

float outlined(int x, int y, bool of_soil, float before) {
    bool touches = x >= args.left && x <= args.right && y >= args.bottom && y <= args.top;
    float to_solid = LAB_PAINT_CLEAR, to_other = LAB_SOIL_DEPTH;
    for (int row = y - LAB_PAINT_REACH; row < y + LAB_PAINT_REACH; row++)
        for (int column = x - LAB_PAINT_REACH; column < x + LAB_PAINT_REACH; column++) {
            if (!touches && (column < args.left || column >= args.right || row < args.bottom ||
                             row >= args.top))
                continue;
            int gaps = int(column < x - 1 || column > x) + int(row < y - 1 || row > y);
            float distance = gaps == 2 ? LAB_DIAGONAL : float(gaps);
            int kind = lane_kind[cell_from(column, row)];
            if (kind != 0 && (lane_softness[kind] > 0.0) == of_soil)
                to_solid = lesser(to_solid, distance);
            else
                to_other = lesser(to_other, distance);
        }
    if (touches)
        return to_solid > 0.0 ? to_solid : canonical(-to_other);
    return clamped(before, -to_other, to_solid);
}

void main() {
    int element = this_element(), width = args.right - args.left + 1 + 2 * LAB_PAINT_REACH;
    int x = args.left - LAB_PAINT_REACH + element % width,
        y = args.bottom - LAB_PAINT_REACH + element / width;
    if (element == 0)
        atomicMax(lane_stirred[0], substep + LAB_AIR_PERIOD);
    if (element >= element_count || x < 0 || y < 0 || x > args.grid.columns || y > args.grid.rows)
        return;
    int node = node_at(x, y);
    lane_soil[node] = outlined(x, y, true, lane_soil[node]);
    lane_rock[node] = outlined(x, y, false, lane_rock[node]);
}
