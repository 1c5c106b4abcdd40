#include "systems/air/obstacles.h"

#include <math.h>
#include <stdlib.h>

#define OPEN_ROOM 64.0f
enum { UNLABELLED = -1 };

static bool is_inside(air_grid grid, int x, int y) {
    return x >= 1 && x <= grid.columns && y >= 1 && y <= grid.rows;
}

/* One raster pass of the distance transform; `way` is 1 going up, -1 going down. */
static void spread_distance(float *room, air_grid grid, int way) {
    const int cells = grid.pitch * (grid.rows + 1);
    for (int i = 0; i < cells; i++) {
        const int cell = grid.pitch + (way > 0 ? i : cells - 1 - i);
        const int x = cell % grid.pitch, y = cell / grid.pitch;
        const int passed[4][2] = {{x - way, y}, {x - 1, y - way}, {x, y - way}, {x + 1, y - way}};
        for (int k = 0; k < 4; k++)
            if (is_inside(grid, passed[k][0], passed[k][1]))
                room[cell] = fminf(room[cell], room[passed[k][1] * grid.pitch + passed[k][0]] + 1);
    }
}

void air_measure_room(float *room, const air_settings *air, air_obstacle *is_solid,
                      const void *context) {
    const air_grid grid = air_grid_of(air->columns, air->rows);
    for (int y = 1; y <= grid.rows + 1; y++)
        for (int x = 0; x < grid.pitch; x++) {
            /* A ghost is as solid as the cell next to it, so that a wall can reach the edge. */
            const double centre_x = (fmin(fmax(x, 1), grid.columns) - 0.5) * air->cell;
            const double centre_y = (fmin(y, grid.rows) - 0.5) * air->cell;
            room[y * grid.pitch + x] = is_solid(context, centre_x, centre_y) ? 0 : OPEN_ROOM;
        }
    spread_distance(room, grid, 1);
    spread_distance(room, grid, -1);
}

/* Labels all the air joined to `start`, and returns how many cells that is. */
static int flood(int *labels, int *stack, air_grid grid, int start, int label) {
    int size = 0, waiting = 0;
    labels[start] = label;
    stack[waiting++] = start;
    while (waiting > 0) {
        const int cell = stack[--waiting];
        const int neighbours[4] = {cell - 1, cell + 1, cell - grid.pitch, cell + grid.pitch};
        size++;
        for (int k = 0; k < 4; k++)
            if (labels[neighbours[k]] == UNLABELLED) {
                labels[neighbours[k]] = label;
                stack[waiting++] = neighbours[k];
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
        if (labels[cell] == UNLABELLED && !is_inside(grid, cell % grid.pitch, cell / grid.pitch))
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
