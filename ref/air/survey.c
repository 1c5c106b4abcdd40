/* Compatibility condition, first half. Sums each sealed region's mean source. Region 0 is the open
 * air, which needs none. */
#include "ref/air/grid.h"
#include "ref/common/atomics.h"

REF_STAGE(air, survey, STENCIL_GRAIN) {
    for (int cell = work.begin + AIR_FIRST(*args); cell < work.end + AIR_FIRST(*args); cell++) {
        const int region = lane->region[cell];
        if (region != 0 && lane->source[cell] != 0.0f)
            atomic_add(&lane->region_mean[region],
                       (int)(lane->source[cell] * lane->region_share[region] * AIR_MEAN_SCALE));
    }
}
