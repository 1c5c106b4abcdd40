#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "core/common_stages.h"

STAGE(copy_params, COMMON_COPY)

void main() {
    int element = this_element();
    if (element < element_count)
        lane_target[element] = lane_source[args.first + element];
}
