/* fireball.displace, a register of cells at a time. */
#include "ref/air/tuned/sampling.h"
#include "systems/fireball/cpu_layout.h"

typedef struct {
    stencils from;
    floats shift[3];
    ints in_air;
} traces;

INLINE void trace_back(const fireball_displace_wide_lanes *lane,
                       const fireball_turbulence_params *args, int cell, wide3 point, traces *trace,
                       bool deep) {
    const wide3 shift = wide_travel(wide_at_centre(lane->air_velocity, args->grid, cell, deep),
                                    args->cells_per_speed, load_floats(lane->air_room + cell));
    find_centres(&trace->from, args->grid, wide_difference3(point, shift), deep);
    trace->shift[0] = shift.x;
    trace->shift[1] = shift.y;
    trace->shift[2] = shift.z;
    trace->in_air = wide_weight(lane->air_weights, args->grid, AIR_INVERSE_SUM, cell) > 0.0f;
}

INLINE floats displaced(const float *before, air_grid grid, int axis, const traces *trace,
                        bool deep) {
    const floats come = values_at(before, grid, &trace->from, deep) + trace->shift[axis];
    return wide_canonical(where(trace->in_air, wide_clamped(come, -FIREBALL_FARTHEST_DISPLACEMENT,
                                                            FIREBALL_FARTHEST_DISPLACEMENT)));
}

INLINE void displace_block(const fireball_displace_wide_lanes *lane,
                           const fireball_turbulence_params *args, int element, thread_share work,
                           bool deep) {
    const air_grid grid = args->grid;
    const int count = places_from(element, work), first = element + AIR_FIRST(grid);
    places points;
    find_places(&points, grid, element, count);
    traces found[PLACES / WIDTH];
    for (int i = 0; i < count / WIDTH; i++)
        trace_back(lane, args, first + i * WIDTH, places_in(&points, i * WIDTH), &found[i], deep);
    const int axes = deep ? 3 : 2;
    for (int plane = 0; plane < (int)FIREBALL_SETS * axes; plane++) {
        const uint set = (uint)(plane / axes);
        const bool lives = FIREBALL_SET_AGE(work.substep, set, args->half_life) != 0;
        const float *before = lane->displacement + plane * grid.stride;
        for (int i = 0; i < count / WIDTH; i++)
            store_floats(lane->displaced + plane * grid.stride + first + i * WIDTH,
                         lives ? displaced(before, grid, plane % axes, &found[i], deep)
                               : splat(0.0f));
    }
}

REF_TUNED_STAGE(fireball, displace_wide, SAMPLING_GRAIN) {
    const int last = work.end;
    work.end = work.begin + in_whole_registers(work.end - work.begin);
    for (int element = work.begin; element < work.end; element += PLACES)
        if (args->grid.slab)
            displace_block(lane, args, element, work, true);
        else
            displace_block(lane, args, element, work, false);
    RUN_PLAIN(fireball, displace, FIREBALL_DISPLACE, args, work.end, last);
}
