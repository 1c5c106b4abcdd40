/* Prolongation. Adds each coarse cell's pressure to the cells in it. */
#include "ref/air/grid.h"

INLINE void correct(const air_correct_lanes *lane, air_grid grid, int cell, int parent) {
    lane->pressure[cell] = canonical(only_in_air(
        lane->weights, grid, cell, lane->pressure[cell] + lane->coarse_pressure[parent]));
}

REF_STAGE(air, correct, STENCIL_GRAIN) {
    FOR_EACH_ROW (row, args->grid, work) {
        const int first = cell_at(args->grid, 0, row.y, row.z),
                  parents = cell_at(args->coarse, 0, (row.y + 1) / 2, (row.z + 1) / 2);
        /* Cells 2p - 1 and 2p have parent p. Whole pairs need no gather. */
        const int first_pair = row.begin / 2 + 1, end_pair = (row.end + 1) / 2;
        if (row.begin % 2 == 0)
            correct(lane, args->grid, first + row.begin, parents + row.begin / 2);
        SIMD
        for (int pair = first_pair; pair < end_pair; pair++) {
            correct(lane, args->grid, first + 2 * pair - 1, parents + pair);
            correct(lane, args->grid, first + 2 * pair, parents + pair);
        }
        if (row.end % 2 == 0)
            correct(lane, args->grid, first + row.end - 1, parents + row.end / 2);
    }
}
