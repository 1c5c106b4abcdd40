// Warm start cache.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_REMEMBER)

#include "bodies/words.glsl"

void note(int word, vec3 vector, float scalar) {
    STORE_VECTOR(lane_memory, 1, word, vector);
    lane_memory[word + 3] = canonical(scalar);
}

void main() {
    int index = this_element();
    if (index >= int(lane_contact_extent[0].count))
        return;
    bodies_contact contact = lane_contacts[index];
    int at = BLOCK_START(contact.place, CONSTRAINT_WORDS),
        own = BLOCK_START(contact.place, IMPULSE_WORDS);
    int first = contact.slot * BODIES_MEMORY_WORDS;
    vec3 u = vector_of(at, CONSTRAINT_TANGENT), v = cross3(vector_of(at, CONSTRAINT_NORMAL), u);
    vec3 arm = vector_of(at, CONSTRAINT_SIDE_B + SIDE_ARM);
    float load = 0.0;
    for (int point = 0; point < BODIES_MAX_MANIFOLD_POINTS; point++) {
        vec3 row = row_of(at, point);
        float impulse = lane_impulses[own + point * BODIES_BLOCK];
        note(first + point * BODIES_POINT_WORDS, arm + (v * row.y - u * row.z), impulse);
        load += impulse;
    }
    vec3 friction = LOAD_VECTOR(lane_impulses, BODIES_BLOCK, own + IMPULSE_FRICTION * BODIES_BLOCK);
    note(first + BODIES_FRICTION_WORD, u * friction.x + v * friction.y, friction.z);
    lane_pairs[contact.slot].cold = load > 0.0 ? 0 : 1;
    lane_pairs[contact.slot].colour =
        contact.colour == BODIES_UNCOLOURED ? BODIES_NONE : contact.colour;
    lane_wanted[index] =
        lane_impulses[own + IMPULSE_IMPACT * BODIES_BLOCK] > args.hit_speed ? 1u : 0u;
    if ((contact.body_a == BODIES_NONE || contact.body_b == BODIES_NONE) &&
        lane_impulses[own + IMPULSE_DEPTH * BODIES_BLOCK] > BODIES_SLOP)
        atomicOr(lane_movers[contact.body_a == BODIES_NONE ? contact.body_b : contact.body_a].sunk,
                 1);
}
