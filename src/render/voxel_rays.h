/* Where a ray meets a world of blocks. Places and distances are in voxels. */
#ifndef RENDER_VOXEL_RAYS_H
#define RENDER_VOXEL_RAYS_H

#include "formats/grid.h"
#include "render/camera.h"

typedef struct {
    block_id block; /* GRID_AIR if it meets none */
    float distance;
    int at[3];
    int axis, outward; /* of the face that it meets: its normal is 1 or -1 along that axis */
} voxel_hit;

voxel_hit voxels_first_hit(const voxel_grid *grid, ray line, float far);

#endif
