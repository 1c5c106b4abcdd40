#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "core/common_stages.h"

STAGE(fill_params, COMMON_FILL)

void main() {
    int element = this_element();
    if (element < element_count)
        lane_target[element] = args.value;
}
