/* Prolongation for cut cells. Gives each stray the correction of the coarse cell that fosters it,
 * in place of its parent's. */
#include "ref/air/grid.h"

REF_STAGE(air, foster, STENCIL_GRAIN) {
    for (int element = work.begin; element < work.end; element++) {
        const air_moved_cell stray = lane->strays[element];
        lane->pressure[stray.cell] =
            canonical(lane->pressure[stray.cell] +
                      (lane->coarse_pressure[stray.foster] - lane->coarse_pressure[stray.parent]));
    }
}
