/* The voxel walk of Amanatides and Woo (1987), which here crosses a brick of air in one step. */
#include "render/voxel_rays.h"

static int held_within(float coordinate, int first, int last) {
    return (int)held_between(coordinate, (float)first, (float)last);
}

/* The axis of the world's face by which a ray has come in at that point. */
static int entry_axis(const float point[3], const float way[3], const int size[3]) {
    int nearest = 0;
    float least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float gap = fabsf(point[axis] - (way[axis] > 0 ? 0 : (float)size[axis]));
        nearest = gap < least ? axis : nearest;
        least = gap < least ? gap : least;
    }
    return nearest;
}

/* Moves on to the first voxel past the aligned cube of that side which holds this one. */
static void leave_cube(voxel_hit *walk, int side, const float from[3], const float way[3],
                       const float pace[3]) {
    int first[3];
    walk->distance = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = walk->at[axis] & -side;
        const float distance =
            ((float)(first[axis] + (way[axis] > 0 ? side : 0)) - from[axis]) * pace[axis];
        if (way[axis] != 0 && distance < walk->distance) {
            walk->distance = distance;
            walk->axis = axis;
        }
    }
    for (int axis = 0; side > 1 && axis < 3; axis++)
        walk->at[axis] = held_within(from[axis] + way[axis] * walk->distance, first[axis],
                                     first[axis] + side - 1);
    walk->at[walk->axis] = first[walk->axis] + (way[walk->axis] > 0 ? side : -1);
}

voxel_hit voxels_first_hit(const voxel_grid *grid, ray line, float far) {
    const int size[3] = {grid->size.x, grid->size.y, grid->size.z};
    voxel_hit walk = {0};
    if (!ray_clip(line, (vector){(float)size[0], (float)size[1], (float)size[2]}, &walk.distance,
                  &far))
        return walk;
    const vector entry = ray_at(line, walk.distance);
    const float from[3] = {line.from.x, line.from.y, line.from.z},
                way[3] = {line.way.x, line.way.y, line.way.z},
                start[3] = {entry.x, entry.y, entry.z};
    float pace[3];
    for (int axis = 0; axis < 3; axis++) {
        walk.at[axis] = held_within(start[axis], 0, size[axis] - 1);
        pace[axis] = way[axis] != 0 ? 1 / way[axis] : 0;
    }
    walk.axis = entry_axis(start, way, size);
    while (walk.distance < far && walk.at[walk.axis] >= 0 && walk.at[walk.axis] < size[walk.axis]) {
        const size_t spot = grid_place(grid, (voxel){walk.at[0], walk.at[1], walk.at[2]});
        walk.block = grid_at_place(grid, spot);
        walk.outward = way[walk.axis] > 0 ? -1 : 1;
        if (walk.block != GRID_AIR)
            break;
        leave_cube(&walk, grid->entries[spot / GRID_BRICK_VOXELS] == GRID_AIR ? GRID_BRICK_SIDE : 1,
                   from, way, pace);
        /* A brick may reach past the world's side. */
        for (int axis = 0; axis < 3; axis++)
            if (axis != walk.axis && walk.at[axis] >= size[axis])
                walk.at[axis] = size[axis] - 1;
    }
    return walk;
}
