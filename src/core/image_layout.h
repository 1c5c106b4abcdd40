/* The images that a shader may declare, r32ui and then rgba8i, with a texel for each invocation and
 * a row for each work group. They keep nothing from one dispatch to the next, and only the probe of
 * images has a use for them. C and GLSL both include this file. */
#ifndef CORE_IMAGE_LAYOUT_H
#define CORE_IMAGE_LAYOUT_H

#define SCRATCH_IMAGES 2
#define SCRATCH_IMAGE_BINDING 32 /* of the first, past every slot */
#define SCRATCH_IMAGE_ROWS 64

#endif
