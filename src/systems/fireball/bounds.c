/* Every bound that the fireball sets on a device whose bits differ, with its reason. */
#include "systems/common/lanes.h"
#include "systems/fireball/fireball.h"

#include <math.h>
#include <string.h>

/* One step. Both sides start from the same state, so only one substep's rounding separates them. */
const lane_tolerance fireball_tolerances[] = {
    /* A few ULP of values that only their own particle feeds. */
    {"fireball.position", 1e-4, 1e-6},
    {"fireball.velocity", 1e-4, 1e-5},
    {"fireball.temperature", 2e-3, 2e-6},
    {"fireball.fuel", 1e-6, 0},
    {"fireball.traits", 0, 1e-6},
    {"events", 0, 1e-6},
    /* A rounding can tip each particle's sums by a unit, and the solve spreads that. */
    {"fireball.burnt", 1e-6, 1e-4},
    {"air.velocity", 5e-3, 1e-4},
    {"air.temperature", 0.5, 1e-4},
    {"air.soot", 2e-3, 1e-4},
    {0},
};

/* How near a threshold a value must be to fall either way: about its lane's tolerance. */
#define IGNITION_MARGIN 4e-3 /* K */
#define WALL_MARGIN 2e-4     /* cells */

/* Free runs. The flow is turbulent, so only these figures are held. */
#define SHARE_BOUND 0.02  /* of the fuel */
#define RADIUS_BOUND 0.05 /* of the radius */
#define PEAK_BOUND 0.1    /* of the temperature */
#define IGNITION_BOUND 2  /* substeps */

/* Whether the sides disagree on which particles are lit, and only on those at the threshold. One
 * such particle's gas reaches every lane within the substep. */
static bool ignition_fell_either_way(const fireball_scene *fire, const step_outcome *step) {
    const fireball_cloud expected = fireball_cloud_of(fire, step->expected),
                         actual = fireball_cloud_of(fire, step->actual);
    const double threshold = fire->raw.ignition_temperature - FIREBALL_AMBIENT;
    bool any = false;
    for (int i = 0; i < fire->particles; i++) {
        if ((expected.fuel[i] < 1) == (actual.fuel[i] < 1))
            continue;
        if (fabs((double)expected.temperature[i] - threshold) > IGNITION_MARGIN)
            return false;
        any = true;
    }
    return any;
}

/* Whether one side stopped a particle at a wall that the other left it just short of. */
static bool grazed_wall(const fireball_scene *fire, const step_outcome *step, uint32_t particle) {
    for (uint32_t axis = 0; axis < (uint32_t)fire->axes; axis++) {
        const double one = (double)float_at(step->expected, "fireball.position", axis, particle),
                     other = (double)float_at(step->actual, "fireball.position", axis, particle);
        if (fmin(fabs(one - round(one)), fabs(other - round(other))) <= WALL_MARGIN &&
            fabs(fabs(one - other) - (double)FIREBALL_SKIN) <= WALL_MARGIN)
            return true;
    }
    return false;
}

bool fireball_near_threshold(const void *setup, const step_outcome *step, const char *lane_name,
                             uint32_t element) {
    const bool motion =
        !strcmp(lane_name, "fireball.position") || !strcmp(lane_name, "fireball.velocity");
    return motion ? grazed_wall(setup, step, element) : ignition_fell_either_way(setup, step);
}

/* An event is matched by its ball, and its value is a constant. */
event_bound fireball_event_bound(const void *setup, uint32_t kind) {
    (void)kind;
    return (event_bound){.seconds =
                             (IGNITION_BOUND + 0.5) * ((const fireball_scene *)setup)->substep};
}

void fireball_measure(const void *setup, const plan *state, measurement_sink *sink, void *context) {
    const fireball_outcome outcome = fireball_outcome_of(setup, state);
    if (outcome.fuel_start <= 0)
        return;
    const measurement taken[] = {
        {"summary", "fuel", "left", "kg", outcome.fuel_left, SHARE_BOUND * outcome.fuel_start},
        {"summary", "fuel", "radius", "m", outcome.radius, RADIUS_BOUND * outcome.radius},
        {"summary", "air", "peak temperature", "K", outcome.peak_temperature,
         PEAK_BOUND * outcome.peak_temperature},
    };
    for (size_t i = 0; i < COUNT_OF(taken); i++)
        sink(context, &taken[i]);
}
