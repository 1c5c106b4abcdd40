/* Restriction. Sums the residuals of four or eight cells into their coarse cell, and takes the
 * first sweep there. */
#include "ref/air/grid.h"

enum { BLOCK = 256 };

/* The residual of a cell and of the one above it. */
INLINE float column_residual(const air_coarsen_lanes *lane, air_grid grid, int cell, bool deep) {
    const int above = cell + grid.pitch;
    return only_in_air(lane->weights, grid, cell,
                       residual(lane->weights, lane->demand, lane->pressure, grid, cell, deep)) +
           only_in_air(lane->weights, grid, above,
                       residual(lane->weights, lane->demand, lane->pressure, grid, above, deep));
}

/* In 3D, with those of the two in front of them. */
INLINE float stack_residual(const air_coarsen_lanes *lane, air_grid grid, int cell, bool deep) {
    const float rear = column_residual(lane, grid, cell, deep);
    return deep ? rear + column_residual(lane, grid, cell + grid.slab, deep) : rear;
}

INLINE void store(const air_coarsen_lanes *lane, const air_solve_params *args, int cell,
                  float sum) {
    const float demand = canonical(sum);
    lane->coarse_demand[cell] = demand;
    lane->coarse_guess[cell] =
        canonical(args->relaxation *
                  weight(lane->coarse_weights, args->coarse, AIR_INVERSE_SUM, cell) * demand);
}

GRID_STAGE(air, coarsen, STENCIL_GRAIN / 4) {
    const air_grid fine = args->grid, coarse = args->coarse;
    FOR_EACH_ROW (row, coarse, work) {
        const int end = row.end > coarse.columns ? coarse.columns + 1 : row.end;
        const bool inside = row.y >= 1 && row.y <= coarse.rows && (!deep || row.z <= coarse.layers);
        const int line = cell_at(coarse, 0, row.y, row.z);
        if (row.begin == 0)
            store(lane, args, line, 0.0f);
        for (int ghost = inside && end > row.begin ? end : row.begin; ghost < row.end; ghost++)
            store(lane, args, line + ghost, 0.0f);
        for (int x = row.begin ? row.begin : 1; x < end && inside; x += BLOCK) {
            const int count = end - x < BLOCK ? end - x : BLOCK;
            const int first = cell_at(fine, 2 * x - 1, 2 * row.y - 1, 2 * row.z - 1);
            float columns[BLOCK][2], *each_column = (float *)columns;
            SIMD
            for (int i = 0; i < 2 * count; i++)
                each_column[i] = stack_residual(lane, fine, first + i, deep);
            SIMD
            for (int i = 0; i < count; i++)
                store(lane, args, line + x + i, columns[i][0] + columns[i][1]);
        }
    }
}
