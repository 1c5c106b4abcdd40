/* Warm start cache. Keeps each contact's impulses and colour for the next substep, and marks hits
 * and bodies that have sunk. A sleeper keeps what it fell asleep with. */
#include "ref/bodies/flags.h"
#include "ref/bodies/words.h"

INLINE void note(const bodies_remember_lanes *lane, int word, vec3 vector, float scalar) {
    store_vector(lane->memory, 1, word, vector);
    lane->memory[word + 3] = canonical(scalar);
}

REF_STAGE(bodies, remember, 256) {
    for (int index = work.begin; index < work.end; index++) {
        const bodies_contact *contact = &lane->contacts[index];
        const int at = BLOCK_START(contact->place, CONSTRAINT_WORDS),
                  own = BLOCK_START(contact->place, IMPULSE_WORDS);
        const int first = contact->slot * BODIES_MEMORY_WORDS;
        const vec3 u = vector_of(lane->constraints, at, CONSTRAINT_TANGENT),
                   v = cross3(vector_of(lane->constraints, at, CONSTRAINT_NORMAL), u);
        const vec3 arm = vector_of(lane->constraints, at, CONSTRAINT_SIDE_B + SIDE_ARM);
        float load = 0.0f;
        for (int point = 0; point < BODIES_MAX_MANIFOLD_POINTS; point++) {
            const vec3 row = row_of(lane->constraints, at, point);
            const float impulse = lane->impulses[own + point * BODIES_BLOCK];
            note(lane, first + point * BODIES_POINT_WORDS,
                 sum3(arm, difference3(scaled3(v, row.y), scaled3(u, row.z))), impulse);
            load += impulse;
        }
        const vec3 friction =
            load_vector(lane->impulses, BODIES_BLOCK, own + IMPULSE_FRICTION * BODIES_BLOCK);
        note(lane, first + BODIES_FRICTION_WORD,
             sum3(scaled3(u, friction.x), scaled3(v, friction.y)), friction.z);
        lane->pairs[contact->slot].cold = load > 0.0f ? 0 : 1;
        lane->pairs[contact->slot].colour =
            contact->colour == BODIES_UNCOLOURED ? BODIES_NONE : contact->colour;
        lane->wanted[index] =
            lane->impulses[own + IMPULSE_IMPACT * BODIES_BLOCK] > args->hit_speed ? 1u : 0u;
        if ((contact->body_a == BODIES_NONE || contact->body_b == BODIES_NONE) &&
            lane->impulses[own + IMPULSE_DEPTH * BODIES_BLOCK] > BODIES_SLOP)
            raise_bits(
                &lane->movers[contact->body_a == BODIES_NONE ? contact->body_b : contact->body_a]
                     .sunk,
                1);
    }
}
