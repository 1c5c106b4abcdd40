// How a stage is written in GLSL. STAGE(arguments, slots) declares `args`, `element_count`,
// `substep`, and for each slot an array lane_<name>.
#include "core/layout.h"

layout(local_size_x = GROUP_SIZE) in;

#define QUALIFIER_READ readonly
#define QUALIFIER_WRITE writeonly
#define QUALIFIER_UPDATE
#define QUALIFIER_SUM
#define QUALIFIER_ATOMIC
#define BINDING(index, access, type, name)                                           \
    layout(std430, binding = index) restrict QUALIFIER_##access buffer slot_##name { \
        type lane_##name[];                                                          \
    };
#define STAGE(arguments, slots)                  \
    layout(std430, push_constant) uniform push { \
        int element_count;                       \
        uint substep;                            \
        arguments args;                          \
    };                                           \
    slots(BINDING)

// This invocation's element. The last group has invocations at or past `element_count`.
int this_element() {
    return int((gl_WorkGroupID.y * GROUPS_PER_ROW + gl_WorkGroupID.x) * GROUP_SIZE +
               gl_LocalInvocationID.x);
}

#define REPORT_FAULT(kind) atomicMax(lane_faults[kind], FAULT_MARK(substep))
