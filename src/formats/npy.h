/* NumPy's .npy files, version 1.0. */
#ifndef FORMATS_NPY_H
#define FORMATS_NPY_H

#include "core/lane.h"

/* An array of shape (planes, count), without the padding. A lane of structs is written as words. */
bool npy_write_lane(const char *path, const lane *source, failure *why);

#endif
