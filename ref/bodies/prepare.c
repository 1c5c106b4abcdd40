/* Constraint preparation. Turns each contact's manifold into rows and masses, and finds the
 * impulses that it ended the last substep with. */
#include "ref/bodies/cache.h"
#include "ref/bodies/motion.h"
#include "systems/bodies/solver_layout.h"

#define LEAST_RESPONSE 1e-9f /* of bodies that cannot turn */
#define UNUSED_GAP 1.0f      /* m: of a point that the manifold lacks */

typedef struct {
    vec3 normal, u, v;
} basis;

/* A manifold as it is now. Its points stay in the reference body's frame, as does all marked local.
 */
typedef struct {
    basis ways; /* the normal is from a to b */
    vec3 arm_a, arm_b;
    basis local_ways;
    vec3 local_middle;
    float lift;      /* by which the middle's gap has grown since the manifold was made */
    vec3 local_tilt; /* and by which a point's has, for each metre from the middle */
} placement;

/* How a contact's relative speeds respond to its impulses. */
typedef struct {
    vec3 diagonal, skew; /* of the normal's three */
    vec3 slide;          /* along u, along v, and between them */
    float twist;
} response;

INLINE float share_of_each(int points) {
    return points == 1 ? 1.0f : points == 2 ? 0.5f : points == 3 ? 0.333333333f : 0.25f;
}

INLINE int point_word(int slot, int point) {
    return slot * MANIFOLD_WORDS + MANIFOLD_POINTS + point * MANIFOLD_POINT_WORDS;
}

INLINE placement place_manifold(const bodies_prepare_lanes *lane, const bodies_params *args,
                                const bodies_contact *contact) {
    const int slot = contact->slot, points = lane->pairs[slot].points;
    const bool flipped = lane->pairs[slot].flipped != 0;
    const int under = lane->shapes[flipped ? contact->b : contact->a].body,
              over = lane->shapes[flipped ? contact->a : contact->b].body;
    const frame lower = load_frame(lane->pose, args->stride, under);
    const frame seen = seen_from(lower, load_frame(lane->pose, args->stride, over));
    const frame drift = drift_of(lane->manifolds, slot, seen);
    vec3 middle = ZERO3;
    for (int point = 0; point < points; point++)
        middle = sum3(middle, load_vector(lane->manifolds, 1, point_word(slot, point)));
    middle = scaled3(middle, share_of_each(points));
    const vec3 outward = load_vector(lane->manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_NORMAL);
    const vec3 local_normal = flipped ? negated3(outward) : outward,
               local_u = across3(local_normal);
    const vec3 normal = rotated(lower.rotation, local_normal), u = rotated(lower.rotation, local_u);
    const vec3 lower_arm = rotated(lower.rotation, difference3(middle, lane->traits[under].centre));
    const vec3 upper_arm = difference3(
        rotated(lower.rotation, difference3(middle, out_of(seen, lane->traits[over].centre))),
        load_vector(lane->manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_LEAD));
    return (placement){
        (basis){normal, u, cross3(normal, u)},
        flipped ? upper_arm : lower_arm,
        flipped ? lower_arm : upper_arm,
        (basis){local_normal, local_u, cross3(local_normal, local_u)},
        middle,
        dot3(outward, difference3(out_of(drift, middle), middle)),
        scaled3(cross3(outward, drift.rotation.axis), drift.rotation.w + drift.rotation.w)};
}

INLINE void put_word(const bodies_prepare_lanes *lane, int at, int word, float value) {
    lane->constraints[at + word * BODIES_BLOCK] = value;
}

INLINE void put_vector(const bodies_prepare_lanes *lane, int at, int word, vec3 value) {
    put_word(lane, at, word, value.x);
    put_word(lane, at, word + 1, value.y);
    put_word(lane, at, word + 2, value.z);
}

