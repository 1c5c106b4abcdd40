/* A fill, second half. A node that touches the box takes its distances from the cells around it.
 * One within LAB_PAINT_REACH of it keeps its own, unless a cell of the box is nearer. */
#include "ref/lab/terrain.h"

INLINE float outlined(const lab_outline_lanes *lane, const lab_paint_params *args, int x, int y,
                      bool of_soil, float before) {
    const bool touches = x >= args->left && x <= args->right && y >= args->bottom && y <= args->top;
    float to_solid = LAB_PAINT_CLEAR, to_other = LAB_SOIL_DEPTH;
    for (int row = y - LAB_PAINT_REACH; row < y + LAB_PAINT_REACH; row++)
        for (int column = x - LAB_PAINT_REACH; column < x + LAB_PAINT_REACH; column++) {
            if (!touches && (column < args->left || column >= args->right || row < args->bottom ||
                             row >= args->top))
                continue;
            const int gaps = (column < x - 1 || column > x) + (row < y - 1 || row > y);
            const float distance = gaps == 2 ? LAB_DIAGONAL : (float)gaps;
            const int kind = lane->kind[cell_from(args->grid, column, row)];
            if (kind != 0 && (lane->softness[kind] > 0.0f) == of_soil)
                to_solid = lesser(to_solid, distance);
            else
                to_other = lesser(to_other, distance);
        }
    if (touches)
        return to_solid > 0.0f ? to_solid : canonical(-to_other);
    return clamped(before, -to_other, to_solid);
}

REF_STAGE(lab, outline, SAMPLING_GRAIN) {
    const int width = args->right - args->left + 1 + 2 * LAB_PAINT_REACH;
    for (int element = work.begin; element < work.end; element++) {
        const int x = args->left - LAB_PAINT_REACH + element % width,
                  y = args->bottom - LAB_PAINT_REACH + element / width;
        if (element == 0)
            atomic_max(lane->stirred, work.substep + LAB_AIR_PERIOD);
        if (x < 0 || y < 0 || x > args->grid.columns || y > args->grid.rows)
            continue;
        const int node = node_at(args->grid, args->node_pitch, x, y);
        lane->soil[node] = outlined(lane, args, x, y, true, lane->soil[node]);
        lane->rock[node] = outlined(lane, args, x, y, false, lane->rock[node]);
    }
}
