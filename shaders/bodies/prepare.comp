// Constraint preparation.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_PREPARE)

#include "bodies/cache.glsl"
#include "bodies/motion.glsl"

#define LEAST_RESPONSE 1e-9
#define UNUSED_GAP 1.0

struct basis {
    vec3 normal, u, v;
};

struct placement {
    basis ways;
    vec3 arm_a, arm_b;
    basis local_ways;
    vec3 local_middle;
    float lift;
    vec3 local_tilt;
};

struct response {
    vec3 diagonal, skew;
    vec3 slide;
    float twist;
};

float share_of_each(int points) {
    return points == 1 ? 1.0 : points == 2 ? 0.5 : points == 3 ? 0.333333333 : 0.25;
}

int point_word(int slot, int point) {
    return slot * MANIFOLD_WORDS + MANIFOLD_POINTS + point * MANIFOLD_POINT_WORDS;
}

placement place_manifold(bodies_contact contact) {
    int slot = contact.slot, points = lane_pairs[slot].points;
    bool flipped = lane_pairs[slot].flipped != 0;
    int under = lane_shapes[flipped ? contact.b : contact.a].body,
        over = lane_shapes[flipped ? contact.a : contact.b].body;
    frame lower = LOAD_FRAME(lane_pose, args.stride, under);
    frame seen = seen_from(lower, LOAD_FRAME(lane_pose, args.stride, over));
    frame drift = drift_of(slot, seen);
    vec3 middle = ZERO3;
    for (int point = 0; point < points; point++)
        middle = middle + LOAD_VECTOR(lane_manifolds, 1, point_word(slot, point));
    middle = middle * share_of_each(points);
    vec3 outward = LOAD_VECTOR(lane_manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_NORMAL);
    vec3 local_normal = flipped ? -outward : outward, local_u = across3(local_normal);
    vec3 normal = rotated(lower.rotation, local_normal), u = rotated(lower.rotation, local_u);
    vec3 lower_arm = rotated(lower.rotation, middle - lane_traits[under].centre);
    vec3 upper_arm = rotated(lower.rotation, middle - out_of(seen, lane_traits[over].centre)) -
                     LOAD_VECTOR(lane_manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_LEAD);
    return placement(basis(normal, u, cross3(normal, u)), flipped ? upper_arm : lower_arm,
                     flipped ? lower_arm : upper_arm,
                     basis(local_normal, local_u, cross3(local_normal, local_u)), middle,
                     dot3(outward, out_of(drift, middle) - middle),
                     cross3(outward, drift.rotation.axis) * (drift.rotation.w + drift.rotation.w));
}

void put_word(int at, int word, float value) {
    lane_constraints[at + word * BODIES_BLOCK] = value;
}

void put_vector(int at, int word, vec3 value) {
    put_word(at, word, value.x);
    put_word(at, word + 1, value.y);
    put_word(at, word + 2, value.z);
}

void add_side(int at, int body, float share, vec3 arm, basis ways, inout response total) {
    vec3 diagonal = body == BODIES_NONE ? ZERO3 : lane_inertias[body].diagonal * share;
    vec3 skew = body == BODIES_NONE ? ZERO3 : lane_inertias[body].skew * share;
    put_vector(at, SIDE_ARM, arm);
    put_vector(at, SIDE_DIAGONAL, diagonal);
    put_vector(at, SIDE_SKEW, skew);
    put_word(at, SIDE_SHARE, share);
    if (body == BODIES_NONE)
        return;
    vec3 push = cross3(arm, ways.normal), along_u = cross3(arm, ways.u),
         along_v = cross3(arm, ways.v);
    vec3 by_push = symmetric(diagonal, skew, push), about_u = symmetric(diagonal, skew, ways.u),
         by_u = symmetric(diagonal, skew, along_u);
    total.diagonal = total.diagonal + vec3(share + dot3(push, by_push), dot3(ways.u, about_u),
                                           dot3(ways.v, symmetric(diagonal, skew, ways.v)));
    total.skew =
        total.skew + vec3(dot3(ways.v, about_u), dot3(ways.v, by_push), dot3(ways.u, by_push));
    total.slide = total.slide + vec3(share + dot3(along_u, by_u),
                                     share + dot3(along_v, symmetric(diagonal, skew, along_v)),
                                     dot3(along_v, by_u));
    total.twist += dot3(ways.normal, symmetric(diagonal, skew, ways.normal));
}

float mass_for(float compliance) {
    return compliance > LEAST_RESPONSE ? reciprocal(compliance) : 0.0;
}

float inverse_mass_of(int body) {
    return body == BODIES_NONE ? 0.0 : lane_movers[body].inverse_mass;
}

float parts_of(bodies_contact contact, int body) {
    return contact.colour == BODIES_UNCOLOURED && body != BODIES_NONE ? float(lane_splits[body])
                                                                      : 1.0;
}

response store_masses(int at, bodies_contact contact, placement now) {
    float of_a = inverse_mass_of(contact.body_a), of_b = inverse_mass_of(contact.body_b);
    float mass = reciprocal(of_a + of_b);
    response total = {ZERO3, ZERO3, ZERO3, 0.0};
    add_side(at + CONSTRAINT_SIDE_A * BODIES_BLOCK, contact.body_a,
             of_a * mass * parts_of(contact, contact.body_a), now.arm_a, now.ways, total);
    add_side(at + CONSTRAINT_SIDE_B * BODIES_BLOCK, contact.body_b,
             of_b * mass * parts_of(contact, contact.body_b), now.arm_b, now.ways, total);
    put_vector(at, CONSTRAINT_DIAGONAL, total.diagonal);
    put_vector(at, CONSTRAINT_SKEW, total.skew);
    put_word(at, CONSTRAINT_SLIDE_MASS,
             mass_for(greater(total.slide.x, total.slide.y) + magnitude(total.slide.z)));
    put_word(at, CONSTRAINT_TWIST_MASS, mass_for(total.twist));
    return total;
}

