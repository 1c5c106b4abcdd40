// lab.scatter over particles in order of tile.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/tuned_layout.h"

STAGE(lab_params, LAB_SCATTER_BINNED)

#include "lab/particle.glsl"

int own_particle;
#define this_element() own_particle
#define SCATTERED_GRID lane_grid
#include "lab/tuned/scatter.glsl"
#undef this_element

void main() {
    own_particle = this_element() < element_count ? lane_order[this_element()] : element_count;
    scatter_by_table();
}
