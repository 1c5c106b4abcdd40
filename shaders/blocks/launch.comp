#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_LAUNCH)
#include "blocks/parts.glsl"
#include "blocks/tally.glsl"

void main() {
    int index = this_element();
    if (index >= lane_born[0].count)
        return;
    blocks_charge charge = lane_charges[lane_chosen[index].element];
    blocks_ray_direction spoke = lane_spokes[charge.first_spoke + lane_chosen[index].rank];
    uint energy = part_of(charge.energy, spoke.share, charge.shares);
    lane_rays[lane_live[0].count - lane_born[0].count + index] = blocks_ray(
        charge.spot, charge.spot, spoke.heading, int(DOWN(spoke.heading) - ACROSS(spoke.heading)),
        PAIR(0u, charge.substeps), energy, charge.least, PAIR(charge.fall, charge.hardness));
    add_to_tally(ENTRY_ROUNDING, 0u - energy);
}
