/* Contact solver. One pass over every contact, each by itself. The soft contacts and the slices are
 * those of Catto, "Solver2D" (2024): a pass before the bodies move also pushes overlaps apart, and
 * one after takes that speed out again. The latter also applies the impulses anew, to start the
 * next slice. */
#include "ref/bodies/contact.h"

/* What the touches of a contact have done. */
typedef struct {
    screw motion;        /* relative, as they leave it */
    screw change, whole; /* of their impulse */
    float pressure, leverage;
} pressing;

INLINE pressing press(const bodies_solve_lanes *lane, const bodies_params *args,
                      const bodies_contact *contact, const bodies_mover *a, const bodies_mover *b,
                      int first) {
    const screw moved = relative(contact, (screw){a->shift, a->turn}, (screw){b->shift, b->turn});
    const screw motion =
        relative(contact, (screw){a->velocity, a->spin}, (screw){b->velocity, b->spin});
    const bool pushes = args->pass == BODIES_PUSH;
    pressing done = {motion, ZERO6, ZERO6, 0.0f, 0.0f};
    for (int index = first; index < first + contact->count; index++) {
        const bodies_contact_point touch = lane->touches[index];
        const screw row = row_of(contact, touch.offset);
        const float gap = touch.gap + dot6(row, moved);
        const float recovery = pushes ? greater(gap * args->recovery, -BODIES_PUSH_OUT) : 0.0f;
        const float excess =
            dot6(row, done.motion) + (gap > 0.0f ? gap * args->inverse_slice : recovery);
        const float rigid = greater(touch.impulse - touch.mass * excess, 0.0f);
        const float impulse = canonical(pushes ? rigid * args->softness : rigid);
        lane->touches[index].impulse = impulse;
        done.motion =
            sum6(done.motion, scaled6(response(contact, a, b, row), impulse - touch.impulse));
        done.change = sum6(done.change, scaled6(row, impulse - touch.impulse));
        done.whole = sum6(done.whole, scaled6(row, impulse));
        done.pressure += impulse;
        done.leverage += impulse * touch.lever;
    }
    return done;
}

/* Coulomb's law, for the turning about the normal and then for the sliding. */
INLINE void rub(bodies_contact *contact, const bodies_mover *a, const bodies_mover *b,
                const pressing *done) {
    const vec3 normal = contact->normal;
    const float most = contact->friction * done->leverage;
    const float twist = clamped(
        contact->twist - contact->twist_mass * dot3(done->motion.angular, normal), -most, most);
    const screw turning = {ZERO3, scaled3(normal, twist - contact->twist)};
    const vec3 velocity = sum3(done->motion.linear, response(contact, a, b, turning).linear);
    const vec3 slip = difference3(velocity, scaled3(normal, dot3(velocity, normal)));
    contact->twist = twist;
    contact->slide = capped3(difference3(contact->slide, scaled3(slip, contact->slide_mass)),
                             contact->friction * done->pressure);
}

REF_STAGE(bodies, solve, 512) {
    for (int shape = work.begin; shape < work.end; shape++) {
        for (int slot = 0; slot < lane->contact_count[shape]; slot++) {
            const int at = slot * args->shapes + shape;
            bodies_contact *contact = &lane->contacts[at];
            const bodies_mover *a = &lane->movers[contact->body_a];
            const bodies_mover *b = &lane->movers[contact->body_b];
            const pressing done = press(lane, args, contact, a, b, at * BODIES_MAX_MANIFOLD_POINTS);
            const screw undone = scaled6(friction_of(contact), -1.0f);
            rub(contact, a, b, &done);
            const screw change = sum6(done.change, sum6(friction_of(contact), undone));
            const screw anew = sum6(done.whole, friction_of(contact));
            deliver(lane->kicks, contact, a, b,
                    args->pass == BODIES_RELAX ? sum6(change, anew) : change);
        }
    }
}
