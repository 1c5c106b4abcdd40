/* Advects both sets of texture coordinates: a cell takes the displacement from upstream, and adds
 * the way from there. A set whose life is over starts again from nothing. */
#include "ref/air/trace.h"
#include "systems/fireball/turbulence_layout.h"

INLINE void displace(const fireball_displace_lanes *lane, const fireball_turbulence_params *args,
                     const int living[FIREBALL_SETS], int cell, vec3 point, bool deep) {
    const air_grid grid = args->grid;
    const int axes = deep ? 3 : 2;
    const vec3 shift = travel(at_centre(lane->air_velocity, grid, cell, deep),
                              args->cells_per_speed, lane->air_room[cell]);
    const stencil from = stencil_at(grid, difference3(point, shift), deep);
    UNROLL
    for (int plane = 0; plane < (int)FIREBALL_SETS * axes; plane++) {
        const int axis = plane % axes;
        const float come = value_at(lane->displacement + plane * grid.stride, grid, from, deep) +
                           (axis == 0   ? shift.x
                            : axis == 1 ? shift.y
                                        : shift.z);
        const float held =
            clamped(come, -FIREBALL_FARTHEST_DISPLACEMENT, FIREBALL_FARTHEST_DISPLACEMENT);
        lane->displaced[plane * grid.stride + cell] = canonical(
            only_in_air(lane->air_weights, grid, cell, pick(living[plane / axes], held, 0.0f)));
    }
}

GRID_STAGE(fireball, displace, SAMPLING_GRAIN) {
    const int living[FIREBALL_SETS] = {FIREBALL_SET_AGE(work.substep, 0u, args->half_life) != 0,
                                       FIREBALL_SET_AGE(work.substep, 1u, args->half_life) != 0};
    for (int element = work.begin; element < work.end; element += PLACES) {
        const int count = places_from(element, work), first = element + AIR_FIRST(args->grid);
        places points;
        find_places(&points, args->grid, element, count);
        SIMD
        for (int slot = 0; slot < count; slot++)
            displace(lane, args, living, first + slot, place_in(&points, slot), deep);
    }
}