/* Stores one body's side of a constraint, and adds its part of the response. */
INLINE void add_side(const bodies_prepare_lanes *lane, int at, int body, float share, vec3 arm,
                     basis ways, response *total) {
    const vec3 diagonal =
        body == BODIES_NONE ? ZERO3 : scaled3(lane->inertias[body].diagonal, share);
    const vec3 skew = body == BODIES_NONE ? ZERO3 : scaled3(lane->inertias[body].skew, share);
    put_vector(lane, at, SIDE_ARM, arm);
    put_vector(lane, at, SIDE_DIAGONAL, diagonal);
    put_vector(lane, at, SIDE_SKEW, skew);
    put_word(lane, at, SIDE_SHARE, share);
    if (body == BODIES_NONE)
        return;
    const vec3 push = cross3(arm, ways.normal), along_u = cross3(arm, ways.u),
               along_v = cross3(arm, ways.v);
    const vec3 by_push = symmetric(diagonal, skew, push),
               about_u = symmetric(diagonal, skew, ways.u),
               by_u = symmetric(diagonal, skew, along_u);
    total->diagonal =
        sum3(total->diagonal, (vec3){share + dot3(push, by_push), dot3(ways.u, about_u),
                                     dot3(ways.v, symmetric(diagonal, skew, ways.v))});
    total->skew = sum3(total->skew,
                       (vec3){dot3(ways.v, about_u), dot3(ways.v, by_push), dot3(ways.u, by_push)});
    total->slide =
        sum3(total->slide, (vec3){share + dot3(along_u, by_u),
                                  share + dot3(along_v, symmetric(diagonal, skew, along_v)),
                                  dot3(along_v, by_u)});
    total->twist += dot3(ways.normal, symmetric(diagonal, skew, ways.normal));
}

INLINE float mass_for(float compliance) {
    return compliance > LEAST_RESPONSE ? reciprocal(compliance) : 0.0f;
}

INLINE float inverse_mass_of(const bodies_prepare_lanes *lane, int body) {
    return body == BODIES_NONE ? 0.0f : lane->movers[body].inverse_mass;
}

/* An overflowing contact has an even part of each body, after Tonge, Benevolenski and Voroshilov,
 * "Mass Splitting for Jitter-Free Parallel Rigid Body Simulation" (2012). */
INLINE float parts_of(const bodies_prepare_lanes *lane, const bodies_contact *contact, int body) {
    return contact->colour == BODIES_UNCOLOURED && body != BODIES_NONE ? (float)lane->splits[body]
                                                                       : 1.0f;
}

INLINE response store_masses(const bodies_prepare_lanes *lane, int at,
                             const bodies_contact *contact, const placement *now) {
    const float of_a = inverse_mass_of(lane, contact->body_a),
                of_b = inverse_mass_of(lane, contact->body_b);
    const float mass = reciprocal(of_a + of_b);
    response total = {ZERO3, ZERO3, ZERO3, 0.0f};
    add_side(lane, at + CONSTRAINT_SIDE_A * BODIES_BLOCK, contact->body_a,
             of_a * mass * parts_of(lane, contact, contact->body_a), now->arm_a, now->ways, &total);
    add_side(lane, at + CONSTRAINT_SIDE_B * BODIES_BLOCK, contact->body_b,
             of_b * mass * parts_of(lane, contact, contact->body_b), now->arm_b, now->ways, &total);
    put_vector(lane, at, CONSTRAINT_DIAGONAL, total.diagonal);
    put_vector(lane, at, CONSTRAINT_SKEW, total.skew);
    /* One mass serves every direction of sliding, so it is Gershgorin's bound on them all. */
    put_word(lane, at, CONSTRAINT_SLIDE_MASS,
             mass_for(greater(total.slide.x, total.slide.y) + magnitude(total.slide.z)));
    put_word(lane, at, CONSTRAINT_TWIST_MASS, mass_for(total.twist));
    return total;
}

/* A point's row, from its offset along the two tangents. */
INLINE vec3 row_for(basis ways, vec3 offset) {
    return (vec3){1.0f, dot3(offset, ways.v), -dot3(offset, ways.u)};
}

INLINE vec3 offset_of(const bodies_prepare_lanes *lane, int slot, int point, const placement *now) {
    return difference3(load_vector(lane->manifolds, 1, point_word(slot, point)), now->local_middle);
}

INLINE void store_points(const bodies_prepare_lanes *lane, int at, int slot, const placement *now,
                         response total) {
    const int points = lane->pairs[slot].points;
    float levers = 0.0f;
    for (int point = 0; point < BODIES_MAX_MANIFOLD_POINTS; point++) {
        const int word = CONSTRAINT_POINTS + point * POINT_WORDS;
        const bool used = point < points;
        const vec3 offset = used ? offset_of(lane, slot, point, now) : ZERO3,
                   row = row_for(now->local_ways, offset);
        const float gap = lane->manifolds[point_word(slot, point) + 3] + now->lift +
                          dot3(offset, now->local_tilt);
        put_vector(lane, at, word + POINT_ROW, (vec3){row.y, row.z, used ? gap : UNUSED_GAP});
        put_word(lane, at, word + POINT_MASS,
                 used ? mass_for(dot3(row, symmetric(total.diagonal, total.skew, row))) : 0.0f);
        levers += row.y * row.y + row.z * row.z;
    }
    put_word(lane, at, CONSTRAINT_LEVER, root(levers * share_of_each(points)));
    put_word(lane, at, CONSTRAINT_EVEN_MASS, mass_for(total.diagonal.x) * share_of_each(points));
}

