/* Following the air for one step, and what the MacCormack corrector makes of it. */
#ifndef REF_AIR_TRACE_H
#define REF_AIR_TRACE_H

#include "ref/air/grid.h"

/* One component of the velocity on a cell's lower face along `axis`. */
INLINE float on_face(const float *velocity, air_grid grid, int component, int axis, int cell) {
    const float *values = velocity + component * grid.stride;
    if (component == axis)
        return values[cell];
    const int first = cell - AIR_STEP(grid, axis);
    const int near = AIR_STEP(grid, component < axis ? component : axis),
              far = AIR_STEP(grid, component < axis ? axis : component);
    return 0.25f * ((values[first] + values[first + near]) +
                    (values[first + far] + values[first + far + near]));
}

INLINE vec3 face_velocity(const float *velocity, air_grid grid, int axis, int cell, bool deep) {
    return (vec3){on_face(velocity, grid, 0, axis, cell), on_face(velocity, grid, 1, axis, cell),
                  deep ? on_face(velocity, grid, 2, axis, cell) : 0.0f};
}

/* The cells that air moves in a step, at most `room` along any axis. */
INLINE vec3 travel(vec3 velocity, float cells_per_speed, float room) {
    return (vec3){bounded(velocity.x * cells_per_speed, -room, room),
                  bounded(velocity.y * cells_per_speed, -room, room),
                  bounded(velocity.z * cells_per_speed, -room, room)};
}

/* A point among the cells' centres, kept within the outermost. */
typedef struct {
    int cell; /* the lowest of those around it */
    vec3 way;
} stencil;

INLINE stencil stencil_at(air_grid grid, vec3 point, bool deep) {
    const float x = bounded(point.x, 1.0f, (float)grid.columns);
    const float y = bounded(point.y, 1.0f, (float)grid.rows);
    const float z = deep ? bounded(point.z, 1.0f, (float)grid.layers) : 0.0f;
    return (stencil){cell_at(grid, (int)x, (int)y, (int)z),
                     {x - (float)(int)x, y - (float)(int)y, z - (float)(int)z}};
}

INLINE float value_at(const float *values, air_grid grid, stencil at, bool deep) {
    const float rear = bilinear(values, at.cell, grid.pitch, at.way.x, at.way.y);
    return deep ? lerp(rear, bilinear(values + grid.slab, at.cell, grid.pitch, at.way.x, at.way.y),
                       at.way.z)
                : rear;
}

/* lesser() and greater(), in the form that becomes one instruction. */
INLINE float lower(float a, float b) {
    return a < b ? a : b;
}

INLINE float higher(float a, float b) {
    return a > b ? a : b;
}

INLINE float depth_within(float coordinate, int cells) {
    return lower(coordinate, (float)(cells + 1) - coordinate);
}

/* The share of the round trip's loss that is made good: a half, which fades to nothing where the
 * trip comes within a cell of an obstacle or leaves the world. */
INLINE float correction_share(air_grid grid, vec3 ahead, vec3 shift, float room, bool deep) {
    const float reach = higher(higher(magnitude(shift.x), magnitude(shift.y)), magnitude(shift.z));
    const float flat = lower(depth_within(ahead.x, grid.columns), depth_within(ahead.y, grid.rows));
    const float inside = deep ? lower(flat, depth_within(ahead.z, grid.layers)) : flat;
    return 0.5f * saturated(lower((room - 1.0f) - reach, inside));
}

/* Holds a value within the predictions for a cell and for those that share a face with it, so that
 * the corrector makes no new extreme. */
INLINE float limited(float value, const float *predicted, air_grid grid, int cell, bool deep) {
    float low = predicted[cell], high = low;
    const int axes = deep ? 3 : 2;
    UNROLL
    for (int axis = 0; axis < axes; axis++) {
        const float before = predicted[cell - AIR_STEP(grid, axis)],
                    after = predicted[cell + AIR_STEP(grid, axis)];
        low = lower(low, lower(before, after));
        high = higher(high, higher(before, after));
    }
    return bounded(value, low, high);
}

#endif
