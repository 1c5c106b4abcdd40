/* Makes each covered cell solid. So is one that touches a later cell of air only at an edge or a
 * corner, as interpolation would carry heat between the two through a wall that has no gap. */
#include "ref/air/grid.h"
#include "systems/air/walls_layout.h"

INLINE bool is_air(const air_seal_lanes *lane, int cell) {
    return lane->covered[cell] == 0;
}

/* Whether the cell `a` + `b` away is air, and faces lead there. */
INLINE bool reaches_edge(const air_seal_lanes *lane, int cell, int a, int b) {
    return is_air(lane, cell + a + b) && (is_air(lane, cell + a) || is_air(lane, cell + b));
}

INLINE bool is_pinched(const air_seal_lanes *lane, air_grid grid, int cell) {
    for (int later = AIR_OWN_NEIGHBOUR + 1; later < AIR_NEIGHBOURS; later++) {
        const int x = later % 3 - 1, y = (later / 3 % 3 - 1) * grid.pitch,
                  z = (later / 9 - 1) * grid.slab;
        const bool is_corner = x != 0 && y != 0 && z != 0;
        const bool joined =
            is_corner ? reaches_edge(lane, cell, x, y) || reaches_edge(lane, cell, y, z) ||
                            reaches_edge(lane, cell, z, x)
                      : reaches_edge(lane, cell, x != 0 ? x : y, x != 0 ? y + z : z);
        if (!joined && is_air(lane, cell + x + y + z))
            return true;
    }
    return false;
}

REF_STAGE(air, seal, SAMPLING_GRAIN) {
    if (work.begin == 0)
        *lane->ground_seen = *lane->ground_version;
    for (int element = work.begin; *lane->moved == work.substep + 1 && element < work.end;
         element++) {
        const int row = element / args->columns;
        const int cell =
            cell_at(*args, element % args->columns + 1, row % args->rows + 1, row / args->rows + 1);
        lane->solid[cell] = !is_air(lane, cell) || is_pinched(lane, *args, cell);
    }
}
