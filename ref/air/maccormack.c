/* MacCormack corrector for the velocity. Makes good what advection lost, then adds the buoyancy and
 * the drag that the predictor has left out. */
#include "ref/air/trace.h"
#include "systems/air/maccormack_layout.h"

INLINE float corrected(const air_maccormack_lanes *lane, const air_flow_params *args, int axis,
                       int cell, vec3 point, bool deep) {
    const air_grid grid = args->grid;
    const float *predicted = lane->predicted + axis * grid.stride, room = lane->room[cell];
    const vec3 shift =
        travel(face_velocity(lane->velocity, grid, axis, cell, deep), args->cells_per_speed, room);
    const vec3 ahead = {point.x + shift.x, point.y + shift.y, point.z + shift.z};
    const float loss = lane->velocity[axis * grid.stride + cell] -
                       interpolated(lane->predicted, grid, axis, ahead, deep);
    return limited(predicted[cell] + correction_share(grid, ahead, shift, room, deep) * loss,
                   predicted, grid, cell, deep);
}

INLINE void correct_face(const air_maccormack_lanes *lane, const air_flow_params *args, int axis,
                         int cell, vec3 point, float lift, float wind, bool deep) {
    const float speed =
        lerp(corrected(lane, args, axis, cell, point, deep) + lift, wind, args->drag);
    lane->advected[axis * args->grid.stride + cell] =
        canonical(only_if_open(lane->weights, args->grid, axis, cell, speed));
}

INLINE void correct_cell(const air_maccormack_lanes *lane, const air_flow_params *args, int cell,
                         vec3 point, bool deep) {
    const float lift =
        args->buoyancy *
        (0.5f * (lane->temperature[cell - args->grid.pitch] + lane->temperature[cell]));
    correct_face(lane, args, 0, cell, point, 0.0f, args->wind_x, deep);
    correct_face(lane, args, 1, cell, point, lift, args->wind_y, deep);
    if (deep)
        correct_face(lane, args, 2, cell, point, 0.0f, 0.0f, deep);
}

GRID_STAGE(air, maccormack, SAMPLING_GRAIN) {
    for (int element = work.begin; element < work.end; element += PLACES) {
        const int count = places_from(element, work), first = element + AIR_FIRST(args->grid);
        places points;
        find_places(&points, args->grid, element, count);
        SIMD
        for (int slot = 0; slot < count; slot++)
            correct_cell(lane, args, first + slot, place_in(&points, slot), deep);
    }
}
