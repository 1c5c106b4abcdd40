/* What became of each object. */
#include "formats/json.h"
#include "systems/common/lanes.h"
#include "systems/lab/lab.h"

#include <math.h>

static const lab_object *blueprint_of(const plan *state, size_t slot) {
    return (const lab_object *)plan_values(state, "lab.blueprints", 0) + slot;
}

static double event_time(const lab_scene *lab, const plan *state, size_t slot, int kind) {
    const event_slot *slots = plan_values(state, "events", 0);
    const event_slot found = slots[LAB_OBJECT_EVENTS * slot + (size_t)kind];
    return found.time && found.object == blueprint_of(state, slot)->number
               ? found.time * lab->substep
               : (double)NAN;
}

lab_outcome lab_outcome_of(const lab_scene *lab, const plan *state, size_t slot) {
    const uint32_t *status = plan_values(state, "lab.status", 0);
    const float *peak = plan_values(state, "lab.peak_pressure", 0);
    const float *gas = plan_values(state, "lab.phase", 0), *crack = plan_values(state, "lab.jp", 0);
    const float *speed = plan_values(state, "lab.launch", LAB_LAUNCH_SPEED);
    const float *temperature = plan_values(state, "lab.launch", LAB_LAUNCH_TEMPERATURE);
    const float *position[2] = {plan_values(state, "lab.position", 0),
                                plan_values(state, "lab.position", 1)};
    const bool exists = ((const lab_object *)plan_values(state, "lab.objects", 0))[slot].count > 0;
    const int first = blueprint_of(state, slot)->first, count = blueprint_of(state, slot)->count;

    lab_outcome outcome = {.first_ignition = event_time(lab, state, slot, LAB_IGNITE_EVENT),
                           .first_vent = event_time(lab, state, slot, LAB_VENT_EVENT),
                           .last_vent = (double)NAN,
                           .lowest_vent = (double)NAN};
    for (int particle = first; particle < first + count; particle++) {
        outcome.peak_pressure = fmax(outcome.peak_pressure, (double)peak[particle]);
        outcome.mean_gas += (double)gas[particle];
        outcome.mean_crack += (double)crack[particle];
        outcome.gone += (status[particle] & LAB_GONE) != 0;
        for (int axis = 0; axis < 2 && !(status[particle] & LAB_GONE); axis++)
            outcome.centre[axis] += (double)position[axis][particle] * lab->cell;
        if (status[particle] & LAB_VENTED) {
            outcome.vented++;
            outcome.fragment_speed += (double)speed[particle];
            outcome.lowest_vent = fmin(outcome.lowest_vent, (double)temperature[particle]);
        }
    }
    for (int axis = 0; axis < 2; axis++)
        outcome.centre[axis] = exists && outcome.gone < count
                                   ? outcome.centre[axis] / (count - outcome.gone)
                                   : (double)NAN;
    if (lab->wave && outcome.vented)
        outcome.last_vent = word_at(state, "lab.last_vent", slot) * lab->substep;
    outcome.mean_gas /= count ? count : 1;
    outcome.mean_crack /= count ? count : 1;
    outcome.fragment_speed /= outcome.vented ? outcome.vented : 1;
    return outcome;
}

double lab_carved(const lab_scene *lab, const plan *state) {
    return lab->terrain_changes ? word_at(state, "lab.carved", 0) * lab->cell * lab->cell : 0;
}

json_t *lab_summarize(const void *setup, const plan *state) {
    const lab_scene *lab = setup;
    json_t *objects = json_array();
    for (size_t i = 0; i < lab_slot_count(lab); i++) {
        const lab_object *blueprint = blueprint_of(state, i);
        const lab_object *present = (const lab_object *)plan_values(state, "lab.objects", 0) + i;
        if (i >= lab->body_count && !blueprint->count)
            continue;
        const lab_outcome outcome = lab_outcome_of(lab, state, i);
        json_t *entry = json_pack("{ss si si so so sf sf sf sf}", "name",
                                  i < lab->body_count ? lab->bodies[i].name : LAB_SPAWNED_NAME,
                                  "particles", present->count, "vented", outcome.vented,
                                  "first_ignition", json_figure(outcome.first_ignition),
                                  "first_vent", json_figure(outcome.first_vent), "peak_pressure",
                                  outcome.peak_pressure, "mean_gas", outcome.mean_gas, "mean_crack",
                                  outcome.mean_crack, "fragment_speed", outcome.fragment_speed);
        entry = json_with_member(entry, "center",
                                 isnan(outcome.centre[0])
                                     ? json_null()
                                     : json_pack("[ff]", outcome.centre[0], outcome.centre[1]));
        entry = json_with_member(entry, "gone", json_integer(outcome.gone));
        if (lab->wave)
            entry = json_with_member(entry, "last_vent", json_figure(outcome.last_vent));
        if (i >= lab->body_count)
            entry = json_with_member(entry, "number", json_integer(blueprint->number));
        objects = json_with_item(objects, entry);
    }
    return json_pack("{so sf}", "objects", objects, "carved", lab_carved(lab, state));
}
