/* Distance transform. Gives each cell its room: 0 in a solid or behind a closed face of the world,
 * else the chessboard distance to the nearest solid of its own layer. Its elements start at the
 * lower ghosts. */
#include "ref/air/grid.h"
#include "systems/air/walls_layout.h"

INLINE int least_of(int a, int b) {
    return a < b ? a : b;
}

INLINE int most_of(int a, int b) {
    return a > b ? a : b;
}

INLINE int room_at(const uint *solid, air_grid grid, int x, int y) {
    int room = AIR_WALL_SEARCH + 1;
    for (int row = most_of(y - AIR_WALL_SEARCH, 1); row <= least_of(y + AIR_WALL_SEARCH, grid.rows);
         row++)
        for (int column = most_of(x - AIR_WALL_SEARCH, 1);
             column <= least_of(x + AIR_WALL_SEARCH, grid.columns); column++)
            if (solid[row * grid.pitch + column] != 0)
                room = least_of(
                    room, most_of(most_of(column - x, x - column), most_of(row - y, y - row)));
    return room;
}

REF_STAGE(air, measure, SAMPLING_GRAIN) {
    const air_grid grid = args->grid;
    for (int cell = work.begin; *lane->moved == work.substep + 1 && cell < work.end; cell++) {
        const int in_layer = grid.slab ? cell % grid.slab : cell;
        const int x = in_layer % grid.pitch, y = in_layer / grid.pitch;
        const uint passed = (x < 1              ? 1u
                             : x > grid.columns ? 2u
                                                : 0u) |
                            (y < 1           ? 4u
                             : y > grid.rows ? 8u
                                             : 0u);
        /* A ghost is as solid as the cell next to it, so that a wall can reach the edge. */
        const int room =
            room_at(lane->solid + (cell - in_layer), grid, least_of(most_of(x, 1), grid.columns),
                    least_of(most_of(y, 1), grid.rows));
        lane->room[cell] = (passed & args->closed) != 0 ? 0.0f : (float)room;
    }
}
