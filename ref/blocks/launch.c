/* Starts the rays of the charges that have just gone off, from the centres of their cells. */
#include "ref/blocks/map.h"

REF_STAGE(blocks, launch, 4096) {
    blocks_ray *born = &lane->rays[lane->live->count - lane->born->count];
    for (int index = work.begin; index < work.end; index++) {
        const blocks_charge *charge = &lane->charges[lane->chosen[index].element];
        const blocks_ray_direction spoke =
            lane->spokes[charge->first_spoke + lane->chosen[index].rank];
        const uint energy = part_of(charge->energy, spoke.share, charge->shares);
        born[index] = (blocks_ray){.spot = charge->spot,
                                   .from = charge->spot,
                                   .heading = spoke.heading,
                                   .error = (int)(DOWN(spoke.heading) - ACROSS(spoke.heading)),
                                   .clock = PAIR(0u, charge->substeps),
                                   .energy = energy,
                                   .least = charge->least,
                                   .traits = PAIR(charge->fall, charge->hardness)};
        lane->tally[ENTRY_ROUNDING] -= energy;
    }
}
