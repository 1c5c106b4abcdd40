/* Walking and sampling an air grid. */
#ifndef REF_AIR_GRID_H
#define REF_AIR_GRID_H

#include "ref/common/maths.h"
#include "systems/air/layout.h"

enum { STENCIL_GRAIN = 16384, SAMPLING_GRAIN = 2048 };

/* The cells of one row that fall in a share: (begin, y) up to (end, y). */
typedef struct {
    int y, begin, end;
} row_span;

INLINE row_span span_in_row(air_grid grid, share part, int y) {
    const int first = (y - 1) * grid.pitch;
    return (row_span){y, part.begin > first ? part.begin - first : 0,
                      part.end - first < grid.pitch ? part.end - first : grid.pitch};
}

#define FOR_EACH_ROW(row, grid, part)                                                            \
    for (row_span row = span_in_row(grid, part, (part).begin / (grid).pitch + 1); (row).end > 0; \
         (row) = span_in_row(grid, part, (row).y + 1))

INLINE float weight(const float *weights, air_grid grid, int plane, int cell) {
    return weights[plane * grid.stride + cell];
}

/* `value` in a cell of air, and 0 in a solid or a ghost. */
INLINE float only_in_air(const float *weights, air_grid grid, int cell, float value) {
    return pick(weight(weights, grid, AIR_INVERSE_SUM, cell) > 0.0f, value, 0.0f);
}

/* The outflow that `pressure` still fails to give a cell. */
INLINE float residual(const float *weights, const float *demand, const float *pressure,
                      air_grid grid, int cell) {
    const float own = pressure[cell];
    const float across = weight(weights, grid, AIR_LEFT, cell) * (own - pressure[cell - 1]) +
                         weight(weights, grid, AIR_LEFT, cell + 1) * (own - pressure[cell + 1]);
    const float upright =
        weight(weights, grid, AIR_BELOW, cell) * (own - pressure[cell - grid.pitch]) +
        weight(weights, grid, AIR_BELOW, cell + grid.pitch) * (own - pressure[cell + grid.pitch]);
    return demand[cell] - (across + upright);
}

/* Where the air now at `point` was a step ago, going no further than `room` along either axis. */
INLINE vec2 upstream(vec2 point, vec2 velocity, float cells_per_speed, float room) {
    return (vec2){point.x - clamped(velocity.x * cells_per_speed, -room, room),
                  point.y - clamped(velocity.y * cells_per_speed, -room, room)};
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
