/* The ground: voxels that one system of a scene owns, and that others treat as solid. The owner's
 * stages keep two lanes up to date, and the engine binds the others' dispatches to them.
 * systems/common/ground_layout.h has their layout. */
#ifndef CORE_GROUND_H
#define CORE_GROUND_H

#include <stdbool.h>

#define GROUND_SOLID_LANE "ground.solid"
#define GROUND_VERSION_LANE "ground.version"

typedef struct {
    double voxel;     /* m; 0 in a scene without a ground */
    double origin[3]; /* m: the least corner of voxel (0, 0, 0) */

    /* The owner fills in the rest. */
    int size[3];
    bool (*starts_solid)(const void *owner, const int voxel[3]); /* of a voxel within `size` */
    const void *owner;
} ground_def;

#endif
