// Voxelisation.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/walls_layout.h"

STAGE(air_enclose_params, AIR_ENCLOSE)

#include "air/grid.glsl"
#include "common/ground.glsl"

bool meets_ground(ivec3 at) {
    ivec3 low = ivec3(0), high = ivec3(0);
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = voxel_along(axis, float(at[axis] - 1) * args.cell + args.inset);
        high[axis] = voxel_along(axis, float(at[axis]) * args.cell - args.inset);
    }
    uint solid = 0u;
    for (int y = low.y; y <= high.y; y++)
        for (int z = low.z; z <= high.z; z++)
            solid |= ground_row(low.x, y, z, high.x + 1 - low.x);
    return solid != 0u;
}

void main() {
    int cell = this_element();
    if (cell >= element_count || lane_ground_seen[0] == lane_ground_version[0])
        return;
    uint covered = (lane_covered[cell] & AIR_FIXED) |
                   (meets_ground(place_of(args.grid, cell)) ? AIR_ON_GROUND : 0u);
    if (covered != lane_covered[cell]) {
        lane_covered[cell] = covered;
        atomicMax(lane_moved[0], substep + 1u);
    }
}
