/* Binary PLY files of points. */
#ifndef FORMATS_PLY_H
#define FORMATS_PLY_H

#include "core/failure.h"

/* `values` holds, point after point, one float for each of `names`, which NULL ends. */
bool ply_write_points(const char *path, const char *const *names, const float *values, size_t count,
                      failure *why);

#endif
