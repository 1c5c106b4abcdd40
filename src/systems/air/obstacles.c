#include "systems/air/obstacles.h"

#include <math.h>
#include <stdlib.h>

#define OPEN_ROOM 64.0f
enum { UNLABELLED = -1 };

/* One raster pass of the distance transform; `way` is 1 going up, -1 going down. */
static void spread_distance(float *room, air_grid grid, int way) {
    /* Of the 3 x 3 (x 3) cells around one, in raster order, those before the middle are passed. */
    const int cells = (int)air_dispatched_cells(grid), middle = 13, first = grid.slab ? 0 : 9;
    for (int i = 0; i < cells; i++) {
        const int cell = AIR_FIRST(grid) + (way > 0 ? i : cells - 1 - i);
        const air_place own = air_place_of(grid, cell);
        for (int k = first; k < middle; k++) {
            const int x = own.at[0] + way * (k % 3 - 1), y = own.at[1] + way * (k / 3 % 3 - 1),
                      z = own.at[2] + way * (k / 9 - 1);
            if (air_is_inside(grid, (air_place){{x, y, z}}) &&
                room[air_cell_at(grid, x, y, z)] + 1 < room[cell])
                room[cell] = room[air_cell_at(grid, x, y, z)] + 1;
        }
    }
}

void air_measure_room(float *room, const air_settings *air, air_obstacle *is_solid,
                      const void *context) {
    const air_grid grid = air_deep_grid_of(air->columns, air->rows, air->layers);
    const int sizes[3] = {grid.columns, grid.rows, grid.slab ? grid.layers : 1};
    const int end = AIR_FIRST(grid) + (int)air_dispatched_cells(grid);
    for (int cell = 0; cell < end; cell++) {
        const air_place own = air_place_of(grid, cell);
        double centre[3];
        unsigned beyond = 0;
        for (int axis = 0; axis < 3; axis++) {
            /* A ghost is as solid as the cell next to it, so that a wall can reach the edge. */
            centre[axis] = (fmin(fmax(own.at[axis], 1), sizes[axis]) - 0.5) * air->cell;
            beyond |= (own.at[axis] < 1 ? 1u : own.at[axis] > sizes[axis] ? 2u : 0u) << 2 * axis;
        }
        const bool solid =
            (beyond & air->walls) || is_solid(context, centre[0], centre[1], centre[2]);
        room[cell] = solid ? 0 : OPEN_ROOM;
    }
    spread_distance(room, grid, 1);
    spread_distance(room, grid, -1);
}

void air_add_corners(plan *target, air_grid grid, const float *room) {
    const int cells = (int)air_stored_cells(grid);
    const lane *added =
        plan_add_lane(target, "air.corners", LANE_CONSTANT, LANE_INT, (uint32_t)cells, 1);
    for (int corner = 0; added && corner < 8; corner++) {
        const int beyond = air_cell_at(grid, corner & 1, corner >> 1 & 1, corner >> 2);
        for (int cell = 0; cell + beyond < cells; cell++)
            ((int *)added->data)[cell] |= (room[cell + beyond] > 0) << corner;
    }
}

/* Labels all the air joined to `start`, and returns how many cells that is. */
static int flood(int *labels, int *stack, air_grid grid, int start, int label) {
    int size = 0, waiting = 0;
    labels[start] = label;
    stack[waiting++] = start;
    while (waiting > 0) {
        const int cell = stack[--waiting];
        size++;
        for (int k = 0; k < 2 * (int)air_axes(grid); k++) {
            const int neighbour = cell + (k % 2 ? 1 : -1) * AIR_STEP(grid, k / 2);
            if (neighbour >= 0 && labels[neighbour] == UNLABELLED) {
                labels[neighbour] = label;
                stack[waiting++] = neighbour;
            }
        }
    }
    return size;
}

/* Returns the number of regions, counting region 0: the open air, with solids and ghosts. */
static int label_regions(int *labels, int *stack, int *sizes, air_grid grid, const float *room) {
    const int cells = (int)air_stored_cells(grid);
    for (int cell = 0; cell < cells; cell++)
        labels[cell] = room[cell] > 0 ? UNLABELLED : 0;
    for (int cell = 0; cell < cells; cell++)
        if (labels[cell] == UNLABELLED && !air_is_inside(grid, air_place_of(grid, cell)))
            flood(labels, stack, grid, cell, 0);
    int count = 1;
    for (int cell = 0; cell < cells; cell++)
        if (labels[cell] == UNLABELLED) {
            sizes[count] = flood(labels, stack, grid, cell, count);
            count++;
        }
    return count;
}

void air_add_regions(plan *target, air_grid grid, const float *room) {
    const uint32_t cells = air_stored_cells(grid);
    int *labels = allocate((size_t)3 * cells, sizeof(int), &target->trouble);
    if (!labels)
        return;
    int *stack = labels + cells, *sizes = stack + cells;
    const uint32_t count = (uint32_t)label_regions(labels, stack, sizes, grid, room);
    if (count > 1) {
        lane *regions = plan_add_lane(target, "air.region", LANE_CONSTANT, LANE_INT, cells, 1);
        lane *shares =
            plan_add_lane(target, "air.region_share", LANE_CONSTANT, LANE_FLOAT, count, 1);
        if (plan_add_lane(target, "air.region_mean", LANE_TRANSIENT, LANE_INT, count, 1)) {
            for (uint32_t cell = 0; cell < cells; cell++)
                ((int *)regions->data)[cell] = labels[cell];
            for (uint32_t region = 1; region < count; region++)
                ((float *)shares->data)[region] = (float)(1.0 / sizes[region]);
        }
    }
    free(labels);
}
