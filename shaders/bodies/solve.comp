// Contact solver.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_SOLVE)

#include "bodies/contact.glsl"

struct pressing {
    screw motion;
    screw change, whole;
    float pressure, leverage;
};

pressing press(bodies_contact contact, bodies_mover a, bodies_mover b, int first) {
    screw moved = relative(contact, screw(a.shift, a.turn), screw(b.shift, b.turn));
    screw motion = relative(contact, screw(a.velocity, a.spin), screw(b.velocity, b.spin));
    bool pushes = args.pass == BODIES_PUSH;
    pressing done = pressing(motion, ZERO6, ZERO6, 0.0, 0.0);
    for (int index = first; index < first + contact.count; index++) {
        bodies_contact_point touch = lane_touches[index];
        screw row = row_of(contact, touch.offset);
        float gap = touch.gap + dot6(row, moved);
        float recovery = pushes ? greater(gap * args.recovery, -BODIES_PUSH_OUT) : 0.0;
        float excess = dot6(row, done.motion) + (gap > 0.0 ? gap * args.inverse_slice : recovery);
        float rigid = greater(touch.impulse - touch.mass * excess, 0.0);
        float impulse = canonical(pushes ? rigid * args.softness : rigid);
        lane_touches[index].impulse = impulse;
        done.motion =
            sum6(done.motion, scaled6(response(contact, a, b, row), impulse - touch.impulse));
        done.change = sum6(done.change, scaled6(row, impulse - touch.impulse));
        done.whole = sum6(done.whole, scaled6(row, impulse));
        done.pressure += impulse;
        done.leverage += impulse * touch.lever;
    }
    return done;
}

void rub(inout bodies_contact contact, bodies_mover a, bodies_mover b, pressing done) {
    vec3 normal = contact.normal;
    float most = contact.friction * done.leverage;
    float twist = clamped(contact.twist - contact.twist_mass * dot3(done.motion.angular, normal),
                          -most, most);
    screw turning = screw(ZERO3, normal * (twist - contact.twist));
    vec3 velocity = done.motion.linear + response(contact, a, b, turning).linear;
    vec3 slip = velocity - normal * dot3(velocity, normal);
    contact.twist = twist;
    contact.slide =
        capped3(contact.slide - slip * contact.slide_mass, contact.friction * done.pressure);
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
        pressing done = press(contact, a, b, at * BODIES_MAX_MANIFOLD_POINTS);
        screw undone = scaled6(friction_of(contact), -1.0);
        rub(contact, a, b, done);
        screw change = sum6(done.change, sum6(friction_of(contact), undone));
        screw anew = sum6(done.whole, friction_of(contact));
        lane_contacts[at].slide = contact.slide;
        lane_contacts[at].twist = contact.twist;
        deliver(contact, a, b, args.pass == BODIES_RELAX ? sum6(change, anew) : change);
    }
}
