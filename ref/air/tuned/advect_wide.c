/* air.advect, a register of cells at a time. */
#include "ref/air/tuned/sampling.h"
#include "ref/common/atomics.h"

INLINE void trace_back(const air_advect_wide_lanes *lane, const air_flow_params *args, int axis,
                       int cell, wide3 point, stencils *from, bool deep) {
    const wide3 shift =
        wide_travel(wide_face_velocity(lane->velocity, args->grid, axis, cell, deep),
                    args->cells_per_speed, load_floats(lane->room + cell));
    find_faces(from, args->grid, axis, wide_difference3(point, shift), deep);
}

INLINE floats new_speed(const air_advect_wide_lanes *lane, const air_flow_params *args, int axis,
                        int cell, const stencils *from, bool deep) {
    const air_grid grid = args->grid;
    return forced(lane->weights, lane->temperature, args, axis, cell,
                  values_at(lane->velocity + axis * grid.stride, grid, from, deep));
}

/* Returns the cells whose air is too fast. */
INLINE ints advect_block(const air_advect_wide_lanes *lane, const air_flow_params *args,
                         int element, int count, bool deep) {
    const int first = element + AIR_FIRST(args->grid), axes = deep ? 3 : 2;
    places points;
    find_places(&points, args->grid, element, count);
    floats speed[3][PLACES / WIDTH];
    UNROLL
    for (int axis = 0; axis < axes; axis++) {
        stencils from[PLACES / WIDTH];
        for (int i = 0; i < count / WIDTH; i++)
            trace_back(lane, args, axis, first + i * WIDTH, places_in(&points, i * WIDTH), &from[i],
                       deep);
        for (int i = 0; i < count / WIDTH; i++)
            speed[axis][i] = new_speed(lane, args, axis, first + i * WIDTH, &from[i], deep);
    }
    ints any_wild = {0};
    for (int i = 0; i < count / WIDTH; i++) {
        const floats flat = wide_magnitude(speed[0][i]) + wide_magnitude(speed[1][i]);
        const ints wild =
            wide_beyond(deep ? flat + wide_magnitude(speed[2][i]) : flat, AIR_SPEED_LIMIT);
        UNROLL
        for (int axis = 0; axis < axes; axis++)
            store_floats(lane->advected + axis * args->grid.stride + first + i * WIDTH,
                         wide_canonical(where(~wild, speed[axis][i])));
        any_wild |= wild;
    }
    return any_wild;
}

REF_TUNED_STAGE(air, advect_wide, SAMPLING_GRAIN) {
    const int last = work.end;
    work.end = work.begin + in_whole_registers(work.end - work.begin);
    ints wild = {0};
    for (int element = work.begin; element < work.end; element += PLACES)
        wild |= args->grid.slab
                    ? advect_block(lane, args, element, places_from(element, work), true)
                    : advect_block(lane, args, element, places_from(element, work), false);
    if (is_any(wild))
        report_fault(lane->faults, args->fault, work.substep);
    RUN_PLAIN(air, advect, AIR_ADVECT, args, work.end, last);
}
