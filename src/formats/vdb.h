/* OpenVDB files of fog volumes and of vector fields, in version 224 of the format. */
#ifndef FORMATS_VDB_H
#define FORMATS_VDB_H

#include "core/failure.h"

enum { VDB_MAX_SIDE = 4096 };

/* A dense block. Voxels that hold 0 are left inactive, and take no space. */
typedef struct {
    const char *name;
    const float *values; /* of voxel (0, 0, 0) */
    int size[3];         /* at most VDB_MAX_SIDE */
    int steps[3];        /* from a value to the next along each axis */
    double voxel;        /* its side; the block's corner is at the origin */
    bool is_vector;      /* a value is then three floats in a row */
} vdb_grid;

bool vdb_write(const char *path, const vdb_grid *grids, size_t count, failure *why);

#endif