/* Each old point hands its impulse to the nearest new one. */
INLINE void recall(const bodies_prepare_lanes *lane, int place, int slot, const placement *now) {
    const int own = BLOCK_START(place, IMPULSE_WORDS);
    for (int word = 0; word < IMPULSE_WORDS; word++)
        lane->impulses[own + word * BODIES_BLOCK] = 0.0f;
    if (lane->pairs[slot].cold != 0)
        return;
    const int end = slot * BODIES_MEMORY_WORDS + BODIES_FRICTION_WORD;
    for (int word = slot * BODIES_MEMORY_WORDS; word < end; word += BODIES_POINT_WORDS) {
        if (lane->memory[word + 3] <= 0.0f)
            continue;
        const vec3 old =
            row_for(now->ways, difference3(load_vector(lane->memory, 1, word), now->arm_b));
        int nearest = 0;
        float least = BODIES_HUGE;
        for (int point = 0; point < lane->pairs[slot].points; point++) {
            const int at = BLOCK_START(place, CONSTRAINT_WORDS) +
                           (CONSTRAINT_POINTS + point * POINT_WORDS + POINT_ROW) * BODIES_BLOCK;
            const float y = lane->constraints[at] - old.y,
                        z = lane->constraints[at + BODIES_BLOCK] - old.z;
            nearest = y * y + z * z < least ? point : nearest;
            least = lesser(y * y + z * z, least);
        }
        lane->impulses[own + nearest * BODIES_BLOCK] += lane->memory[word + 3];
    }
    const vec3 slide = load_vector(lane->memory, 1, end);
    const vec3 friction = {dot3(slide, now->ways.u), dot3(slide, now->ways.v),
                           lane->memory[end + 3]};
    store_vector(lane->impulses, BODIES_BLOCK, own + IMPULSE_FRICTION * BODIES_BLOCK, friction);
}

INLINE int mover_of(const bodies_prepare_lanes *lane, const bodies_params *args, int shape) {
    const int body = lane->shapes[shape].body;
    return can_move(lane->traits[body].role) && lane->island[body] == BODIES_AWAKE ? body
                                                                                   : args->bodies;
}

INLINE vec3 approach_of(const bodies_prepare_lanes *lane, int a, int b, const placement *now) {
    const vec3 at_a = sum3(lane->movers[a].velocity, cross3(lane->movers[a].spin, now->arm_a));
    const vec3 at_b = sum3(lane->movers[b].velocity, cross3(lane->movers[b].spin, now->arm_b));
    const vec3 spin = difference3(lane->movers[a].spin, lane->movers[b].spin);
    return (vec3){dot3(difference3(at_a, at_b), now->ways.normal), dot3(spin, now->ways.u),
                  dot3(spin, now->ways.v)};
}

REF_STAGE(bodies, prepare, 128) {
    for (int index = work.begin; index < work.end; index++) {
        const bodies_contact *contact = &lane->contacts[index];
        const int place =
            lane->counts[index / BODIES_SORT_GROUP * BODIES_BATCHES + contact->colour] +
            contact->rank;
        const int at = BLOCK_START(place, CONSTRAINT_WORDS);
        const int a = mover_of(lane, args, contact->a), b = mover_of(lane, args, contact->b);
        const bool is_fixed = contact->body_a == BODIES_NONE || contact->body_b == BODIES_NONE;
        const placement now = place_manifold(lane, args, contact);
        put_vector(lane, at, CONSTRAINT_NORMAL, now.ways.normal);
        put_vector(lane, at, CONSTRAINT_TANGENT, now.ways.u);
        put_vector(lane, at, CONSTRAINT_APPROACH, approach_of(lane, a, b, &now));
        put_word(lane, at, CONSTRAINT_FRICTION,
                 lane->shapes[contact->a].grip * lane->shapes[contact->b].grip);
        put_word(
            lane, at, CONSTRAINT_RESTITUTION,
            greater(lane->shapes[contact->a].restitution, lane->shapes[contact->b].restitution));
        put_word(lane, at, CONSTRAINT_RECOVERY, is_fixed ? args->fixed_recovery : args->recovery);
        put_word(lane, at, CONSTRAINT_SOFTNESS, is_fixed ? args->fixed_softness : args->softness);
        store_points(lane, at, contact->slot, &now, store_masses(lane, at, contact, &now));
        recall(lane, place, contact->slot, &now);
        lane->ends[2 * place] = a;
        lane->ends[2 * place + 1] = b;
        lane->contacts[index].place = place;
    }
}
