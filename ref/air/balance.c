/* Compatibility condition, second half. A sealed region cannot expand as a whole, so its mean
 * source is taken away. */
#include "ref/air/grid.h"

INLINE void balance(const air_balance_lanes *lane, int cell) {
    const float mean = (float)lane->region_mean[lane->region[cell]] * AIR_MEAN_UNIT;
    lane->source[cell] = canonical(lane->source[cell] - mean);
}

REF_STAGE(air, balance, STENCIL_GRAIN) {
    SIMD
    for (int element = work.begin; element < work.end; element++)
        balance(lane, element + AIR_FIRST(*args));
}
