#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_params, LAB_REPORT)

void report_once(int object, uint kind, uint particle) {
    int slot = LAB_OBJECT_EVENTS * object + int(kind), number = lane_objects[object].number;
    if (lane_events[slot].time != 0 && lane_events[slot].object == number)
        return;
    vec2 at = LOAD2(lane_position, args.stride, int(particle)) * args.cell;
    lane_events[slot] = event_slot(substep + 1, kind, number, at.x, at.y, 0.0, 0.0);
}

void main() {
    int object = this_element();
    if (object >= element_count)
        return;
    lab_tally tally = lane_tally[object];
    int first = lane_objects[object].first, count = lane_objects[object].count;
    if (tally.first_ignited != 0)
        report_once(object, LAB_IGNITE_EVENT, ~tally.first_ignited);
    if (tally.first_vented != 0)
        report_once(object, LAB_VENT_EVENT, ~tally.first_vented);
    else if (tally.first_ignited != 0 && tally.duds == uint(count))
        report_once(object, LAB_FIZZLE_EVENT, uint(first + count / 2));
}
