// G2P2G: the rest of a substep, and the next one's lab.scatter, in one pass over the particles.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/tuned_layout.h"

#define args tuned
#define substep this_substep
STAGE(lab_advance_params, LAB_ADVANCE)
#undef args
#undef substep

// What the parts take for their own.
lab_params args;
uint substep;
int own_particle;
#define this_element() own_particle
#define ADD_TO(lane, index, amount) atomicAdd(lane[index], amount)

#include "lab/heat.glsl"
#include "lab/motion.glsl"

#include "parts/lab/burn.comp"
#include "parts/lab/gather.comp"
#include "parts/lab/move.comp"
#include "parts/lab/sweep.comp"
#include "parts/lab/vent.comp"

#undef ADD_TO
#define SCATTERED_GRID lane_next_grid
#include "lab/tuned/scatter.glsl"
#undef this_element

void main() {
    args = tuned.plain;
    substep = this_substep;
    own_particle = this_element();
    if (tuned.scatters != 0 && own_particle < element_count)
        own_particle = lane_order[own_particle];
    lab_gather();
    if (tuned.sweeps != 0)
        lab_sweep();
    else
        lab_move();
    lab_burn();
    if (tuned.vents != 0)
        lab_vent();
    substep++;
    if (tuned.scatters != 0)
        scatter_by_table();
}
