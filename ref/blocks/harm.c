/* Ray damage. Takes what the rays put into each block off its health. */
#include "ref/blocks/map.h"

REF_STAGE(blocks, harm, 2048) {
    for (int stop = work.begin; stop < work.end; stop++) {
        const uint cell = lane->strikes[lane->stops[stop].element].cell;
        if (cell >= RAY_FADED)
            continue;
        const uint damage = least_of(lane->blows[BLOW_SUM(cell)], lane->health[cell]);
        lane->health[cell] -= damage;
        lane->blows[BLOW_SUM(cell)] = lane->blows[BLOW_LAST(cell)] = 0;
        lane->tally[ENTRY_DAMAGE] += damage;
        lane->tally[ENTRY_ROUNDING] -= damage;
    }
}
