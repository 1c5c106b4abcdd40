/* Walking and sampling an air grid. */
#ifndef REF_AIR_GRID_H
#define REF_AIR_GRID_H

#include "ref/common/maths.h"
#include "systems/air/layout.h"

enum { STENCIL_GRAIN = 16384, SAMPLING_GRAIN = 2048 };

/* Begins a stage that is compiled for 2D and for 3D: its body also sees the constant `deep`. */
#define GRID_STAGE(family, name, grain)                                                           \
    INLINE void name##_in(const family##_##name##_lanes *lane,                                    \
                          const family##_##name##_arguments *args, thread_share work, bool deep); \
    REF_STAGE(family, name, grain) {                                                              \
        if (args->grid.slab)                                                                      \
            name##_in(lane, args, work, true);                                                    \
        else                                                                                      \
            name##_in(lane, args, work, false);                                                   \
    }                                                                                             \
    INLINE void name##_in(const family##_##name##_lanes *lane,                                    \
                          const family##_##name##_arguments *args, thread_share work, bool deep)

/* The cells of one row that fall in a share: (begin, y, z) up to (end, y, z). */
typedef struct {
    int line; /* counts rows through all layers */
    int y, z, begin, end;
} row_span;

INLINE row_span span_in_row(air_grid grid, thread_share work, int line) {
    const int first = (line - 1) * grid.pitch, layer = grid.slab ? line / (grid.rows + 2) : 0;
    return (row_span){line, line - layer * (grid.rows + 2), layer + 1,
                      work.begin > first ? work.begin - first : 0,
                      work.end - first < grid.pitch ? work.end - first : grid.pitch};
}

#define FOR_EACH_ROW(row, grid, work)                                                            \
    for (row_span row = span_in_row(grid, work, (work).begin / (grid).pitch + 1); (row).end > 0; \
         (row) = span_in_row(grid, work, (row).line + 1))

/* The places of a block of a dispatch's elements. With them a costly loop runs on over the ends of
 * rows, where it would otherwise finish each without SIMD. */
enum { PLACES = 256 };

typedef struct {
    float x[PLACES], y[PLACES], z[PLACES];
} places;

INLINE void find_places(places *found, air_grid grid, int first, int count) {
    const thread_share block = {first, first + count, 0};
    int slot = 0;
    FOR_EACH_ROW (row, grid, block) {
        const int begin = row.begin, end = row.end, start = slot - begin;
        const float y = (float)row.y, z = (float)row.z;
        SIMD
        for (int x = begin; x < end; x++) {
            found->x[start + x] = (float)x;
            found->y[start + x] = y;
            found->z[start + x] = z;
        }
        slot += end - begin;
    }
}

INLINE vec3 place_in(const places *found, int slot) {
    return (vec3){found->x[slot], found->y[slot], found->z[slot]};
}

/* Of the block that starts at an element. */
INLINE int places_from(int first, thread_share work) {
    return work.end - first < PLACES ? work.end - first : PLACES;
}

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

INLINE vec3 at_centre(const float *velocity, air_grid grid, int cell, bool deep) {
    const float *u = velocity, *v = u + grid.stride, *w = v + grid.stride;
    return (vec3){0.5f * (u[cell] + u[cell + 1]), 0.5f * (v[cell] + v[cell + grid.pitch]),
                  deep ? 0.5f * (w[cell] + w[cell + grid.slab]) : 0.0f};
}

/* clamped(), in the form that becomes two instructions. It vectorises in the loops that sample. */
INLINE float bounded(float x, float low, float high) {
    x = x > low ? x : low;
    return x < high ? x : high;
}

/* Where the air now at `point` was a step ago, going no further than `room` along any axis. */
INLINE vec3 upstream(vec3 point, vec3 velocity, float cells_per_speed, float room) {
    return (vec3){point.x - bounded(velocity.x * cells_per_speed, -room, room),
                  point.y - bounded(velocity.y * cells_per_speed, -room, room),
                  point.z - bounded(velocity.z * cells_per_speed, -room, room)};
}

/* The corners share one index, which is then taken out of its vector only once. */
INLINE float bilinear(const float *values, int cell, int pitch, float right, float up) {
    return lerp(lerp(values[cell], (values + 1)[cell], right),
                lerp((values + pitch)[cell], (values + pitch + 1)[cell], right), up);
}

/* One component of the velocity at a point, which is measured in its faces and kept within them. */
INLINE float interpolated(const float *velocity, air_grid grid, int axis, vec3 point, bool deep) {
    const float *component = velocity + axis * grid.stride;
    const float x = bounded(point.x, 1.0f, (float)(grid.columns + (axis == 0)));
    const float y = bounded(point.y, 1.0f, (float)(grid.rows + (axis == 1)));
    const float z = deep ? bounded(point.z, 1.0f, (float)(grid.layers + (axis == 2))) : 0.0f;
    const int cell = cell_at(grid, (int)x, (int)y, (int)z);
    const float right = x - (float)(int)x, up = y - (float)(int)y;
    const float rear = bilinear(component, cell, grid.pitch, right, up);
    return deep ? lerp(rear, bilinear(component + grid.slab, cell, grid.pitch, right, up),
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
