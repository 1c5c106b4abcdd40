/* Stages that any system may use. C and GLSL both include this file. */
#ifndef CORE_COMMON_STAGES_H
#define CORE_COMMON_STAGES_H

#include "core/layout.h"
#ifdef __STDC_VERSION__
#include "core/stage.h"
#endif

STRUCT(fill_params) {
    int value;
};

#define COMMON_FILL(SLOT) SLOT(0, WRITE, int, target)
DECLARE_STAGE(common, fill, fill_params, COMMON_FILL)

STRUCT(copy_params) {
    int first; /* the element of the source that goes to element 0 */
};

#define COMMON_COPY(SLOT)      \
    SLOT(0, READ, int, source) \
    SLOT(1, WRITE, int, target)
DECLARE_STAGE(common, copy, copy_params, COMMON_COPY)

#endif
