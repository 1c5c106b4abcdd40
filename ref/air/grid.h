/* Walking and sampling an air grid. */
#ifndef REF_AIR_GRID_H
#define REF_AIR_GRID_H

#include "ref/common/maths.h"
#include "systems/air/layout.h"

enum { STENCIL_GRAIN = 16384, SAMPLING_GRAIN = 2048 };

/* Begins a stage that is compiled for 2D and for 3D: its body also sees the constant `deep`. */
#define GRID_STAGE(family, name, grain)                                                    \
    INLINE void name##_in(const family##_##name##_lanes *lane,                             \
                          const family##_##name##_arguments *args, share part, bool deep); \
    REF_STAGE(family, name, grain) {                                                       \
        if (args->grid.slab)                                                               \
            name##_in(lane, args, part, true);                                             \
        else                                                                               \
            name##_in(lane, args, part, false);                                            \
    }                                                                                      \
    INLINE void name##_in(const family##_##name##_lanes *lane,                             \
                          const family##_##name##_arguments *args, share part, bool deep)

/* The cells of one row that fall in a share: (begin, y, z) up to (end, y, z). */
typedef struct {
    int line; /* counts rows through all layers */
    int y, z, begin, end;
} row_span;

INLINE row_span span_in_row(air_grid grid, share part, int line) {
    const int first = (line - 1) * grid.pitch, layer = grid.slab ? line / (grid.rows + 2) : 0;
    return (row_span){line, line - layer * (grid.rows + 2), layer + 1,
                      part.begin > first ? part.begin - first : 0,
                      part.end - first < grid.pitch ? part.end - first : grid.pitch};
}

#define FOR_EACH_ROW(row, grid, part)                                                            \
    for (row_span row = span_in_row(grid, part, (part).begin / (grid).pitch + 1); (row).end > 0; \
         (row) = span_in_row(grid, part, (row).line + 1))

INLINE int cell_at(air_grid grid, int x, int y, int z) {
    return z * grid.slab + y * grid.pitch + x;
}

/* A lane with a plane for each axis. In 2D, z is 0. */
INLINE vec3 load3(const float *planes, int stride, int element, bool deep) {
    return (vec3){planes[element], planes[stride + element],
                  deep ? planes[2 * stride + element] : 0.0f};
}

INLINE void store3(float *planes, int stride, int element, vec3 value, bool deep) {
    store2(planes, stride, element, (vec2){value.x, value.y});
    if (deep)
        planes[2 * stride + element] = canonical(value.z);
}

INLINE float weight(const float *weights, air_grid grid, int plane, int cell) {
    return weights[plane * grid.stride + cell];
}

/* `value` in a cell of air, and 0 in a solid or a ghost. */
INLINE float only_in_air(const float *weights, air_grid grid, int cell, float value) {
    return pick(weight(weights, grid, AIR_INVERSE_SUM, cell) > 0.0f, value, 0.0f);
}

/* `value` on a cell's lower face along an axis if air passes it, and else 0. */
INLINE float only_if_open(const float *weights, air_grid grid, int axis, int cell, float value) {
    return pick(weight(weights, grid, AIR_FACE(axis), cell) > 0.0f, value, 0.0f);
}

INLINE float driven_out(const float *weights, const float *pressure, air_grid grid, int axis,
                        int cell) {
    const int step = AIR_STEP(grid, axis);
    return weight(weights, grid, AIR_FACE(axis), cell) * (pressure[cell] - pressure[cell - step]) +
           weight(weights, grid, AIR_FACE(axis), cell + step) *
               (pressure[cell] - pressure[cell + step]);
}

/* The outflow that `pressure` still fails to give a cell. */
INLINE float residual(const float *weights, const float *demand, const float *pressure,
                      air_grid grid, int cell, bool deep) {
    const float flat =
        driven_out(weights, pressure, grid, 0, cell) + driven_out(weights, pressure, grid, 1, cell);
    return demand[cell] - (deep ? flat + driven_out(weights, pressure, grid, 2, cell) : flat);
}

/* Where the air now at `point` was a step ago, going no further than `room` along any axis. */
INLINE vec3 upstream(vec3 point, vec3 velocity, float cells_per_speed, float room) {
    return (vec3){point.x - clamped(velocity.x * cells_per_speed, -room, room),
                  point.y - clamped(velocity.y * cells_per_speed, -room, room),
                  point.z - clamped(velocity.z * cells_per_speed, -room, room)};
}

INLINE float bilinear(const float *values, int cell, int pitch, float right, float up) {
    return lerp(lerp(values[cell], values[cell + 1], right),
                lerp(values[cell + pitch], values[cell + pitch + 1], right), up);
}

/* One component of the velocity at a point, which is measured in its faces and kept within them. */
INLINE float interpolated(const float *velocity, air_grid grid, int axis, vec3 point, bool deep) {
    const float *component = velocity + axis * grid.stride;
    const float x = clamped(point.x, 1.0f, (float)(grid.columns + (axis == 0)));
    const float y = clamped(point.y, 1.0f, (float)(grid.rows + (axis == 1)));
    const float z = deep ? clamped(point.z, 1.0f, (float)(grid.layers + (axis == 2))) : 0.0f;
    const int cell = cell_at(grid, (int)x, (int)y, (int)z);
    const float right = x - (float)(int)x, up = y - (float)(int)y;
    const float rear = bilinear(component, cell, grid.pitch, right, up);
    return deep ? lerp(rear, bilinear(component, cell + grid.slab, grid.pitch, right, up),
                       z - (float)(int)z)
                : rear;
}

/* The four cells around a point, with bilinear weights shared out among those that are not solid.
 */
typedef struct {
    int cell; /* the lower left one */
    float lower_left, lower_right, upper_left, upper_right;
} corners;

INLINE corners corners_around(const float *room, air_grid grid, vec2 point) {
    const float x = clamped(point.x, 0.0f, (float)grid.columns + 0.75f);
    const float y = clamped(point.y, 0.5f, (float)grid.rows + 0.75f);
    const int cell = (int)y * grid.pitch + (int)x;
    const float right = x - (float)(int)x, up = y - (float)(int)y;
    const float left = 1.0f - right, down = 1.0f - up;
    const float lower_left = pick(room[cell] > 0.0f, left * down, 0.0f);
    const float lower_right = pick(room[cell + 1] > 0.0f, right * down, 0.0f);
    const float upper_left = pick(room[cell + grid.pitch] > 0.0f, left * up, 0.0f);
    const float upper_right = pick(room[cell + grid.pitch + 1] > 0.0f, right * up, 0.0f);
    const float total = (lower_left + lower_right) + (upper_left + upper_right);
    const float scale = reciprocal(greater(total, AIR_LEAST_WEIGHT));
    return (corners){cell, lower_left * scale, lower_right * scale, upper_left * scale,
                     upper_right * scale};
}

INLINE float sampled(const float *scalar, air_grid grid, corners at) {
    return (at.lower_left * scalar[at.cell] + at.lower_right * scalar[at.cell + 1]) +
           (at.upper_left * scalar[at.cell + grid.pitch] +
            at.upper_right * scalar[at.cell + grid.pitch + 1]);
}

#endif
