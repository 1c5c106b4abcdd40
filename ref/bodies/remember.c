/* Warm start cache. Keeps each contact's impulses for the next substep. A sleeper keeps those it
 * fell asleep with. */
#include "ref/bodies/algebra.h"

INLINE void note(const bodies_remember_lanes *lane, int word, vec3 vector, float scalar) {
    store_vector(lane->memory, 1, word, vector);
    lane->memory[word + 3] = canonical(scalar);
}

REF_STAGE(bodies, remember, 2048) {
    for (int shape = work.begin; shape < work.end; shape++) {
        const int body = lane->shapes[shape].body;
        if (body != BODIES_NONE && lane->island[body] != BODIES_AWAKE)
            continue;
        lane->memory_count[shape] = lane->contact_count[shape];
        for (int slot = 0; slot < lane->contact_count[shape]; slot++) {
            const int at = slot * args->shapes + shape, first = at * BODIES_MEMORY_WORDS;
            lane->partners[at] = lane->contacts[at].partner;
            for (int index = 0; index < BODIES_MAX_MANIFOLD_POINTS; index++) {
                const bodies_contact_point touch =
                    lane->touches[at * BODIES_MAX_MANIFOLD_POINTS + index];
                const bool used = index < lane->contacts[at].count;
                note(lane, first + index * BODIES_POINT_WORDS,
                     used ? sum3(lane->contacts[at].arm_b, touch.offset) : ZERO3,
                     used ? touch.impulse : 0.0f);
            }
            note(lane, first + BODIES_FRICTION_WORD, lane->contacts[at].slide,
                 lane->contacts[at].twist);
        }
    }
}
