// Walking and sampling an air grid: the twin of ref/air/grid.h. GLSL cannot pass a lane to a
// function, so what takes one is a macro.

#define WEIGHT(weights, grid, plane, cell) weights[(plane) * (grid).stride + (cell)]
#define IS_AIR(cell) (WEIGHT(lane_weights, args.grid, AIR_INVERSE_SUM, cell) > 0.0)

ivec2 place_of(air_grid grid, int cell) {
    int y = int(uint(cell) / uint(grid.pitch));
    return ivec2(cell - y * grid.pitch, y);
}

vec2 upstream(vec2 point, vec2 velocity, float cells_per_speed, float room) {
    return vec2(point.x - clamped(velocity.x * cells_per_speed, -room, room),
                point.y - clamped(velocity.y * cells_per_speed, -room, room));
}

struct corners {
    int cell;
    float lower_left, lower_right, upper_left, upper_right;
};

// Defines corners_around() over the lane that holds each cell's room.
#define DEFINE_CORNERS_AROUND(room)                                                       \
    corners corners_around(air_grid grid, vec2 point) {                                   \
        float x = clamped(point.x, 0.0, float(grid.columns) + 0.75);                      \
        float y = clamped(point.y, 0.5, float(grid.rows) + 0.75);                         \
        int cell = int(y) * grid.pitch + int(x);                                          \
        float right = x - float(int(x)), up = y - float(int(y));                          \
        float left = 1.0 - right, down = 1.0 - up;                                        \
        float lower_left = room[cell] > 0.0 ? left * down : 0.0;                          \
        float lower_right = room[cell + 1] > 0.0 ? right * down : 0.0;                    \
        float upper_left = room[cell + grid.pitch] > 0.0 ? left * up : 0.0;               \
        float upper_right = room[cell + grid.pitch + 1] > 0.0 ? right * up : 0.0;         \
        float total = (lower_left + lower_right) + (upper_left + upper_right);            \
        float scale = reciprocal(greater(total, AIR_LEAST_WEIGHT));                       \
        return corners(cell, lower_left * scale, lower_right * scale, upper_left * scale, \
                       upper_right * scale);                                              \
    }

#define SAMPLED(scalar, grid, at)                                               \
    ((at.lower_left * scalar[at.cell] + at.lower_right * scalar[at.cell + 1]) + \
     (at.upper_left * scalar[at.cell + grid.pitch] +                            \
      at.upper_right * scalar[at.cell + grid.pitch + 1]))
