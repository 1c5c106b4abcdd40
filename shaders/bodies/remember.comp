// Warm start cache.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_REMEMBER)

#include "bodies/algebra.glsl"

void note(int word, vec3 vector, float scalar) {
    STORE_VECTOR(lane_memory, 1, word, vector);
    lane_memory[word + 3] = canonical(scalar);
}

void main() {
    int shape = this_element();
    if (shape >= element_count)
        return;
    int body = lane_shapes[shape].body;
    if (body != BODIES_NONE && lane_island[body] != BODIES_AWAKE)
        return;
    lane_memory_count[shape] = lane_contact_count[shape];
    for (int slot = 0; slot < lane_contact_count[shape]; slot++) {
        int at = slot * args.shapes + shape, first = at * BODIES_MEMORY_WORDS;
        lane_partners[at] = lane_contacts[at].partner;
        for (int index = 0; index < BODIES_MAX_MANIFOLD_POINTS; index++) {
            bodies_contact_point touch = lane_touches[at * BODIES_MAX_MANIFOLD_POINTS + index];
            bool used = index < lane_contacts[at].count;
            note(first + index * BODIES_POINT_WORDS,
                 used ? lane_contacts[at].arm_b + touch.offset : ZERO3, used ? touch.impulse : 0.0);
        }
        note(first + BODIES_FRICTION_WORD, lane_contacts[at].slide, lane_contacts[at].twist);
    }
}
