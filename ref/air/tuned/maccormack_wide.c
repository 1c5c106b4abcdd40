/* air.maccormack, a register of cells at a time. */
#include "ref/air/tuned/corrector.h"

INLINE void correct_faces(const air_maccormack_wide_lanes *lane, const air_flow_params *args,
                          int axis, int cell, const round_trips *trip, bool deep) {
    const int plane = axis * args->grid.stride;
    const floats speed =
        corrected(lane->velocity + plane, lane->predicted + plane, args->grid, cell, trip, deep);
    store_floats(lane->advected + plane + cell,
                 wide_canonical(forced(lane->weights, lane->temperature, args, axis, cell, speed)));
}

INLINE void correct_block(const air_maccormack_wide_lanes *lane, const air_flow_params *args,
                          int element, thread_share work, bool deep) {
    const air_grid grid = args->grid;
    const int count = places_from(element, work), first = element + AIR_FIRST(grid);
    places points;
    find_places(&points, grid, element, count);
    const int axes = deep ? 3 : 2;
    UNROLL
    for (int axis = 0; axis < axes; axis++) {
        round_trips trips[PLACES / WIDTH];
        for (int i = 0; i < count / WIDTH; i++) {
            const int cell = first + i * WIDTH;
            const wide3 ahead = set_out(&trips[i], args, places_in(&points, i * WIDTH),
                                        wide_face_velocity(lane->velocity, grid, axis, cell, deep),
                                        load_floats(lane->room + cell), deep);
            find_faces(&trips[i].ahead, grid, axis, ahead, deep);
        }
        for (int i = 0; i < count / WIDTH; i++)
            correct_faces(lane, args, axis, first + i * WIDTH, &trips[i], deep);
    }
}

REF_TUNED_STAGE(air, maccormack_wide, SAMPLING_GRAIN) {
    const int last = work.end;
    work.end = work.begin + in_whole_registers(work.end - work.begin);
    for (int element = work.begin; element < work.end; element += PLACES)
        if (args->grid.slab)
            correct_block(lane, args, element, work, true);
        else
            correct_block(lane, args, element, work, false);
    RUN_PLAIN(air, maccormack, AIR_MACCORMACK, args, work.end, last);
}
