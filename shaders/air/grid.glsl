// Walking and sampling an air grid: the twin of ref/air/grid.h. GLSL cannot pass a lane to a
// function, so what takes one is a macro.

#define WEIGHT(weights, grid, plane, cell) weights[(plane) * (grid).stride + (cell)]
#define IS_AIR(cell) (WEIGHT(lane_weights, args.grid, AIR_INVERSE_SUM, cell) > 0.0)
#define IS_OPEN(weights, grid, axis, cell) (WEIGHT(weights, grid, AIR_FACE(axis), cell) > 0.0)
#define DEEP (args.grid.slab != 0)
#define AXES (DEEP ? 3 : 2)

#define LOAD3(planes, stride, element) \
    vec3(LOAD2(planes, stride, element), DEEP ? planes[2 * (stride) + (element)] : 0.0)
#define STORE3(planes, stride, element, value) \
    for (int plane = 0; plane < AXES; plane++) \
    planes[plane * (stride) + (element)] = canonical((value)[plane])

ivec3 place_of(air_grid grid, int cell) {
    int z = grid.slab != 0 ? int(uint(cell) / uint(grid.slab)) : 1;
    int in_layer = cell - z * grid.slab, y = int(uint(in_layer) / uint(grid.pitch));
    return ivec3(in_layer - y * grid.pitch, y, z);
}

int cell_at(air_grid grid, ivec3 at) {
    return at.z * grid.slab + at.y * grid.pitch + at.x;
}

#define AT_CENTRE(velocity, grid, axis, cell)           \
    (0.5 * (velocity[(axis) * (grid).stride + (cell)] + \
            velocity[(axis) * (grid).stride + (cell) + AIR_STEP(grid, axis)]))

vec3 upstream(vec3 point, vec3 velocity, float cells_per_speed, float room) {
    return vec3(point.x - clamped(velocity.x * cells_per_speed, -room, room),
                point.y - clamped(velocity.y * cells_per_speed, -room, room),
                point.z - clamped(velocity.z * cells_per_speed, -room, room));
}

#define BILINEAR(values, cell, pitch, right, up)        \
    lerp(lerp(values[cell], values[(cell) + 1], right), \
         lerp(values[(cell) + (pitch)], values[(cell) + (pitch) + 1], right), up)

// Defines interpolated() over the lane that holds the velocity.
#define DEFINE_INTERPOLATED(velocity)                                                         \
    float interpolated(air_grid grid, int axis, vec3 point) {                                 \
        float x = clamped(point.x, 1.0, float(grid.columns + int(axis == 0)));                \
        float y = clamped(point.y, 1.0, float(grid.rows + int(axis == 1)));                   \
        float z = DEEP ? clamped(point.z, 1.0, float(grid.layers + int(axis == 2))) : 0.0;    \
        int cell = axis * grid.stride + cell_at(grid, ivec3(x, y, z));                        \
        float right = x - float(int(x)), up = y - float(int(y));                              \
        float rear = BILINEAR(velocity, cell, grid.pitch, right, up);                         \
        return DEEP ? lerp(rear, BILINEAR(velocity, cell + grid.slab, grid.pitch, right, up), \
                           z - float(int(z)))                                                 \
                    : rear;                                                                   \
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
