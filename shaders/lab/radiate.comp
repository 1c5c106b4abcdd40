// Wave source, first half.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/wave_layout.h"

STAGE(lab_wave_params, LAB_RADIATE)

#include "lab/particle.glsl"
#include "lab/wave.glsl"

void main() {
    int particle = this_element();
    if (!EXISTS(particle))
        return;
    float whole = lane_objects[lane_owner[particle]].puff;
    if (whole == 0.0 || lane_puff[particle] != whole)
        return;
    int stride = args.stride, pitch = args.grid.pitch;
    corners at =
        corners_of_source(LOAD2(lane_launch, stride, LAB_LAUNCH_PLACE * stride + particle));
    float amount =
        lane_launch[LAB_LAUNCH_SPEED * stride + particle] * args.release * LAB_SOURCE_SCALE;
    atomicAdd(lane_vented_source[at.cell], to_fixed(amount * at.lower_left));
    atomicAdd(lane_vented_source[at.cell + 1], to_fixed(amount * at.lower_right));
    atomicAdd(lane_vented_source[at.cell + pitch], to_fixed(amount * at.upper_left));
    atomicAdd(lane_vented_source[at.cell + pitch + 1], to_fixed(amount * at.upper_right));
}
