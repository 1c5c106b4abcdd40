/* MacCormack corrector for the temperature and the tracer. */
#include "ref/air/trace.h"
#include "systems/air/maccormack_layout.h"

INLINE float corrected(const float *before, const float *predicted, air_grid grid, int cell,
                       stencil ahead, float share, bool deep) {
    const float loss = before[cell] - value_at(predicted, grid, ahead, deep);
    return limited(predicted[cell] + share * loss, predicted, grid, cell, deep);
}

INLINE void correct_cell(const air_maccormack_scalars_lanes *lane, const air_flow_params *args,
                         int cell, vec3 point, bool deep) {
    const air_grid grid = args->grid;
    const float room = lane->room[cell];
    const vec3 shift =
        travel(at_centre(lane->velocity, grid, cell, deep), args->cells_per_speed, room);
    const vec3 ahead = {point.x + shift.x, point.y + shift.y, point.z + shift.z};
    const float share = correction_share(grid, ahead, shift, room, deep);
    const stencil at = stencil_at(grid, ahead, deep);
    const float heat = corrected(lane->temperature, lane->predicted, grid, cell, at, share, deep);
    const float tracer =
        corrected(lane->tracer, lane->predicted_tracer, grid, cell, at, share, deep);
    lane->carried[cell] = canonical(only_in_air(lane->weights, grid, cell, heat));
    lane->carried_tracer[cell] = canonical(only_in_air(lane->weights, grid, cell, tracer));
}

GRID_STAGE(air, maccormack_scalars, SAMPLING_GRAIN) {
    for (int element = work.begin; element < work.end; element += PLACES) {
        const int count = places_from(element, work), first = element + AIR_FIRST(args->grid);
        places points;
        find_places(&points, args->grid, element, count);
        SIMD
        for (int slot = 0; slot < count; slot++)
            correct_cell(lane, args, first + slot, place_in(&points, slot), deep);
    }
}
