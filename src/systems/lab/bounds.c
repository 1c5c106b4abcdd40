/* Every bound that the lab sets on a device whose bits differ, with its reason.
 * docs/conformance.md has the spread that they were set against, and how it was measured. */
#include "systems/common/lanes.h"
#include "systems/lab/lab.h"

#include <math.h>
#include <string.h>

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
    /* An event's place in metres, and a firing's excursion in kelvin. */
    {"events", 1e-3, 1e-4},
    {0},
};

/* How near a threshold a value must be to fall either way: about its lane's tolerance. */
#define CRACK_MARGIN 1e-4f
#define PRESSURE_MARGIN 1e-4f
#define ONSET_MARGIN 2e-3f   /* K */
#define WALL_MARGIN 1e-3     /* cells */
#define DETECTOR_MARGIN 0.05 /* K */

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

static float stepped(edges range, float x) {
    const float t = fminf(fmaxf((x - range.start) * range.inverse_width, 0), 1);
    return t * t * (3 - 2 * t);
}

static float of_seed(seeded property, float seed) {
    return property.base + property.slope * seed;
}

/* Whether the side that left a status bit clear was within its margin of setting it. */
static bool nearly_set(const plan *state, const plan *before, uint32_t particle, uint32_t bit) {
    const lab_object *object = (const lab_object *)plan_values(state, "lab.objects", 0) +
                               word_at(state, "lab.owner", particle);
    const float seed = float_at(state, "lab.traits", LAB_SEED, particle);
    if (bit == LAB_VENTED)
        return stepped(object->crack_gate, float_at(state, "lab.jp", 0, particle) + CRACK_MARGIN) *
                   stepped(object->pressure_gate,
                           float_at(state, "lab.pressure", 0, particle) + PRESSURE_MARGIN) >=
               LAB_GATE;
    if (bit == LAB_IGNITED)
        return float_at(state, "lab.temperature", 0, particle) + ONSET_MARGIN >=
               (object->char_limit > 0 ? LAB_CHAR_ONSET : of_seed(object->onset, seed));
    const float outgas =
        object->outgassing > 0 ? float_at(state, "lab.traits", LAB_OUTGAS, particle) : 1;
    const float gas = float_at(state, "lab.phase", 0, particle) +
                      of_seed(object->gas_yield, seed) * outgas *
                          (1 - float_at(state, "lab.damage", 0, particle));
    const float seal = 1 - stepped(object->unsealing, float_at(before, "lab.jp", 0, particle));
    return gas * seal * of_seed(object->cavity, seed) * of_seed(object->hold, seed) -
               PRESSURE_MARGIN <=
           object->least_vent_pressure;
}

/* Whether the sides disagree on a particle's status, and only where it was at a threshold. */
static bool status_fell_either_way(const step_outcome *step, uint32_t particle) {
    const uint32_t expected = word_at(step->expected, "lab.status", particle);
    const uint32_t differing =
        (expected ^ word_at(step->actual, "lab.status", particle)) & LAB_SEEN;
    for (uint32_t bit = 1; bit <= LAB_SEEN; bit <<= 1)
        if ((differing & bit) && !nearly_set(expected & bit ? step->actual : step->expected,
                                             step->before, particle, bit))
            return false;
    return differing != 0;
}

/* The clearance that lab.sweep sees, interpolated between nodes: near a curved wall it is not the
 * true one. A device's position may be anywhere, so it is first brought into the lab. */
static double swept_clearance(const lab_scene *lab, const plan *state, double x, double y) {
    if (!lab->shape_count)
        return (double)INFINITY;
    x = fmin(fmax(x, 0), lab->cells[0]);
    y = fmin(fmax(y, 0), lab->cells[1]);
    const int pitch = lab_node_pitch(lab), corner = ((int)y + 1) * pitch + (int)x + 1;
    const float *near = (const float *)plan_values(state, "lab.distance", 0) + corner;
    const double right = x - floor(x), up = y - floor(y);
    const double lower = (1 - right) * (double)near[0] + right * (double)near[1];
    const double upper = (1 - right) * (double)near[pitch] + right * (double)near[pitch + 1];
    return (1 - up) * lower + up * upper;
}

static bool is_at_skin(const lab_scene *lab, const plan *state, double x, double y) {
    const double to_edge = fmin(fmin(x, lab->cells[0] - x), fmin(y, lab->cells[1] - y));
    return fabs(fmin(to_edge, swept_clearance(lab, state, x, y)) - (double)LAB_SKIN) <= WALL_MARGIN;
}

/* Whether one of a side's steps left the particle at a wall's skin, where its motion jumps. One
 * that grazes a wall and is not turned has moved in a line, in as many steps as its speed asks. */
