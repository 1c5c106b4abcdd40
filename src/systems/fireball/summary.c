/* What has become of the fuel. */
#include "systems/fireball/fireball.h"

#include <math.h>

fireball_cloud fireball_cloud_of(const fireball_scene *fire, const plan *state) {
    return (fireball_cloud){fire,
                            plan_values(state, "fireball.position", 0),
                            plan_values(state, "fireball.velocity", 0),
                            plan_values(state, "fireball.temperature", 0),
                            plan_values(state, "fireball.fuel", 0),
                            plan_values(state, "fireball.traits", FIREBALL_MASS),
                            plan_values(state, "fireball.traits", FIREBALL_FINENESS)};
}

fireball_particle fireball_particle_of(const fireball_cloud *cloud, int particle) {
    const fireball_scene *fire = cloud->fire;
    const double fuel = (double)cloud->fuel[particle];
    fireball_particle found = {.temperature =
                                   FIREBALL_AMBIENT + (double)cloud->temperature[particle],
                               .fuel = fuel,
                               .unused = cloud->fineness[particle] == 0,
                               .state = fuel >= 1  ? FIREBALL_UNIGNITED
                                        : fuel > 0 ? FIREBALL_BURNING
                                                   : FIREBALL_SPENT};
    for (int axis = 0; axis < fire->axes; axis++) {
        const int element = axis * PLANE_STRIDE(fire->particles) + particle;
        const double cells = (double)cloud->position[element] - 1;
        found.position[axis] = cells * fire->cell;
        found.velocity[axis] = (double)cloud->velocity[element];
        found.escaped |= cells < 0 || cells >= fire->extent[axis];
    }
    return found;
}

static void count_particles(const fireball_scene *fire, const plan *state,
                            fireball_outcome *outcome) {
    const fireball_cloud cloud = fireball_cloud_of(fire, state);
    const double unit = fireball_mass_unit(fire);
    double sum[3] = {0}, squares = 0;
    int used = 0;
    for (int i = 0; i < fire->particles; i++) {
        const fireball_particle particle = fireball_particle_of(&cloud, i);
        if (particle.unused)
            continue;
        used++;
        outcome->fuel_start += unit * (double)cloud.mass[i];
        outcome->fuel_left += unit * (double)cloud.mass[i] * particle.fuel;
        outcome->states[particle.state]++;
        outcome->escaped += particle.escaped;
        for (int axis = 0; axis < 3; axis++) {
            sum[axis] += particle.position[axis];
            squares += particle.position[axis] * particle.position[axis];
        }
    }
    const double count = fmax(used, 1);
    const double centred = squares - (sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]) / count;
    outcome->radius = sqrt(fmax(centred / count, 0));
}

fireball_outcome fireball_outcome_of(const fireball_scene *fire, const plan *state) {
    fireball_outcome outcome = {.peak_temperature = FIREBALL_AMBIENT};
    count_particles(fire, state, &outcome);
    const float *burnt = plan_values(state, "fireball.burnt", 0),
                *heat = plan_values(state, "air.temperature", 0);
    const uint32_t cells = air_stored_cells(fireball_grid(fire));
    for (uint32_t cell = 0; cell < cells; cell++) {
        outcome.fuel_burnt += (double)burnt[cell];
        outcome.peak_temperature =
            fmax(outcome.peak_temperature, FIREBALL_AMBIENT + (double)heat[cell]);
    }
    return outcome;
}

json_t *fireball_summarize(const void *setup, const plan *state) {
    const fireball_outcome outcome = fireball_outcome_of(setup, state);
    return json_pack("{sf sf sf si si si si sf sf}", "fuel_start", outcome.fuel_start, "fuel_left",
                     outcome.fuel_left, "fuel_burnt", outcome.fuel_burnt, "unignited",
                     outcome.states[FIREBALL_UNIGNITED], "burning",
                     outcome.states[FIREBALL_BURNING], "spent", outcome.states[FIREBALL_SPENT],
                     "escaped", outcome.escaped, "peak_temperature", outcome.peak_temperature,
                     "radius", outcome.radius);
}
