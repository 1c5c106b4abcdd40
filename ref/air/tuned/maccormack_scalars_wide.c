/* air.maccormack_scalars, a register of cells at a time. */
#include "ref/air/tuned/corrector.h"

INLINE void correct_cells(const air_maccormack_scalars_wide_lanes *lane, air_grid grid, int cell,
                          const round_trips *trip, bool deep) {
    const ints in_air = wide_weight(lane->weights, grid, AIR_INVERSE_SUM, cell) > 0.0f;
    const floats heat = corrected(lane->temperature, lane->predicted, grid, cell, trip, deep);
    store_floats(lane->carried + cell, wide_canonical(where(in_air, heat)));
    const floats tracer = corrected(lane->tracer, lane->predicted_tracer, grid, cell, trip, deep);
    store_floats(lane->carried_tracer + cell, wide_canonical(where(in_air, tracer)));
}

INLINE void correct_block(const air_maccormack_scalars_wide_lanes *lane,
                          const air_flow_params *args, int element, thread_share work, bool deep) {
    const air_grid grid = args->grid;
    const int count = places_from(element, work), first = element + AIR_FIRST(grid);
    places points;
    find_places(&points, grid, element, count);
    round_trips trips[PLACES / WIDTH];
    for (int i = 0; i < count / WIDTH; i++) {
        const int cell = first + i * WIDTH;
        const wide3 ahead = set_out(&trips[i], args, places_in(&points, i * WIDTH),
                                    wide_at_centre(lane->velocity, grid, cell, deep),
                                    load_floats(lane->room + cell), deep);
        find_centres(&trips[i].ahead, grid, ahead, deep);
    }
    for (int i = 0; i < count / WIDTH; i++)
        correct_cells(lane, grid, first + i * WIDTH, &trips[i], deep);
}

REF_TUNED_STAGE(air, maccormack_scalars_wide, SAMPLING_GRAIN) {
    const int last = work.end;
    work.end = work.begin + in_whole_registers(work.end - work.begin);
    for (int element = work.begin; element < work.end; element += PLACES)
        if (args->grid.slab)
            correct_block(lane, args, element, work, true);
        else
            correct_block(lane, args, element, work, false);
    RUN_PLAIN(air, maccormack_scalars, AIR_MACCORMACK_SCALARS, args, work.end, last);
}
