/* Moves the velocity along itself (Stam, "Stable Fluids", 1999), then adds buoyancy and drag. */
#include "ref/air/trace.h"
#include "ref/common/atomics.h"

INLINE float arriving(const air_advect_lanes *lane, const air_flow_params *args, int axis, int cell,
                      vec3 point, bool deep) {
    const air_grid grid = args->grid;
    const vec3 velocity = face_velocity(lane->velocity, grid, axis, cell, deep);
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
