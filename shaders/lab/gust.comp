// A scripted change of the wind. Each element is an axis.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/play_layout.h"

STAGE(lab_gust_params, LAB_GUST)

void main() {
    int axis = this_element();
    if (axis < element_count)
        lane_wind[axis] = axis == 0 ? args.gain_x : args.gain_y;
}
