/* Rebuilds one multigrid level's weights from the room, by the rule in src/systems/air/multigrid.c:
 * a face is open if any fine face in it is. */
#include "ref/air/grid.h"
#include "systems/air/walls_layout.h"

/* Fine cells that a coarse cell spans on one axis: fewer in the last, none in a ghost. */
INLINE int span(int index, int scale, int fine_cells) {
    const int left = index < 1 ? 0 : fine_cells - (index - 1) * scale;
    return left < 0 ? 0 : left < scale ? left : scale;
}

/* Of the lower face along an axis of the cell at `at`, or of the next one along that axis. */
INLINE float face_weight(const float *room, const air_reweigh_params *args, const int at[3],
                         int axis, int further) {
    const air_grid fine = args->fine;
    const int cells[3] = {fine.columns, fine.rows, fine.slab ? fine.layers : 1};
    const int scale = args->scale, side = (axis + 1) % 3, other = (axis + 2) % 3;
    const int along = at[axis] + further, length = span(at[side], scale, cells[side]);
    const int area = length * span(at[other], scale, cells[other]);
    const int before = span(along - 1, scale, cells[axis]), after = span(along, scale, cells[axis]);
    const int line = after != 0 ? (along - 1) * scale + 1 : cells[axis] + 1;
    for (int i = 0; i < area && before + after > 0; i++) {
        const int cell = line * AIR_STEP(fine, axis) +
                         ((at[side] - 1) * scale + 1 + i % length) * AIR_STEP(fine, side) +
                         ((at[other] - 1) * scale + 1 + i / length) * AIR_STEP(fine, other);
        if (room[cell] > 0.0f && room[cell - AIR_STEP(fine, axis)] > 0.0f)
            return (float)(2 * area) * reciprocal((float)(before + after));
    }
    return 0.0f;
}

GRID_STAGE(air, reweigh, SAMPLING_GRAIN) {
    const air_grid grid = args->grid;
    for (int element = work.begin; *lane->moved == work.substep + 1 && element < work.end;
         element++) {
        const int cell = element + AIR_FIRST(grid), in_layer = deep ? cell % grid.slab : cell;
        const int at[3] = {in_layer % grid.pitch, in_layer / grid.pitch,
                           deep ? cell / grid.slab : 1};
        float sum = 0.0f;
        for (int axis = 0; axis < (deep ? 3 : 2); axis++) {
            const float lower = face_weight(lane->room, args, at, axis, 0);
            lane->weights[AIR_FACE(axis) * grid.stride + cell] = lower;
            sum = sum + (lower + face_weight(lane->room, args, at, axis, 1));
        }
        const bool is_air = sum > 0.0f && at[0] >= 1 && at[0] <= grid.columns && at[1] >= 1 &&
                            at[1] <= grid.rows && (!deep || at[2] <= grid.layers);
        lane->weights[AIR_INVERSE_SUM * grid.stride + cell] = is_air ? reciprocal(sum) : 0.0f;
    }
}
