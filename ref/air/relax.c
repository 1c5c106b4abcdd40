/* Half a red-black Gauss-Seidel sweep on the pressure equation. */
#include "ref/air/grid.h"

INLINE void relax(const air_relax_lanes *lane, air_grid grid, int cell, bool deep) {
    const float lacking = residual(lane->weights, lane->demand, lane->pressure, grid, cell, deep);
    lane->pressure[cell] = canonical(lane->pressure[cell] +
                                     weight(lane->weights, grid, AIR_INVERSE_SUM, cell) * lacking);
}

GRID_STAGE(air, relax, STENCIL_GRAIN) {
    const air_grid grid = args->grid;
    FOR_EACH_ROW (row, grid, work) {
        /* Ghosts are left out: their neighbours in memory may be of their own colour. */
        if (row.y < 1 || row.y > grid.rows)
            continue;
        const int first = cell_at(grid, 0, row.y, row.z), least = row.begin ? row.begin : 1;
        const int begin = least + ((least + row.y + row.z + args->colour) & 1);
        const int end = row.end > grid.columns ? grid.columns + 1 : row.end;
        SIMD
        for (int x = begin; x < end; x += 2)
            relax(lane, grid, first + x, deep);
    }
}
