/* What became of each object. */
#include "formats/json.h"
#include "systems/lab/lab.h"

#include <math.h>

static double event_time(const lab_scene *lab, const plan *state, size_t body, int kind) {
    const event_slot *slots = plan_values(state, "events", 0);
    const uint32_t time = slots[LAB_OBJECT_EVENTS * body + (size_t)kind].time;
    return time ? time * lab->substep : (double)NAN;
}

lab_outcome lab_outcome_of(const lab_scene *lab, const plan *state, size_t body) {
    const uint32_t *status = plan_values(state, "lab.status", 0);
    const float *peak = plan_values(state, "lab.peak_pressure", 0);
    const float *gas = plan_values(state, "lab.phase", 0), *crack = plan_values(state, "lab.jp", 0);
    const float *speed = plan_values(state, "lab.launch", LAB_LAUNCH_SPEED);
    const float *temperature = plan_values(state, "lab.launch", LAB_LAUNCH_TEMPERATURE);
    const int first = lab->bodies[body].first, count = lab->bodies[body].count;

    lab_outcome outcome = {.first_ignition = event_time(lab, state, body, LAB_IGNITE_EVENT),
                           .first_vent = event_time(lab, state, body, LAB_VENT_EVENT),
                           .lowest_vent = (double)NAN};
    for (int particle = first; particle < first + count; particle++) {
        outcome.peak_pressure = fmax(outcome.peak_pressure, (double)peak[particle]);
        outcome.mean_gas += (double)gas[particle];
        outcome.mean_crack += (double)crack[particle];
        if (status[particle] & LAB_VENTED) {
            outcome.vented++;
            outcome.fragment_speed += (double)speed[particle];
            outcome.lowest_vent = fmin(outcome.lowest_vent, (double)temperature[particle]);
        }
    }
    outcome.mean_gas /= count;
    outcome.mean_crack /= count;
    outcome.fragment_speed /= outcome.vented ? outcome.vented : 1;
    return outcome;
}

json_t *lab_summarize(const void *setup, const plan *state) {
    const lab_scene *lab = setup;
    json_t *objects = json_array();
    for (size_t i = 0; i < lab->body_count; i++) {
        const lab_outcome outcome = lab_outcome_of(lab, state, i);
        json_array_append_new(
            objects, json_pack("{ss si si so so sf sf sf sf}", "name", lab->bodies[i].name,
                               "particles", lab->bodies[i].count, "vented", outcome.vented,
                               "first_ignition", json_figure(outcome.first_ignition), "first_vent",
                               json_figure(outcome.first_vent), "peak_pressure",
                               outcome.peak_pressure, "mean_gas", outcome.mean_gas, "mean_crack",
                               outcome.mean_crack, "fragment_speed", outcome.fragment_speed));
    }
    return json_pack("{so}", "objects", objects);
}
