// Constraint preparation and warm start.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_PREPARE)

#include "bodies/contact.glsl"

#define LEAST_RESPONSE 1e-9

float mass_for(float compliance) {
    return compliance > LEAST_RESPONSE ? reciprocal(compliance) : 0.0;
}

screw weigh_touches(bodies_contact contact, bodies_mover a, bodies_mover b, int first) {
    screw whole = ZERO6;
    for (int touch = first; touch < first + contact.count; touch++) {
        screw row = row_of(contact, lane_touches[touch].offset);
        lane_touches[touch].mass = mass_for(dot6(row, response(contact, a, b, row)));
        lane_touches[touch].lever = root(square3(row.angular));
        whole = sum6(whole, scaled6(row, lane_touches[touch].impulse));
    }
    return whole;
}

void weigh_friction(inout bodies_contact contact, bodies_mover a, bodies_mover b) {
    screw twist = screw(ZERO3, contact.normal);
    contact.twist_mass = mass_for(dot6(twist, response(contact, a, b, twist)));

    vec3 u = across3(contact.normal), v = cross3(contact.normal, u);
    vec3 along_u = response(contact, a, b, screw(u, ZERO3)).linear;
    vec3 along_v = response(contact, a, b, screw(v, ZERO3)).linear;
    contact.slide_mass =
        mass_for(greater(dot3(u, along_u), dot3(v, along_v)) + magnitude(dot3(u, along_v)));
}

int slot_of(int shape, int other) {
    for (int slot = 0; slot < lane_memory_count[shape]; slot++)
        if (lane_partners[slot * args.shapes + shape] == other)
            return slot * args.shapes + shape;
    return BODIES_NONE;
}

void recall(inout bodies_contact contact, int first, int slot) {
    contact.slide = ZERO3;
    contact.twist = 0.0;
    for (int touch = first; touch < first + contact.count; touch++)
        lane_touches[touch].impulse = 0.0;
    if (slot == BODIES_NONE)
        return;
    int end = slot * BODIES_MEMORY_WORDS + BODIES_FRICTION_WORD;
    for (int word = slot * BODIES_MEMORY_WORDS; word < end; word += BODIES_POINT_WORDS) {
        vec3 old = LOAD_VECTOR(lane_memory, 1, word) - contact.arm_b;
        int nearest = first;
        float least = BODIES_HUGE;
        for (int touch = first; touch < first + contact.count; touch++) {
            float square = square3(lane_touches[touch].offset - old);
            nearest = square < least ? touch : nearest;
            least = lesser(square, least);
        }
        lane_touches[nearest].impulse += lane_memory[word + 3];
    }
    vec3 slide = LOAD_VECTOR(lane_memory, 1, end);
    contact.slide = slide - contact.normal * dot3(slide, contact.normal);
    contact.twist = lane_memory[end + 3];
}

void main() {
    int shape = this_element();
    if (shape >= element_count)
        return;
    for (int slot = 0; slot < lane_contact_count[shape]; slot++) {
        int at = slot * args.shapes + shape;
        bodies_contact contact = lane_contacts[at];
        bodies_mover a = lane_movers[contact.body_a];
        bodies_mover b = lane_movers[contact.body_b];
        float mass = reciprocal(a.inverse_mass + b.inverse_mass);
        contact.share_a = a.inverse_mass * mass;
        contact.share_b = b.inverse_mass * mass;
        contact.split_a = contact.share_a * float(lane_tally[contact.body_a]);
        contact.split_b = contact.share_b * float(lane_tally[contact.body_b]);
        weigh_friction(contact, a, b);
        int known = slot_of(shape, contact.partner);
        if (known == BODIES_NONE)
            known = slot_of(contact.partner, shape);
        recall(contact, at * BODIES_MAX_MANIFOLD_POINTS, known);
        screw pressed = weigh_touches(contact, a, b, at * BODIES_MAX_MANIFOLD_POINTS);
        lane_contacts[at] = contact;
        deliver(contact, a, b, sum6(pressed, friction_of(contact)));
    }
}
