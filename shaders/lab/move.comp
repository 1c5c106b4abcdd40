#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_params, LAB_MOVE)

#include "lab/motion.glsl"

void main() {
    int particle = this_element();
    if (particle >= element_count)
        return;
    motion start = load_motion(particle);
    motion moved = motion(start.position + stride_of(start), start.velocity, start.kick);
    store_motion(particle, handed_over(stopped_at_edges(moved), fill_at(start.position)));
}
