/* Adds the turbulence that the flow carries to a plan. */
#include "core/numeric.h"
#include "systems/air/multigrid.h"
#include "systems/fireball/fireball.h"

#include <math.h>

#define SMALLEST_EDDY 2.0 /* cells: a finer lattice would alias */
#define STIRRED_HEAT 0.4  /* of the flame's: cooler air is stirred less in proportion */

fireball_turbulence_params fireball_turbulence_of(const fireball_scene *fire) {
    const fireball_raw *raw = &fire->raw;
    const double half_life = fmax(round(raw->eddy_life / fire->substep / 2), 1);
    return (fireball_turbulence_params){
        .grid = fireball_grid(fire),
        .cells_per_speed = setup_stored(fire->substep / fire->cell),
        .seed = ~fire->seed, /* a ball's own numbers come from the seed as it is */
        .half_life = (uint)half_life,
        .inverse_half_life = setup_stored(1 / half_life),
        .lattice = setup_stored(1 / fmax(raw->eddy_size / fire->cell, SMALLEST_EDDY)),
        .strength = setup_stored(raw->stirring * fire->substep),
        .inverse_heat =
            setup_stored(1 / (STIRRED_HEAT * (raw->flame_temperature - FIREBALL_AMBIENT))),
    };
}

/* The gain passes through a lane of the air's that is idle between its steps. */
void fireball_add_turbulence(const fireball_scene *fire, plan *target) {
    const fireball_turbulence_params params = fireball_turbulence_of(fire);
    const air_grid grid = params.grid;
    const uint32_t planes = FIREBALL_SETS * air_axes(grid), count = air_dispatched_cells(grid);
    plan_add_lane(target, "fireball.displacement", LANE_STATE, LANE_FLOAT, air_stored_cells(grid),
                  planes);
    air_add_scratch(target, "fireball.displaced", grid, planes);
    const lane *gain = plan_find_lane(target, "air.advected");
    plan_add_dispatch(target,
                      (dispatch_request){fireball_displace_stage(), count, .arguments = &params});
    plan_add_dispatch(target, (dispatch_request){fireball_stir_stage(), count, .arguments = &params,
                                                 .bind = {{"gain", gain}}});
    plan_add_dispatch(target, (dispatch_request){air_push_stage(), count,
                                                 .arguments = &(air_confine_params){.grid = grid},
                                                 .bind = {{"gain", gain}}});
}
