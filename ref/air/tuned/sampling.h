/* Sampling a grid, for a register of points. Where the air moves alike in neighbouring cells, the
 * points lie in consecutive cells too, and each corner is one load. */
#ifndef REF_AIR_TUNED_SAMPLING_H
#define REF_AIR_TUNED_SAMPLING_H

#include "ref/air/grid.h"
#include "ref/common/wide.h"
#include "ref/tuned.h"
#include "systems/air/cpu_layout.h"

typedef struct {
    floats x, y, z;
} wide3;

INLINE wide3 places_in(const places *found, int slot) {
    return (wide3){load_floats(found->x + slot), load_floats(found->y + slot),
                   load_floats(found->z + slot)};
}

INLINE wide3 wide_load3(const float *planes, int stride, int element, bool deep) {
    const wide2 flat = wide_load2(planes, stride, element);
    return (wide3){flat.x, flat.y, deep ? load_floats(planes + 2 * stride + element) : splat(0.0f)};
}

INLINE floats wide_weight(const float *weights, air_grid grid, int plane, int cell) {
    return load_floats(weights + plane * grid.stride + cell);
}

INLINE floats between_faces(const float *velocity, air_grid grid, int axis, int cell) {
    const float *faces = velocity + axis * grid.stride + cell;
    return 0.5f * (load_floats(faces) + load_floats(faces + AIR_STEP(grid, axis)));
}

INLINE wide3 wide_at_centre(const float *velocity, air_grid grid, int cell, bool deep) {
    return (wide3){between_faces(velocity, grid, 0, cell), between_faces(velocity, grid, 1, cell),
                   deep ? between_faces(velocity, grid, 2, cell) : splat(0.0f)};
}

INLINE floats wide_on_face(const float *velocity, air_grid grid, int component, int axis,
                           int cell) {
    const float *values = velocity + component * grid.stride + cell;
    if (component == axis)
        return load_floats(values);
    const float *first = values - AIR_STEP(grid, axis);
    const int near = AIR_STEP(grid, component < axis ? component : axis),
              far = AIR_STEP(grid, component < axis ? axis : component);
    return 0.25f * ((load_floats(first) + load_floats(first + near)) +
                    (load_floats(first + far) + load_floats(first + far + near)));
}

INLINE wide3 wide_face_velocity(const float *velocity, air_grid grid, int axis, int cell,
                                bool deep) {
    return (wide3){wide_on_face(velocity, grid, 0, axis, cell),
                   wide_on_face(velocity, grid, 1, axis, cell),
                   deep ? wide_on_face(velocity, grid, 2, axis, cell) : splat(0.0f)};
}

INLINE floats within(floats x, floats room) {
    return wide_lesser(wide_greater(x, -room), room);
}

INLINE wide3 wide_travel(wide3 velocity, float cells_per_speed, floats room) {
    return (wide3){within(velocity.x * cells_per_speed, room),
                   within(velocity.y * cells_per_speed, room),
                   within(velocity.z * cells_per_speed, room)};
}

INLINE wide3 wide_difference3(wide3 a, wide3 b) {
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* An advected speed with buoyancy and drag added, on the faces that are open. */
INLINE floats forced(const float *weights, const float *temperature, const air_flow_params *args,
                     int axis, int cell, floats speed) {
    if (axis == 1)
        speed += args->buoyancy * (0.5f * (load_floats(temperature + cell - args->grid.pitch) +
                                           load_floats(temperature + cell)));
    const float wind[3] = {args->wind_x, args->wind_y, 0.0f};
    return where(wide_weight(weights, args->grid, AIR_FACE(axis), cell) > 0.0f,
                 wide_lerp(speed, splat(wind[axis]), splat(args->drag)));
}

/* The lowest of the cells around each point, and the way from there. */
typedef struct {
    int cell[WIDTH];
    wide3 way;
    bool is_consecutive;
} stencils;

/* The points are first kept between `low` and `high`, on each axis. */
INLINE void find_stencils(stencils *found, air_grid grid, wide3 point, vec3 low, vec3 high,
                          bool deep) {
    const wide3 held = {wide_clamped(point.x, low.x, high.x), wide_clamped(point.y, low.y, high.y),
                        deep ? wide_clamped(point.z, low.z, high.z) : splat(0.0f)};
    const ints x = truncated(held.x), y = truncated(held.y), z = truncated(held.z);
    const ints cell = z * grid.slab + y * grid.pitch + x;
    store_ints(found->cell, cell);
    found->way = wide_difference3(held, (wide3){floats_from(x), floats_from(y), floats_from(z)});
    found->is_consecutive = !is_any(cell - ELEMENT_NUMBERS != cell[0]);
}

/* Among the faces that hold one component of the velocity. */
INLINE void find_faces(stencils *found, air_grid grid, int axis, wide3 point, bool deep) {
    find_stencils(found, grid, point, (vec3){1.0f, 1.0f, 1.0f},
                  (vec3){(float)(grid.columns + (axis == 0)), (float)(grid.rows + (axis == 1)),
                         (float)(grid.layers + (axis == 2))},
                  deep);
}

/* Among the cells' centres. */
INLINE void find_centres(stencils *found, air_grid grid, wide3 point, bool deep) {
    find_faces(found, grid, -1, point, deep);
}

INLINE wide2 pairs_at(const float *values, const stencils *at, bool is_consecutive) {
    return is_consecutive ? wide_load2(values, 1, at->cell[0]) : gather_pairs(values, at->cell);
}

INLINE floats wide_bilinear(const float *values, int pitch, const stencils *at,
                            bool is_consecutive) {
    const wide2 low = pairs_at(values, at, is_consecutive),
                high = pairs_at(values + pitch, at, is_consecutive);
    return wide_lerp(wide_lerp(low.x, low.y, at->way.x), wide_lerp(high.x, high.y, at->way.x),
                     at->way.y);
}

INLINE floats sampled_as(const float *values, air_grid grid, const stencils *at,
                         bool is_consecutive, bool deep) {
    const floats rear = wide_bilinear(values, grid.pitch, at, is_consecutive);
    return deep ? wide_lerp(rear, wide_bilinear(values + grid.slab, grid.pitch, at, is_consecutive),
                            at->way.z)
                : rear;
}

INLINE floats values_at(const float *values, air_grid grid, const stencils *at, bool deep) {
    return at->is_consecutive ? sampled_as(values, grid, at, true, deep)
                              : sampled_as(values, grid, at, false, deep);
}

#endif
