/* air.convey, a register of cells at a time. */
#include "ref/air/tuned/sampling.h"

enum { ALL_CORNERS = 0xff };

INLINE void trace_back(const air_convey_wide_lanes *lane, const air_flow_params *args, int cell,
                       wide3 point, stencils *from) {
    const air_grid grid = args->grid;
    const wide3 shift =
        wide_travel(wide_at_centre(lane->velocity, grid, cell, true), args->cells_per_speed,
                    load_floats(lane->room + cell) - AIR_STANDOFF);
    find_stencils(from, grid, wide_difference3(point, shift),
                  (vec3){AIR_STANDOFF, AIR_STANDOFF, AIR_STANDOFF},
                  (vec3){(float)(grid.columns + 1) - AIR_STANDOFF,
                         (float)(grid.rows + 1) - AIR_STANDOFF,
                         (float)(grid.layers + 1) - AIR_STANDOFF},
                  true);
}

INLINE floats air_along_x(ints airy, int edge, floats right) {
    return wide_lerp(floats_from(airy >> 2 * edge & 1), floats_from(airy >> (2 * edge + 1) & 1),
                     right);
}

/* 1 over the weight of those of the eight cells that are not solid. */
INLINE floats inverse_air_share(const int *airy_corners, const stencils *at) {
    ints airy;
    if (at->is_consecutive)
        airy = load_ints(airy_corners + at->cell[0]);
    else
        airy = (ints)gather_pairs((const float *)(const void *)airy_corners, at->cell).x;
    if (!is_any(airy != ALL_CORNERS))
        return splat(reciprocal(1.0f));
    const wide3 way = at->way;
    const floats share = wide_lerp(
        wide_lerp(air_along_x(airy, 0, way.x), air_along_x(airy, 1, way.x), way.y),
        wide_lerp(air_along_x(airy, 2, way.x), air_along_x(airy, 3, way.x), way.y), way.z);
    return wide_reciprocal(wide_greater(share, splat(AIR_LEAST_WEIGHT)));
}

INLINE void convey(const air_convey_wide_lanes *lane, air_grid grid, int cell,
                   const stencils *from) {
    const floats scale = where(wide_weight(lane->weights, grid, AIR_INVERSE_SUM, cell) > 0.0f,
                               inverse_air_share(lane->corners, from));
    store_floats(lane->carried + cell,
                 wide_canonical(values_at(lane->temperature, grid, from, true) * scale));
    store_floats(lane->carried_tracer + cell,
                 wide_canonical(values_at(lane->tracer, grid, from, true) * scale));
}

REF_TUNED_STAGE(air, convey_wide, SAMPLING_GRAIN) {
    const int last = work.end;
    work.end = work.begin + in_whole_registers(work.end - work.begin);
    for (int element = work.begin; element < work.end; element += PLACES) {
        const int count = places_from(element, work), first = element + AIR_FIRST(args->grid);
        places points;
        find_places(&points, args->grid, element, count);
        stencils from[PLACES / WIDTH];
        for (int i = 0; i < count / WIDTH; i++)
            trace_back(lane, args, first + i * WIDTH, places_in(&points, i * WIDTH), &from[i]);
        for (int i = 0; i < count / WIDTH; i++)
            convey(lane, args->grid, first + i * WIDTH, &from[i]);
    }
    RUN_PLAIN(air, convey, AIR_CONVEY, args, work.end, last);
}
