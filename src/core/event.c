#include "core/event.h"

bool events_insert(event_list *list, event happened, failure *why) {
    event *items = grow(list->items, list->count, sizeof *items, why);
    if (!items)
        return false;
    list->items = items;
    size_t place = list->count++;
    for (; place > 0 && items[place - 1].time > happened.time; place--)
        items[place] = items[place - 1];
    items[place] = happened;
    return true;
}

static bool collect_clamps(event_list *list, const plan *source, substep_range during,
                           failure *why) {
    const uint32_t *marks = source->fault_count ? plan_values(source, "faults", 0) : NULL;
    for (uint32_t i = 0; i < source->fault_count; i++) {
        const fault_kind *kind = &source->faults[i];
        const uint32_t substep = FAULT_MARK(marks[i]);
        if (!kind->cause && marks[i] && substep - during.first < during.length &&
            !events_insert(list, (event){substep + 1, kind->event, NO_OBJECT, .value = kind->limit},
                           why))
            return false;
    }
    return true;
}

bool events_collect(event_list *list, const plan *source, substep_range during, failure *why) {
    const lane *events = plan_find_lane(source, "events");
    if (!collect_clamps(list, source, during, why))
        return false;
    if (!events)
        return true;
    const event_slot *slots = events->data;
    for (size_t slot = 0; slot < lane_bytes(events) / sizeof *slots; slot++) {
        if (slots[slot].time <= during.first || slots[slot].time > during.first + during.length)
            continue;
        if (!events_insert(list, slots[slot], why))
            return false;
    }
    return true;
}

bool faults_check(const plan *source, failure *why) {
    for (size_t part = 0; part < source->part_count; part++)
        if (!faults_check(source->parts[part].own, why))
            return false;
    const lane *faults = plan_find_lane(source, "faults");
    if (!faults)
        return true;
    const uint32_t *marks = faults->data;
    uint32_t first = 0, earliest = 0;
    for (uint32_t i = 0; i < source->fault_count; i++)
        if (source->faults[i].cause && marks[i] > earliest) {
            first = i;
            earliest = marks[i];
        }
    if (!earliest)
        return true;
    return FAIL(why, FAILURE_FAULT, "stopped in substep %u, lane %s: %s", FAULT_MARK(earliest),
                source->faults[first].lane, source->faults[first].cause);
}

bool refusal_check(const plan *source, failure *why) {
    const uint32_t code =
        source->refusal_count ? *(const uint32_t *)plan_values(source, "refusal", 0) : 0;
    if (code > source->refusal_count)
        return FAIL(why, FAILURE_DEVICE, "the device gave %u, which is no refusal's code", code);
    return !code || FAIL(why, FAILURE_INPUT, "%s", source->refusals[code - 1]);
}

uint32_t done_after(const plan *source) {
    const lane *done = plan_find_lane(source, "done");
    return done ? *(const uint32_t *)done->data : 0;
}

lane_set report_lanes(const plan *source) {
    const lane *const wanted[] = {
        plan_find_lane(source, "events"), plan_find_lane(source, "faults"),
        plan_find_lane(source, "refusal"), plan_find_lane(source, "done")};
    lane_set chosen = {0};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        if (wanted[i])
            lane_set_add(&chosen, (size_t)(wanted[i] - source->lanes));
    for (size_t part = 0; part < source->part_count; part++)
        chosen = lane_set_union(
            chosen, plan_part_lanes(source, part, report_lanes(source->parts[part].own)));
    return chosen;
}