static bool touches_wall(const lab_scene *lab, const plan *before, const plan *state,
                         uint32_t particle) {
    double start[2], end[2], speed = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        start[axis] = (double)float_at(before, "lab.position", axis, particle);
        end[axis] = (double)float_at(state, "lab.position", axis, particle);
        speed += fabs((double)float_at(state, "lab.velocity", axis, particle)) +
                 fabs((double)float_at(state, "lab.kick", axis, particle));
    }
    const double wanted = speed * lab->substep / lab->cell * (double)LAB_STEPS_PER_CELL;
    const int steps = (int)fmin(wanted, (double)LAB_LONGEST_SWEEP) + 1;
    for (int left = 0; left < steps; left++) {
        const double back = (double)left / steps;
        if (is_at_skin(lab, state, end[0] + (start[0] - end[0]) * back,
                       end[1] + (start[1] - end[1]) * back))
            return true;
    }
    return false;
}

static bool object_fell_either_way(const step_outcome *step, size_t object) {
    const lab_object *body =
        (const lab_object *)plan_values(step->expected, "lab.objects", 0) + object;
    for (int particle = body->first; particle < body->first + body->count; particle++)
        if (status_fell_either_way(step, (uint32_t)particle))
            return true;
    return false;
}

/* Whether any bin was at one of the detector's thresholds: its neighbours' merging follows it. */
static bool detector_fell_either_way(const lab_scene *lab, const step_outcome *step) {
    const air_grid grid = air_grid_of(lab->cells[0], lab->cells[1]);
    const float *temperature = plan_values(step->expected, "air.temperature", 0);
    const double ambient = lab_ambient_at(lab, step->substep);
    uint32_t bin = 0;
    for (int bottom = 0; bottom < grid.rows; bottom += LAB_BIN_SIDE)
        for (int left = 0; left < grid.columns; left += LAB_BIN_SIDE, bin++) {
            double sum = 0;
            int cells = 0;
            for (int y = bottom; y < bottom + LAB_BIN_SIDE && y < grid.rows; y++)
                for (int x = left; x < left + LAB_BIN_SIDE && x < grid.columns; x++, cells++)
                    sum += (double)temperature[(y + 1) * grid.pitch + x + 1];
            const double over = sum / cells -
                                (double)float_at(step->before, "lab.baseline", 0, bin) -
                                lab->detector.excursion;
            if (fabs(over) <= DETECTOR_MARGIN ||
                (over > 0 && fabs(ambient + sum / cells - lab->detector.floor) <= DETECTOR_MARGIN))
                return true;
        }
    return false;
}

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

bool lab_near_threshold(const void *setup, const step_outcome *step, const char *name,
                        uint32_t element) {
    static const char *const of_motion[] = {"lab.position", "lab.velocity", "lab.kick", NULL};
    static const char *const of_venting[] = {
        "lab.status", "lab.kick",     "lab.phase", "lab.affine", "lab.temperature",
        "lab.jp",     "lab.pressure", "lab.puff",  "lab.launch", NULL};
    static const char *const of_detector[] = {"lab.armed", "lab.ready", "lab.began", "events",
                                              NULL};
    const lab_scene *lab = setup;
    const size_t event_object = element / WORDS_OF(event_slot) / LAB_OBJECT_EVENTS;
    if (strcmp(name, "lab.tally") == 0)
        return object_fell_either_way(step, element / WORDS_OF(lab_tally));
    if (strcmp(name, "events") == 0 && event_object < lab_slot_count(lab))
        return object_fell_either_way(step, event_object);
    if (is_among(name, of_detector))
        return detector_fell_either_way(lab, step);
    return (is_among(name, of_venting) && status_fell_either_way(step, element)) ||
           (is_among(name, of_motion) &&
            (touches_wall(lab, step->before, step->expected, element) ||
             touches_wall(lab, step->before, step->actual, element)));
}

event_bound lab_event_bound(const void *setup, uint32_t kind) {
    const lab_scene *lab = setup;
    const double seconds[] = {[LAB_IGNITE_EVENT] = AIR_EVENT_BOUND,
                              [LAB_VENT_EVENT] = VENT_BOUND,
                              [LAB_FIZZLE_EVENT] = FIZZLE_BOUND,
                              [LAB_BLAST_EVENT] = AIR_EVENT_BOUND};
    /* A firing may move to the next bin, and no further. */
    return (event_bound){seconds[kind], (LAB_BIN_SIDE + 0.5) * lab->cell, EXCURSION_BOUND};
}

/* On a ladder, the coolest particle in which a lane has left zero, and the hottest in which it has
 * not. A free run's temperature at ignition spreads too much to show a wrong threshold. */
static void measure_ladder(const lab_body *body, const float *started,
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
        const lab_body *body = &lab->bodies[i];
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
