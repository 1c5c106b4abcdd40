/* Every bound that the lab sets on a device whose bits differ, with its reason.
 * docs/conformance.md has the spread that they were set against, and how it was measured. */
#include "systems/air/walls.h"
#include "systems/lab/lab.h"

#include <math.h>

/* One step. Both sides start from the same state, so only one substep's rounding separates them. */
const lane_tolerance lab_tolerances[] = {
    /* A rounding that tips a fixed-point sum moves a node's velocity by 2^-14 m/s over its mass. */
    {"lab.velocity", 2e-3, 1e-5},
    {"lab.affine", 8e-3, 1e-5},
    {"lab.deformation", 1e-3, 1e-5},
    {"lab.position", 1e-4, 1e-6},
    /* The crack takes strain from the deformation; pressure lags the crack by a substep. */
    {"lab.jp", 1e-5, 0},
    {"lab.damage", 1e-6, 0},
    {"lab.phase", 1e-6, 0},
    {"lab.pressure", 1e-5, 0},
    {"lab.peak_pressure", 1e-5, 0},
    /* A few ULP of values that only their own particle feeds. */
    {"lab.temperature", 1e-3, 2e-6},
    {"lab.launch", 1e-3, 2e-6},
    {"lab.draw", 1e-5, 0},
    {"lab.puff", 1e-5, 0},
    {"lab.centre", 1e-3, 1e-5},
    /* A radial kick takes its way from a small difference of positions. */
    {"lab.kick", 5e-2, 1e-5},
    /* One tipped unit of a puff's volume is 0.015 K, and the solve spreads it. */
    {"air.temperature", 0.2, 1e-5},
    {"air.velocity", 1e-3, 1e-5},
    {"air.oxygen", 2e-4, 0},
    {"lab.baseline", 1e-3, 1e-5},
    /* The wave: a few ULP of its neighbours, and one tipped unit of a source, which is 2^-12. */
    {"lab.wave_source", 1e-3, 1e-5},
    {"lab.wave_pressure", 5e-4, 1e-5},
    {"lab.wave_flux", 1e-4, 1e-5},
    {"lab.shock", 1e-3, 1e-5},
    {"lab.ember", 1e-6, 0},
    /* Terrain that changes. A normal, and a clod's way, come from a small difference of distances.
     */
    {"lab.soil", 1e-5, 0},
    {"lab.distance", 1e-5, 0},
    {"lab.walls", 1e-3, 0},
    {"lab.dirt", 1e-3, 1e-5},
    AIR_WALL_TOLERANCES,
    /* An event's place in metres, and a firing's excursion in kelvin. */
    {"events", 1e-3, 1e-4},
    {0},
};

/* Free runs. One ULP grows to cells in a few thousand substeps, so only these figures are held. */
#define FLOOR_BOUND 0.5       /* K: a floor is a constant and has no spread; 5 K must fail */
#define THRESHOLD_BOUND 0.5   /* K: two rungs of a ladder; 2 K must fail */
#define VENT_BOUND 0.020      /* s */
#define AIR_EVENT_BOUND 0.025 /* s: three air steps at the usual substep */
#define FIZZLE_BOUND 0.1      /* s: it waits for the slowest particle of all */
#define EXCURSION_BOUND 8.0   /* K */
#define PRESSURE_BOUND 0.02
#define SPEED_BOUND 0.25 /* m/s */
#define SHARE_BOUND 0.05 /* of mean gas, mean crack and the share vented */

/* A bin that comes this near the detector's thresholds may fire or not: it is the worst spread of
 * an excursion that has been measured. */
#define DETECTOR_MARGIN 1.5 /* K */

void lab_move_thresholds(const void *setup, const plan *state, double share) {
    (void)setup;
    lab_tuning *tuning = plan_values(state, "lab.tuning", 0);
    tuning->excursion += (float)(share * DETECTOR_MARGIN);
    tuning->least_temperature += (float)(share * DETECTOR_MARGIN);
}

event_bound lab_event_bound(const void *setup, uint32_t kind) {
    const lab_scene *lab = setup;
    const double seconds[] = {[LAB_IGNITE_EVENT] = AIR_EVENT_BOUND,
                              [LAB_VENT_EVENT] = VENT_BOUND,
                              [LAB_FIZZLE_EVENT] = FIZZLE_BOUND,
                              [LAB_BLAST_EVENT] = AIR_EVENT_BOUND,
                              [LAB_CLAMPED_EVENT] = AIR_EVENT_BOUND};
    /* A firing may move to the next bin, and no further. */
    return (event_bound){seconds[kind], (LAB_BIN_SIDE + 0.5) * lab->cell, EXCURSION_BOUND};
}

/* On a ladder, the coolest particle in which a lane has left zero, and the hottest in which it has
 * not. A free run's temperature at ignition spreads too much to show a wrong threshold. */
static void measure_ladder(const lab_object_def *body, const float *started,
                           const char *const quantities[2], measurement_sink *sink, void *context) {
    double ends[2] = {(double)NAN, (double)NAN};
    for (int i = 0; i < body->count; i++) {
        if (started[body->first + i] > 0)
            ends[0] = fmin(ends[0], lab_first_temperature(body, i));
        else
            ends[1] = lab_first_temperature(body, i);
    }
    const bool banded = body->material->onset[0] != body->material->onset[1];
    for (int end = 0; end <= banded; end++)
        sink(context, &(measurement){"ignition thresholds", body->name, quantities[end], "K",
                                     ends[end], THRESHOLD_BOUND});
}

void lab_measure(const void *setup, const plan *state, measurement_sink *sink, void *context) {
    const lab_scene *lab = setup;
    for (size_t i = 0; i < lab->body_count; i++) {
        const lab_object_def *body = &lab->bodies[i];
        if (body->temperature_step > 0)
            measure_ladder(body, plan_values(state, "lab.damage", 0),
                           (const char *[]){"onset", "top of band"}, sink, context);
        if (body->temperature_step > 0 && body->material->char_limit > 0)
            measure_ladder(body, plan_values(state, "lab.phase", 0),
                           (const char *[]){"gas onset", "top of gas band"}, sink, context);
        if (!lab_is_charge(body->material))
            continue;
        const lab_outcome outcome = lab_outcome_of(lab, state, i);
        const measurement taken[] = {
            {"vent floors", body->name, "floor", "K", outcome.lowest_vent, FLOOR_BOUND},
            {"summary", body->name, "peak pressure", "", outcome.peak_pressure, PRESSURE_BOUND},
            {"summary", body->name, "fragment speed", "m/s", outcome.fragment_speed, SPEED_BOUND},
            {"summary", body->name, "share vented", "", (double)outcome.vented / body->count,
             SHARE_BOUND},
            {"summary", body->name, "mean gas", "", outcome.mean_gas, SHARE_BOUND},
            {"summary", body->name, "mean crack", "", outcome.mean_crack, SHARE_BOUND},
        };
        for (size_t k = 0; k < COUNT_OF(taken); k++)
            sink(context, &taken[k]);
    }
}
