/* Restriction for cut cells. Coarsens again each coarse cell that has lost or fostered a stray,
 * from the cells that it owns.
 */
#include "ref/air/grid.h"

GRID_STAGE(air, regroup, SAMPLING_GRAIN) {
    for (int element = work.begin; element < work.end; element++) {
        const air_aggregate home = lane->homes[element];
        float sum = 0.0f;
        for (int i = home.first; i < home.end; i++)
            sum = sum + residual(lane->weights, lane->demand, lane->pressure, args->grid,
                                 lane->members[i], deep);
        const float demand = canonical(sum);
        lane->coarse_demand[home.cell] = demand;
        lane->coarse_guess[home.cell] = canonical(
            args->relaxation *
            weight(lane->coarse_weights, args->coarse, AIR_INVERSE_SUM, home.cell) * demand);
    }
}
