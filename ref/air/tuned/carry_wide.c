/* air.carry, a register of cells at a time. */
#include "ref/air/tuned/corners.h"

INLINE void trace_back(const air_carry_wide_lanes *lane, const air_flow_params *args, int cell,
                       wide3 point, wide_corners *from) {
    const wide3 shift = wide_travel(wide_at_centre(lane->velocity, args->grid, cell, false),
                                    args->cells_per_speed, load_floats(lane->room + cell));
    find_corners(from, lane->room, args->grid, (wide2){point.x - shift.x, point.y - shift.y});
}

INLINE void carry(const air_carry_wide_lanes *lane, air_grid grid, int cell,
                  const wide_corners *from) {
    const ints in_air = wide_weight(lane->weights, grid, AIR_INVERSE_SUM, cell) > 0.0f;
    store_floats(lane->after + cell,
                 wide_canonical(where(in_air, wide_sampled(lane->before, grid, from))));
}

REF_TUNED_STAGE(air, carry_wide, SAMPLING_GRAIN) {
    const int last = work.end;
    work.end = work.begin + in_whole_registers(work.end - work.begin);
    for (int element = work.begin; element < work.end; element += PLACES) {
        const int count = places_from(element, work), first = element + AIR_FIRST(args->grid);
        places points;
        find_places(&points, args->grid, element, count);
        wide_corners from[PLACES / WIDTH];
        for (int i = 0; i < count / WIDTH; i++)
            trace_back(lane, args, first + i * WIDTH, places_in(&points, i * WIDTH), &from[i]);
        for (int i = 0; i < count / WIDTH; i++)
            carry(lane, args->grid, first + i * WIDTH, &from[i]);
    }
    RUN_PLAIN(air, carry, AIR_CARRY, args, work.end, last);
}
