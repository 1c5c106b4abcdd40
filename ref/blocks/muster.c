/* Indirect dispatch sizes. Sizes the work of this substep, and tells when there is no more. */
#include "ref/blocks/ray.h"

REF_STAGE(blocks, muster, 1) {
    const uint count = work.substep % SWEEP_PERIOD == 0 ? lane->kept->count : lane->live->count;
    *lane->live = grown(args, count, lane->born->count, lane->faults, work.substep);
    *lane->born = extent_of(lane->live->count - count); /* those that have room */

    const uint cells = (uint)(args->width * args->height);
    const bool presses = lane->fields[FIELD(MODEL_PRESSURE, FIELD_UNTIL)] != 0;
    const bool rings = lane->fields[FIELD(MODEL_LATTICE, FIELD_UNTIL)] != 0;
    *lane->pressure_cells = extent_of(presses ? cells : 0);
    *lane->lattice_cells = extent_of(rings ? cells : 0);

    if (lane->live->count != 0 || presses || rings || work.substep < args->last_due)
        *lane->done = 0;
    else if (*lane->done == 0)
        *lane->done = work.substep + 1;
}
