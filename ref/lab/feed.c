/* Wave source, second half. The source fades as the puffs do, and takes up the new vents. It covers
 * every stored cell, so as to clear what was added to a ghost. */
#include "ref/lab/wave.h"

REF_STAGE(lab, feed, STENCIL_GRAIN) {
    for (int cell = work.begin; cell < work.end; cell++) {
        const int vented = lane->vented_source[cell];
        const float before = lane->wave_source[cell];
        if (vented == 0 && before == 0.0f)
            continue;
        lane->vented_source[cell] = 0;
        const float fed = (before - before * args->release) + (float)vented * LAB_SOURCE_UNIT;
        const bool counts = cell >= args->grid.pitch && is_inside(args->grid, cell);
        const float source = counts ? clamped(fed, 0.0f, LAB_SOURCE_LIMIT) : 0.0f;
        lane->wave_source[cell] = canonical(source);
        if (source > args->stirring)
            atomic_max(lane->stirred, work.substep + 1);
    }
}
