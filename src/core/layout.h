/* What C and GLSL must agree on in every system. Both languages include this file. */
#ifndef CORE_LAYOUT_H
#define CORE_LAYOUT_H

#ifdef __STDC_VERSION__
#include <stdint.h>
typedef uint32_t uint;
/* A struct of 32-bit members, which has the same layout in C and in std430. */
#define STRUCT(name)          \
    typedef struct name name; \
    struct name
#else
#define STRUCT(name) struct name
#define DECLARE_STAGE(family, name, arguments, slots)
#endif

#define GROUP_SIZE 128        /* invocations in a work group: the least that Vulkan guarantees */
#define GROUPS_PER_ROW 32768u /* larger dispatches continue along y */

/* Elements from one plane of a lane to the next: an odd number of 128-byte lines, so that the
 * planes of a lane whose count is a power of two do not share cache sets. */
#define PLANE_STRIDE(count) (((((count) + 31) >> 5) | 1) << 5)

/* A stored float under 2^-40 in size becomes +0. These are the bits of 2^-40. */
#define SMALLEST_STORED_BITS 0x2b800000

/* The range over which a smooth step rises from 0 to 1. */
STRUCT(edges) {
    float start;
    float inverse_width;
};

/* Fixed-point conversion rounds values under this size: 2^22. */
#define FIXED_LIMIT 4194304.0f

/* The latest event of one emitter. Every emitter owns a slot, so no counter orders events. */
STRUCT(event_slot) {
    uint time; /* substeps completed when it happened; 0 in an unused slot */
    uint kind; /* index into the system's event kinds */
    int object;
    float x; /* metres */
    float y;
    float z;
    float value;
};

/* How many elements of a list are live. It begins as a VkDispatchIndirectCommand does. */
STRUCT(list_extent) {
    uint groups_x;
    uint groups_y;
    uint groups_z;
    uint count;
};

/* A word of the faults lane keeps the largest mark, which is that of the earliest substep. */
#define FAULT_MARK(substep) (~(substep))

#endif
