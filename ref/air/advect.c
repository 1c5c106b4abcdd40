/* Moves the velocity along itself (Stam, "Stable Fluids", 1999), then adds buoyancy and drag. */
#include "ref/air/grid.h"
#include "ref/common/atomics.h"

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

INLINE float arriving(const air_advect_lanes *lane, const air_flow_params *args, int axis, int cell,
                      vec3 point, bool deep) {
    const air_grid grid = args->grid;
    const vec3 velocity = {on_face(lane->velocity, grid, 0, axis, cell),
                           on_face(lane->velocity, grid, 1, axis, cell),
                           deep ? on_face(lane->velocity, grid, 2, axis, cell) : 0.0f};
    return interpolated(lane->velocity, grid, axis,
                        upstream(point, velocity, args->cells_per_speed, lane->room[cell]), deep);
}

INLINE int advect(const air_advect_lanes *lane, const air_flow_params *args, int cell, vec3 point,
                  bool deep) {
    const air_grid grid = args->grid;
    const float lift =
        args->buoyancy * (0.5f * (lane->temperature[cell - grid.pitch] + lane->temperature[cell]));

    const float across =
        only_if_open(lane->weights, grid, 0, cell,
                     lerp(arriving(lane, args, 0, cell, point, deep), args->wind_x, args->drag));
    const float upward = only_if_open(
        lane->weights, grid, 1, cell,
        lerp(arriving(lane, args, 1, cell, point, deep) + lift, args->wind_y, args->drag));
    const float forward =
        deep ? only_if_open(lane->weights, grid, 2, cell,
                            lerp(arriving(lane, args, 2, cell, point, deep), 0.0f, args->drag))
             : 0.0f;
    const int wild =
        beyond(magnitude(across) + magnitude(upward) + magnitude(forward), AIR_SPEED_LIMIT);
    store3(lane->advected, grid.stride, cell,
           (vec3){pick(wild, 0.0f, across), pick(wild, 0.0f, upward), pick(wild, 0.0f, forward)},
           deep);
    return wild;
}

GRID_STAGE(air, advect, SAMPLING_GRAIN) {
    int wild = 0;
    for (int element = work.begin; element < work.end; element += PLACES) {
        const int count = places_from(element, work), first = element + AIR_FIRST(args->grid);
        places points;
        find_places(&points, args->grid, element, count);
        SIMD_OR(wild)
        for (int slot = 0; slot < count; slot++)
            wild |= advect(lane, args, first + slot, place_in(&points, slot), deep);
    }
    if (wild)
        report_fault(lane->faults, args->fault, work.substep);
}
