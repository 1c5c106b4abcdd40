/* Rebuilds one multigrid level's weights from the room, by the rule in src/systems/air/multigrid.c:
 * a face is open if any fine face in it is. */
#include "ref/air/grid.h"
#include "systems/air/walls_layout.h"

/* Fine cells that a coarse cell spans on one axis: fewer in the last, none in a ghost. */
INLINE int span(int index, int scale, int fine_cells) {
    const int left = index < 1 ? 0 : fine_cells - (index - 1) * scale;
    return left < 0 ? 0 : left < scale ? left : scale;
}

/* Of the lower face along an axis of the cell that is `along` it and `beside` it. */
INLINE float face_weight(const float *room, const air_reweigh_params *args, int axis, int along,
                         int beside) {
    const air_grid fine = args->fine;
    const int scale = args->scale, step = AIR_STEP(fine, axis), aside = AIR_STEP(fine, 1 - axis);
    const int cells = axis == 0 ? fine.columns : fine.rows;
    const int length = span(beside, scale, axis == 0 ? fine.rows : fine.columns);
    const int before = span(along - 1, scale, cells), after = span(along, scale, cells);
    const int line = after != 0 ? (along - 1) * scale + 1 : cells + 1;
    for (int i = 0; i < length && before + after > 0; i++) {
        const int cell = line * step + ((beside - 1) * scale + 1 + i) * aside;
        if (room[cell] > 0.0f && room[cell - step] > 0.0f)
            return (float)(2 * length) * reciprocal((float)(before + after));
    }
    return 0.0f;
}

REF_STAGE(air, reweigh, SAMPLING_GRAIN) {
    const air_grid grid = args->grid;
    for (int element = work.begin; *lane->moved == work.substep + 1 && element < work.end;
         element++) {
        const int cell = element + grid.pitch, x = cell % grid.pitch, y = cell / grid.pitch;
        const float left = face_weight(lane->room, args, 0, x, y),
                    below = face_weight(lane->room, args, 1, y, x);
        const float sum = (left + face_weight(lane->room, args, 0, x + 1, y)) +
                          (below + face_weight(lane->room, args, 1, y + 1, x));
        const bool is_air = sum > 0.0f && x >= 1 && x <= grid.columns && y <= grid.rows;
        lane->weights[AIR_LEFT * grid.stride + cell] = left;
        lane->weights[AIR_BELOW * grid.stride + cell] = below;
        lane->weights[AIR_INVERSE_SUM * grid.stride + cell] = is_air ? reciprocal(sum) : 0.0f;
    }
}