vec3 row_for(basis ways, vec3 offset) {
    return vec3(1.0, dot3(offset, ways.v), -dot3(offset, ways.u));
}

vec3 offset_of(int slot, int point, placement now) {
    return LOAD_VECTOR(lane_manifolds, 1, point_word(slot, point)) - now.local_middle;
}

void store_points(int at, int slot, placement now, response total) {
    int points = lane_pairs[slot].points;
    float levers = 0.0;
    for (int point = 0; point < BODIES_MAX_MANIFOLD_POINTS; point++) {
        int word = CONSTRAINT_POINTS + point * POINT_WORDS;
        bool used = point < points;
        vec3 offset = used ? offset_of(slot, point, now) : ZERO3,
             row = row_for(now.local_ways, offset);
        float gap =
            lane_manifolds[point_word(slot, point) + 3] + now.lift + dot3(offset, now.local_tilt);
        put_vector(at, word + POINT_ROW, vec3(row.y, row.z, used ? gap : UNUSED_GAP));
        put_word(at, word + POINT_MASS,
                 used ? mass_for(dot3(row, symmetric(total.diagonal, total.skew, row))) : 0.0);
        levers += row.y * row.y + row.z * row.z;
    }
    put_word(at, CONSTRAINT_LEVER, root(levers * share_of_each(points)));
    put_word(at, CONSTRAINT_EVEN_MASS, mass_for(total.diagonal.x) * share_of_each(points));
}

void recall(int place, int slot, placement now) {
    int own = BLOCK_START(place, IMPULSE_WORDS);
    for (int word = 0; word < IMPULSE_WORDS; word++)
        lane_impulses[own + word * BODIES_BLOCK] = 0.0;
    if (lane_pairs[slot].cold != 0)
        return;
    int end = slot * BODIES_MEMORY_WORDS + BODIES_FRICTION_WORD;
    for (int word = slot * BODIES_MEMORY_WORDS; word < end; word += BODIES_POINT_WORDS) {
        if (lane_memory[word + 3] <= 0.0)
            continue;
        vec3 old = row_for(now.ways, LOAD_VECTOR(lane_memory, 1, word) - now.arm_b);
        int nearest = 0;
        float least = BODIES_HUGE;
        for (int point = 0; point < lane_pairs[slot].points; point++) {
            int at = BLOCK_START(place, CONSTRAINT_WORDS) +
                     (CONSTRAINT_POINTS + point * POINT_WORDS + POINT_ROW) * BODIES_BLOCK;
            float y = lane_constraints[at] - old.y, z = lane_constraints[at + BODIES_BLOCK] - old.z;
            nearest = y * y + z * z < least ? point : nearest;
            least = lesser(y * y + z * z, least);
        }
        lane_impulses[own + nearest * BODIES_BLOCK] += lane_memory[word + 3];
    }
    vec3 slide = LOAD_VECTOR(lane_memory, 1, end);
    vec3 friction = {dot3(slide, now.ways.u), dot3(slide, now.ways.v), lane_memory[end + 3]};
    STORE_VECTOR(lane_impulses, BODIES_BLOCK, own + IMPULSE_FRICTION * BODIES_BLOCK, friction);
}

int mover_of(int shape) {
    int body = lane_shapes[shape].body;
    return can_move(lane_traits[body].role) && lane_island[body] == BODIES_AWAKE ? body
                                                                                 : args.bodies;
}

vec3 approach_of(int a, int b, placement now) {
    vec3 at_a = lane_movers[a].velocity + cross3(lane_movers[a].spin, now.arm_a);
    vec3 at_b = lane_movers[b].velocity + cross3(lane_movers[b].spin, now.arm_b);
    vec3 spin = lane_movers[a].spin - lane_movers[b].spin;
    return vec3(dot3(at_a - at_b, now.ways.normal), dot3(spin, now.ways.u), dot3(spin, now.ways.v));
}

void main() {
    int index = this_element();
    if (index >= int(lane_contact_extent[0].count))
        return;
    bodies_contact contact = lane_contacts[index];
    int place =
        lane_counts[index / BODIES_SORT_GROUP * BODIES_BATCHES + contact.colour] + contact.rank;
    int at = BLOCK_START(place, CONSTRAINT_WORDS);
    int a = mover_of(contact.a), b = mover_of(contact.b);
    bool is_fixed = contact.body_a == BODIES_NONE || contact.body_b == BODIES_NONE;
    placement now = place_manifold(contact);
    put_vector(at, CONSTRAINT_NORMAL, now.ways.normal);
    put_vector(at, CONSTRAINT_TANGENT, now.ways.u);
    put_vector(at, CONSTRAINT_APPROACH, approach_of(a, b, now));
    put_word(at, CONSTRAINT_FRICTION, lane_shapes[contact.a].grip * lane_shapes[contact.b].grip);
    put_word(at, CONSTRAINT_RESTITUTION,
             greater(lane_shapes[contact.a].restitution, lane_shapes[contact.b].restitution));
    put_word(at, CONSTRAINT_RECOVERY, is_fixed ? args.fixed_recovery : args.recovery);
    put_word(at, CONSTRAINT_SOFTNESS, is_fixed ? args.fixed_softness : args.softness);
    store_points(at, contact.slot, now, store_masses(at, contact, now));
    recall(place, contact.slot, now);
    lane_ends[2 * place] = a;
    lane_ends[2 * place + 1] = b;
    lane_contacts[index].place = place;
}
