// Following the air for one step, and what the MacCormack corrector makes of it: the twin of
// ref/air/trace.h.
#include "air/grid.glsl"

// Defines face_velocity(), the velocity on a cell's lower face along an axis, over a lane.
#define DEFINE_FACE_VELOCITY(velocity)                                          \
    float on_face(air_grid grid, int component, int axis, int cell) {           \
        int own = component * grid.stride + cell;                               \
        if (component == axis)                                                  \
            return velocity[own];                                               \
        int first = own - AIR_STEP(grid, axis);                                 \
        int near = AIR_STEP(grid, min(component, axis)),                        \
            far = AIR_STEP(grid, max(component, axis));                         \
        return 0.25 * ((velocity[first] + velocity[first + near]) +             \
                       (velocity[first + far] + velocity[first + far + near])); \
    }                                                                           \
    vec3 face_velocity(air_grid grid, int axis, int cell) {                     \
        return vec3(on_face(grid, 0, axis, cell), on_face(grid, 1, axis, cell), \
                    DEEP ? on_face(grid, 2, axis, cell) : 0.0);                 \
    }

#define CENTRE_VELOCITY(velocity, grid, cell)                                    \
    vec3(AT_CENTRE(velocity, grid, 0, cell), AT_CENTRE(velocity, grid, 1, cell), \
         DEEP ? AT_CENTRE(velocity, grid, 2, cell) : 0.0)

vec3 travel(vec3 velocity, float cells_per_speed, float room) {
    return vec3(clamped(velocity.x * cells_per_speed, -room, room),
                clamped(velocity.y * cells_per_speed, -room, room),
                clamped(velocity.z * cells_per_speed, -room, room));
}

struct stencil {
    int cell;
    vec3 way;
};

stencil stencil_at(air_grid grid, vec3 point) {
    vec3 at =
        vec3(clamped(point.x, 1.0, float(grid.columns)), clamped(point.y, 1.0, float(grid.rows)),
             DEEP ? clamped(point.z, 1.0, float(grid.layers)) : 0.0);
    return stencil(cell_at(grid, ivec3(at)), at - vec3(ivec3(at)));
}

// Defines `name`, which interpolates the plane of a lane that starts at `first`.
#define DEFINE_VALUE_AT(name, values)                                                          \
    float name(air_grid grid, int first, stencil at) {                                         \
        int cell = first + at.cell;                                                            \
        float rear = BILINEAR(values, cell, grid.pitch, at.way.x, at.way.y);                   \
        return DEEP ? lerp(rear,                                                               \
                           BILINEAR(values, cell + grid.slab, grid.pitch, at.way.x, at.way.y), \
                           at.way.z)                                                           \
                    : rear;                                                                    \
    }

float depth_within(float coordinate, int cells) {
    return lesser(coordinate, float(cells + 1) - coordinate);
}

float correction_share(air_grid grid, vec3 ahead, vec3 shift, float room) {
    float reach = greater(greater(magnitude(shift.x), magnitude(shift.y)), magnitude(shift.z));
    float inside = lesser(depth_within(ahead.x, grid.columns), depth_within(ahead.y, grid.rows));
    if (DEEP)
        inside = lesser(inside, depth_within(ahead.z, grid.layers));
    return 0.5 * saturated(lesser((room - 1.0) - reach, inside));
}

// Defines `name`, which holds a value within an element of a lane and its neighbours.
#define DEFINE_LIMITED(name, predicted)                               \
    float name(float value, air_grid grid, int element) {             \
        float low = predicted[element], high = low;                   \
        for (int axis = 0; axis < AXES; axis++) {                     \
            float before = predicted[element - AIR_STEP(grid, axis)], \
                  after = predicted[element + AIR_STEP(grid, axis)];  \
            low = lesser(low, lesser(before, after));                 \
            high = greater(high, greater(before, after));             \
        }                                                             \
        return clamped(value, low, high);                             \
    }
