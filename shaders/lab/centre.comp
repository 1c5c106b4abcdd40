#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_params, LAB_CENTRE)

vec2 centre_of(lab_object object) {
    int gap = max(object.count / LAB_CENTRE_SAMPLES, 1), samples = object.count / gap;
    vec2 total = vec2(0.0);
    for (int k = 0; k < samples; k++) {
        int jitter = int(random_bits(args.seed, uint(k), LAB_USE_SAMPLE) % uint(gap));
        total += LOAD2(lane_position, args.stride, object.first + k * gap + jitter);
    }
    return total * reciprocal(float(samples));
}

void main() {
    int object = this_element();
    if (object >= element_count || lane_objects[object].count == 0 ||
        lane_tally[object].first_vented != 0)
        return;
    vec2 centre = centre_of(lane_objects[object]);
    STORE2(lane_centre, 1, 2 * object, centre);
}
