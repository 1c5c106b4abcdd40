/* How a contact and its two bodies act on each other. Impulses and relative motions are taken at
 * the contact's middle, and are those of `b`. */
#ifndef REF_BODIES_CONTACT_H
#define REF_BODIES_CONTACT_H

#include "ref/bodies/algebra.h"

/* What an impulse at the end of an arm does to a body, for an inverse mass of 1. */
INLINE screw effect_on(const bodies_mover *mover, vec3 arm, screw impulse) {
    const vec3 moment = sum3(impulse.angular, cross3(arm, impulse.linear));
    return (screw){impulse.linear, symmetric(mover->diagonal, mover->skew, moment)};
}

INLINE screw relative(const bodies_contact *contact, screw of_a, screw of_b) {
    const vec3 at_a = sum3(of_a.linear, cross3(of_a.angular, contact->arm_a));
    const vec3 at_b = sum3(of_b.linear, cross3(of_b.angular, contact->arm_b));
    return (screw){difference3(at_b, at_a), difference3(of_b.angular, of_a.angular)};
}

/* What an impulse does to the relative motion of this contact's own parts of the two bodies. */
INLINE screw response(const bodies_contact *contact, const bodies_mover *a, const bodies_mover *b,
                      screw impulse) {
    return relative(contact, scaled6(effect_on(a, contact->arm_a, impulse), -contact->split_a),
                    scaled6(effect_on(b, contact->arm_b, impulse), contact->split_b));
}

/* A unit impulse along the normal, at a touch. */
INLINE screw row_of(const bodies_contact *contact, vec3 offset) {
    return (screw){contact->normal, cross3(offset, contact->normal)};
}

INLINE screw friction_of(const bodies_contact *contact) {
    return (screw){contact->slide, scaled3(contact->normal, contact->twist)};
}

/* Sums wrap, so their order does not matter even then. */
INLINE void add_wrapping(int *kicks, int at, float amount) {
    kicks[at] = (int)((uint)kicks[at] + (uint)(int)amount);
}

INLINE void add_kick(int *kicks, int at, vec3 change) {
    const vec3 amount = scaled3(within3(change, all3(BODIES_KICK_LIMIT)), BODIES_KICK_SCALE);
    add_wrapping(kicks, at, amount.x);
    add_wrapping(kicks, at + 1, amount.y);
    add_wrapping(kicks, at + 2, amount.z);
}

INLINE void kick(int *kicks, int body, screw change) {
    add_kick(kicks, body * BODIES_SCREW_PLANES, change.linear);
    add_kick(kicks, body * BODIES_SCREW_PLANES + BODIES_ANGULAR, change.angular);
}

/* Adds what an impulse does to the sums of the whole bodies. */
INLINE void deliver(int *kicks, const bodies_contact *contact, const bodies_mover *a,
                    const bodies_mover *b, screw impulse) {
    if (contact->share_a > 0.0f)
        kick(kicks, contact->body_a,
             scaled6(effect_on(a, contact->arm_a, impulse), -contact->share_a));
    if (contact->share_b > 0.0f)
        kick(kicks, contact->body_b,
             scaled6(effect_on(b, contact->arm_b, impulse), contact->share_b));
}

#endif
