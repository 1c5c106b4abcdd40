// The twin of ref/bodies/contact.h.
#include "bodies/algebra.glsl"

screw effect_on(bodies_mover mover, vec3 arm, screw impulse) {
    vec3 moment = impulse.angular + cross3(arm, impulse.linear);
    return screw(impulse.linear, symmetric(mover.diagonal, mover.skew, moment));
}

screw relative(bodies_contact contact, screw of_a, screw of_b) {
    vec3 at_a = of_a.linear + cross3(of_a.angular, contact.arm_a);
    vec3 at_b = of_b.linear + cross3(of_b.angular, contact.arm_b);
    return screw(at_b - at_a, of_b.angular - of_a.angular);
}

screw response(bodies_contact contact, bodies_mover a, bodies_mover b, screw impulse) {
    return relative(contact, scaled6(effect_on(a, contact.arm_a, impulse), -contact.split_a),
                    scaled6(effect_on(b, contact.arm_b, impulse), contact.split_b));
}

screw row_of(bodies_contact contact, vec3 offset) {
    return screw(contact.normal, cross3(offset, contact.normal));
}

screw friction_of(bodies_contact contact) {
    return screw(contact.slide, contact.normal * contact.twist);
}

void add_kick(int at, vec3 change) {
    vec3 amount = within3(change, vec3(BODIES_KICK_LIMIT)) * BODIES_KICK_SCALE;
    atomicAdd(lane_kicks[at], int(amount.x));
    atomicAdd(lane_kicks[at + 1], int(amount.y));
    atomicAdd(lane_kicks[at + 2], int(amount.z));
}

void kick(int body, screw change) {
    add_kick(body * BODIES_SCREW_PLANES, change.linear);
    add_kick(body * BODIES_SCREW_PLANES + BODIES_ANGULAR, change.angular);
}

void deliver(bodies_contact contact, bodies_mover a, bodies_mover b, screw impulse) {
    if (contact.share_a > 0.0)
        kick(contact.body_a, scaled6(effect_on(a, contact.arm_a, impulse), -contact.share_a));
    if (contact.share_b > 0.0)
        kick(contact.body_b, scaled6(effect_on(b, contact.arm_b, impulse), contact.share_b));
}
