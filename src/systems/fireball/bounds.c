/* Every bound that the fireball sets on a device whose bits differ, with its reason. */
#include "systems/air/walls.h"
#include "systems/fireball/fireball.h"

/* One step. Both sides start from the same state, so only one substep's rounding separates them. */
const lane_tolerance fireball_tolerances[] = {
    /* A few ULP of values that only their own particle feeds. */
    {"fireball.position", 1e-4, 1e-6},
    {"fireball.velocity", 1e-4, 1e-5},
    {"fireball.temperature", 2e-3, 2e-6},
    {"fireball.fuel", 1e-6, 0},
    {"fireball.traits", 0, 1e-6},
    {"events", 0, 1e-6},
    {"fireball.displacement", 1e-4, 1e-5},
    /* A rounding can tip each particle's sums by a unit, and the solve spreads that. */
    {"fireball.burnt", 1e-6, 1e-4},
    {"air.velocity", 5e-3, 1e-4},
    {"air.temperature", 0.5, 1e-4},
    {"air.soot", 2e-3, 1e-4},
    AIR_WALL_TOLERANCES,
    {0},
};

/* Free runs. The flow is turbulent, so only these figures are held. */
#define SHARE_BOUND 0.02  /* of the fuel */
#define RADIUS_BOUND 0.05 /* of the radius */
#define PEAK_BOUND 0.1    /* of the temperature */
#define IGNITION_BOUND 2  /* substeps */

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
