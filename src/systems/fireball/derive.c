/* From the few parameters that mean something to the model's own. Each constant is a pure number:
 * lengths are in radii of the largest ball of fuel and times in burn times, and none is in cells or
 * substeps, so that a finer grid shows the same fireball. */
#include "systems/fireball/fireball.h"

#include <math.h>

#define BURN_RATE 2.0
#define HEAT_EXCHANGE 60.0
#define DRAG 20.0
#define DIFFUSION 0.05
#define COOLING 1.0 /* of the flame's excess temperature */
#define SOOT_DECAY 0.15
#define SOOT_DEPTH 14.0 /* optical depth across the fireball's radius */
#define LIFT 12.0       /* m/s^2 of fresh flame */
#define CONFINEMENT 3.0 /* 1/s */
#define STIRRING 10.0
#define EDDY_SIZE 0.8
#define EDDY_LIFE 0.75

static void unless_given(double *parameter, double derived) {
    if (isnan(*parameter))
        *parameter = derived;
}

void fireball_derive(fireball_scene *fire) {
    fireball_raw *raw = &fire->raw;
    const double radius = fire->radius;
    const double time = fire->burn_time, flame = raw->flame_temperature - FIREBALL_AMBIENT;
    const double swelling = fire->size * fire->size * (fire->axes == 3 ? fire->size : 1);
    unless_given(&raw->gas_yield, (swelling - 1) / raw->fuel_density);
    unless_given(&raw->burn_rate, BURN_RATE / time);
    unless_given(&raw->heat_exchange, HEAT_EXCHANGE / time);
    unless_given(&raw->drag, DRAG / radius);
    unless_given(&raw->diffusion, DIFFUSION * radius * radius / time);
    unless_given(&raw->cooling, COOLING * flame / time);
    unless_given(&raw->soot_yield, SOOT_DEPTH * fire->soot / (fire->size * radius));
    unless_given(&raw->soot_decay, SOOT_DECAY / time);
    unless_given(&raw->buoyancy, LIFT * fire->rise / flame);
    unless_given(&raw->confinement, CONFINEMENT * fire->swirl);
    unless_given(&raw->stirring, STIRRING * fire->turbulence * radius / (time * time));
    unless_given(&raw->eddy_size, EDDY_SIZE * radius);
    unless_given(&raw->eddy_life, EDDY_LIFE * time);
}

air_settings fireball_air_settings(const fireball_scene *fire) {
    return (air_settings){
        .columns = fire->extent[0],
        .rows = fire->extent[1],
        .layers = fire->extent[2],
        .walls = fire->walls,
        .cell = fire->cell,
        .step = fire->substep,
        .period = 1,
        .diffusion = fire->raw.diffusion,
        .buoyancy = fire->raw.buoyancy,
        .confinement = fire->raw.confinement,
        .viscosity = fire->raw.viscosity,
        .lid = fire->raw.lid,
        .maccormack = fire->advection == FIREBALL_MACCORMACK,
        .clamped_event = FIREBALL_CLAMPED_EVENT,
        .tracer = "air.soot", /* 1/m of extinction */
        .tracer_decay = fire->raw.soot_decay,
        .sweeps = fire->solver == FIREBALL_GAUSS_SEIDEL ? fire->sweeps : 0,
        .cycles = fire->cycles,
        .to_one_cell = true,
        .thin_walls = fire->ground.voxel == 0 /* those are lists, which no stage rebuilds */,
    };
}
