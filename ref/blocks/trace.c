/* Notes the legs that have just ended, in a ring, for pictures. */
#include "ref/blocks/map.h"

REF_STAGE(blocks, trace, 8192) {
    const uint first = lane->ledger[2 * (size_t)ENTRY_LEGS] % args->trace;
    for (uint stop = (uint)work.begin; stop < least_of((uint)work.end, args->trace); stop++) {
        const uint index = lane->stops[stop].element;
        const blocks_ray *ray = &lane->rays[index];
        lane->legs[(first + stop) % args->trace] =
            (blocks_leg){ray->spot, ray->from, ray->heading, ray->error, lane->strikes[index].cell};
    }
}
