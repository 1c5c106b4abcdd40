/* Constraint preparation and warm start. Gives each contact its masses and the impulses that it
 * ended the last substep with, and applies those. A body is split evenly among its contacts, after
 * Tonge, Benevolenski and Voroshilov, "Mass Splitting for Jitter-Free Parallel Rigid Body
 * Simulation" (2012), so all can be solved at once.
 */
#include "ref/bodies/contact.h"

#define LEAST_RESPONSE 1e-9f /* of bodies that cannot turn */

INLINE float mass_for(float compliance) {
    return compliance > LEAST_RESPONSE ? reciprocal(compliance) : 0.0f;
}

/* Returns the impulse of all the touches. */
INLINE screw weigh_touches(const bodies_prepare_lanes *lane, const bodies_contact *contact,
                           const bodies_mover *a, const bodies_mover *b, int first) {
    screw whole = ZERO6;
    for (int touch = first; touch < first + contact->count; touch++) {
        const screw row = row_of(contact, lane->touches[touch].offset);
        lane->touches[touch].mass = mass_for(dot6(row, response(contact, a, b, row)));
        lane->touches[touch].lever = root(square3(row.angular));
        whole = sum6(whole, scaled6(row, lane->touches[touch].impulse));
    }
    return whole;
}

INLINE void weigh_friction(bodies_contact *contact, const bodies_mover *a, const bodies_mover *b) {
    const screw twist = {ZERO3, contact->normal};
    contact->twist_mass = mass_for(dot6(twist, response(contact, a, b, twist)));
    /* One mass serves every direction of sliding, so it is Gershgorin's bound on them all. */
    const vec3 u = across3(contact->normal), v = cross3(contact->normal, u);
    const vec3 along_u = response(contact, a, b, (screw){u, ZERO3}).linear;
    const vec3 along_v = response(contact, a, b, (screw){v, ZERO3}).linear;
    contact->slide_mass =
        mass_for(greater(dot3(u, along_u), dot3(v, along_v)) + magnitude(dot3(u, along_v)));
}

/* The slot in which a shape remembers another. */
INLINE int slot_of(const bodies_prepare_lanes *lane, const bodies_params *args, int shape,
                   int other) {
    for (int slot = 0; slot < lane->memory_count[shape]; slot++)
        if (lane->partners[slot * args->shapes + shape] == other)
            return slot * args->shapes + shape;
    return BODIES_NONE;
}

/* Each old touch hands its impulse to the nearest new one. */
INLINE void recall(const bodies_prepare_lanes *lane, bodies_contact *contact, int first, int slot) {
    contact->slide = ZERO3;
    contact->twist = 0.0f;
    for (int touch = first; touch < first + contact->count; touch++)
        lane->touches[touch].impulse = 0.0f;
    if (slot == BODIES_NONE)
        return;
    const int end = slot * BODIES_MEMORY_WORDS + BODIES_FRICTION_WORD;
    for (int word = slot * BODIES_MEMORY_WORDS; word < end; word += BODIES_POINT_WORDS) {
        const vec3 old = difference3(load_vector(lane->memory, 1, word), contact->arm_b);
        int nearest = first;
        float least = BODIES_HUGE;
        for (int touch = first; touch < first + contact->count; touch++) {
            const float square = square3(difference3(lane->touches[touch].offset, old));
            nearest = square < least ? touch : nearest;
            least = lesser(square, least);
        }
        lane->touches[nearest].impulse += lane->memory[word + 3];
    }
    const vec3 slide = load_vector(lane->memory, 1, end);
    contact->slide = difference3(slide, scaled3(contact->normal, dot3(slide, contact->normal)));
    contact->twist = lane->memory[end + 3];
}

REF_STAGE(bodies, prepare, 512) {
    for (int shape = work.begin; shape < work.end; shape++) {
        for (int slot = 0; slot < lane->contact_count[shape]; slot++) {
            const int at = slot * args->shapes + shape;
            bodies_contact *contact = &lane->contacts[at];
            const bodies_mover *a = &lane->movers[contact->body_a];
            const bodies_mover *b = &lane->movers[contact->body_b];
            const float mass = reciprocal(a->inverse_mass + b->inverse_mass);
            contact->share_a = a->inverse_mass * mass;
            contact->share_b = b->inverse_mass * mass;
            contact->split_a = contact->share_a * (float)lane->tally[contact->body_a];
            contact->split_b = contact->share_b * (float)lane->tally[contact->body_b];
            weigh_friction(contact, a, b);
            int known = slot_of(lane, args, shape, contact->partner);
            if (known == BODIES_NONE)
                known = slot_of(lane, args, contact->partner, shape);
            recall(lane, contact, at * BODIES_MAX_MANIFOLD_POINTS, known);
            const screw pressed =
                weigh_touches(lane, contact, a, b, at * BODIES_MAX_MANIFOLD_POINTS);
            deliver(lane->kicks, contact, a, b, sum6(pressed, friction_of(contact)));
        }
    }
}
