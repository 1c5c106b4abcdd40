/* The fireball's substep: particles and air trade, the air takes its step, the particles move. */
#include "core/numeric.h"
#include "systems/air/walls.h"
#include "systems/common/reading.h"
#include "systems/fireball/fireball.h"

#include <math.h>

#define AIR_DENSITY 1.2 /* kg/m^3 */
/* Units of mass in a cell of air: keeps reciprocal() in range however little fuel there is. */
#define LEAST_AIR 0x1p-20
#define MOST_AIR 0x1p50

static fireball_params params_of(const fireball_scene *fire) {
    const fireball_raw *raw = &fire->raw;
    const double step = fire->substep, unit = fireball_mass_unit(fire);
    const double volume = fire->cell * fire->cell * (fire->axes == 3 ? fire->cell : 1);
    const double flame = raw->flame_temperature - FIREBALL_AMBIENT;
    return (fireball_params){
        .grid = fireball_grid(fire),
        .stride = PLANE_STRIDE(fire->particles),
        .cells_per_speed = setup_stored(step / fire->cell),
        .drag = setup_stored(raw->drag * step),
        .heating = setup_stored(raw->heat_exchange * step),
        .ignition = setup_stored(raw->ignition_temperature - FIREBALL_AMBIENT),
        .burn = setup_stored(raw->burn_rate * step),
        .air_mass = setup_stored(fmin(fmax(AIR_DENSITY * volume / unit, LEAST_AIR), MOST_AIR)),
        .kilograms = (float)unit,
        .swell = setup_stored(fmin(raw->gas_yield * unit / volume, 1 / LEAST_AIR)),
        .speed_per_cell = setup_stored(fire->cell / step),
        .flame = setup_stored(flame),
        .inverse_flame = setup_stored(1 / flame),
        .soot = setup_stored(raw->soot_yield),
        .cooling = setup_stored(raw->cooling * step / flame),
    };
}

static void add_script(const fireball_scene *fire, plan *target, queue *script) {
    const uint32_t particles = (uint32_t)fire->particles;
    plan_add_template(target, (dispatch_request){fireball_spawn_stage(), .count = particles});
    plan_add_template(target, (dispatch_request){fireball_kindle_stage(), .count = particles});
    plan_add_template(target,
                      (dispatch_request){fireball_warm_stage(),
                                         .count = air_dispatched_cells(fireball_grid(fire))});
    if (target->trouble.code)
        return;
    fireball_spawn_scene(fire, script);
    for (size_t i = 0; i < fire->scripted_count; i++)
        fireball_enqueue_blast(fire, script, &fire->scripted[i],
                               substeps_in(fire->scripted[i].def.time, fire->substep));
}

bool fireball_build(const void *setup, plan *target, queue *script, failure *why) {
    const fireball_scene *fire = setup;
    const air_settings air = fireball_air_settings(fire);
    const fireball_params params = params_of(fire);
    const uint32_t particles = (uint32_t)fire->particles, cells = air_stored_cells(params.grid);
    if (fire->ground.voxel > 0)
        air_add_lanes_on_ground(target, &air, &fire->ground, fireball_blocks_air, fire);
    else
        air_add_lanes(target, &air, fireball_blocks_air, fire);
    fireball_add_particles(fire, target);
    plan_add_lane(target, "fireball.burnt", LANE_STATE, LANE_FLOAT, cells, 1);
    plan_add_clear(target,
                   plan_add_lane(target, "fireball.deposit", LANE_TRANSIENT, LANE_INT, cells,
                                 FIREBALL_PUSH + (uint32_t)fire->axes),
                   1);
    if (fire->turbulence > 0)
        fireball_add_turbulence(fire, target);
    if (particles) {
        const fireball_announce_params where = {params.grid, params.stride, (float)fire->cell};
        plan_add_dispatch(
            target, (dispatch_request){fireball_exchange_stage(), particles, .arguments = &params});
        plan_add_dispatch(target,
                          (dispatch_request){fireball_announce_stage(), fireball_slot_count(fire),
                                             .arguments = &where});
    }
    plan_add_dispatch(target,
                      (dispatch_request){fireball_absorb_stage(), air_dispatched_cells(params.grid),
                                         .arguments = &params});
    air_add_step(target, &air);
    if (particles)
        plan_add_dispatch(
            target, (dispatch_request){fireball_move_stage(), particles, .arguments = &params});
    add_script(fire, target, script);
    return queue_check(script, why);
}
