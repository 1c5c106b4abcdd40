/* Sums the residuals of four cells into their coarse cell, and takes the first sweep there. */
#include "ref/air/grid.h"

enum { BLOCK = 256 };

/* The residual of a cell and of the one above it. */
INLINE float column_residual(const air_coarsen_lanes *lane, air_grid grid, int cell) {
    const int above = cell + grid.pitch;
    return only_in_air(lane->weights, grid, cell,
                       residual(lane->weights, lane->demand, lane->pressure, grid, cell)) +
           only_in_air(lane->weights, grid, above,
                       residual(lane->weights, lane->demand, lane->pressure, grid, above));
}

INLINE void store(const air_coarsen_lanes *lane, const air_solve_params *args, int cell,
                  float sum) {
    const float demand = canonical(sum);
    lane->coarse_demand[cell] = demand;
    lane->coarse_guess[cell] =
        canonical(args->relaxation *
                  weight(lane->coarse_weights, args->coarse, AIR_INVERSE_SUM, cell) * demand);
}

REF_STAGE(air, coarsen, STENCIL_GRAIN / 4) {
    const air_grid fine = args->grid, coarse = args->coarse;
    FOR_EACH_ROW (row, coarse, part) {
        const int end = row.end > coarse.columns ? coarse.columns + 1 : row.end;
        for (int x = row.begin ? row.begin : 1; x < end && row.y <= coarse.rows; x += BLOCK) {
            const int count = end - x < BLOCK ? end - x : BLOCK;
            const int first = (2 * row.y - 1) * fine.pitch + 2 * x - 1,
                      cell = row.y * coarse.pitch + x;
            float columns[BLOCK][2], *each_column = (float *)columns;
            SIMD
            for (int i = 0; i < 2 * count; i++)
                each_column[i] = column_residual(lane, fine, first + i);
            SIMD
            for (int i = 0; i < count; i++)
                store(lane, args, cell + i, columns[i][0] + columns[i][1]);
        }
    }
}
