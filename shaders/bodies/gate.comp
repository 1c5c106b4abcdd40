#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_GATE)

#include "bodies/algebra.glsl"
#include "common/list.glsl"

void main() {
    if (this_element() > 0)
        return;
    bool busy = lane_activity[BODIES_BUSY] != 0;
    lane_body_extent[0] = extent_of(busy ? uint(args.bodies) : 0u);
    lane_shape_extent[0] = extent_of(busy ? uint(args.shapes) : 0u);
    lane_worker_extent[0] = extent_of(busy ? uint(args.workers) : 0u);
    lane_activity[BODIES_BUSY] = 0;
    lane_activity[BODIES_ANY_MOVED] = 0;
    lane_activity[BODIES_STATIC_MOVED] = 0;
}
