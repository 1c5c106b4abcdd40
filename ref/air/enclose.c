/* Voxelisation. When the ground has changed, covers each cell of a deep air that a solid voxel
 * reaches into, or that a fixed obstacle fills. Its elements are all the stored cells. */
#include "ref/air/grid.h"
#include "ref/common/atomics.h"
#include "ref/common/ground.h"
#include "systems/air/walls_layout.h"

INLINE bool meets_ground(const air_enclose_lanes *lane, const air_enclose_params *args,
                         const int at[3]) {
    int low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] =
            voxel_along(lane->ground_frame, axis, (float)(at[axis] - 1) * args->cell + args->inset);
        high[axis] =
            voxel_along(lane->ground_frame, axis, (float)at[axis] * args->cell - args->inset);
    }
    uint solid = 0;
    for (int y = low[1]; y <= high[1]; y++)
        for (int z = low[2]; z <= high[2]; z++)
            solid |= ground_row(lane->ground_frame, lane->ground_solid, low[0], y, z,
                                high[0] + 1 - low[0]);
    return solid != 0;
}

REF_STAGE(air, enclose, SAMPLING_GRAIN) {
    const air_grid grid = args->grid;
    for (int cell = work.begin; *lane->ground_seen != *lane->ground_version && cell < work.end;
         cell++) {
        const int at[3] = {cell % grid.pitch, cell % grid.slab / grid.pitch, cell / grid.slab};
        const uint fixed = lane->covered[cell] & AIR_FIXED;
        const uint covered = fixed | (meets_ground(lane, args, at) ? AIR_ON_GROUND : 0);
        if (covered != lane->covered[cell]) {
            lane->covered[cell] = covered;
            atomic_max(lane->moved, work.substep + 1);
        }
    }
}
