/* Constraint preparation. Turns each contact's manifold into rows and masses, and finds the
 * impulses that it ended the last substep with. */
#define BODIES_MASKED_SELECTS
#include "ref/bodies/block.h"
#include "ref/bodies/cache.h"
#include "ref/bodies/motion.h"
#include "ref/bodies/words.h"

#define LEAST_RESPONSE 1e-9f /* of bodies that cannot turn */
#define UNUSED_GAP 1.0f      /* m: of a point that the manifold lacks */

typedef struct {
    vec3 at;
    float value;
} valued_point;

/* A body without mass has only its motion. */
typedef struct {
    screw moving;
    vec3 diagonal, skew;
    float inverse_mass, parts;
} contact_side;

/* All that a constraint is made from. */
typedef struct {
    frame lower, upper, then; /* the reference body, the other, and that as it was seen */
    vec3 lower_centre, upper_centre;
    vec3 outward, lead;
    float flipped, count, share_of_each;
    valued_point points[BODIES_MAX_MANIFOLD_POINTS]; /* with their gaps */
    contact_side a, b;
    valued_point old[BODIES_MAX_MANIFOLD_POINTS]; /* arms, with their impulses */
    valued_point old_friction;                    /* along the surface, and about the normal */
} contact_source;

typedef struct {
    float sources[BLOCK_WORDS(contact_source)];
    float constraints[CONSTRAINT_WORDS * BODIES_BLOCK], impulses[IMPULSE_WORDS * BODIES_BLOCK];
} contact_block;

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

INLINE placement place_manifold(const contact_source *from) {
    const int flipped = from->flipped > 0.0f;
    const quaternion rotation = from->lower.rotation;
    const frame seen = seen_from(from->lower, from->upper), drift = drift_of(from->then, seen);
    vec3 middle = ZERO3;
    UNROLL
    for (int point = 0; point < BODIES_MAX_MANIFOLD_POINTS; point++)
        middle = sum3(middle, pick3((float)point < from->count, from->points[point].at, ZERO3));
    middle = scaled3(middle, from->share_of_each);
    const vec3 local_normal = pick3(flipped, negated3(from->outward), from->outward),
               local_u = across3(local_normal);
    const vec3 normal = rotated(rotation, local_normal), u = rotated(rotation, local_u);
    const vec3 lower_arm = rotated(rotation, difference3(middle, from->lower_centre));
    const vec3 upper_arm = difference3(
        rotated(rotation, difference3(middle, out_of(seen, from->upper_centre))), from->lead);
    return (placement){
        (basis){normal, u, cross3(normal, u)},
        pick3(flipped, upper_arm, lower_arm),
        pick3(flipped, lower_arm, upper_arm),
        (basis){local_normal, local_u, cross3(local_normal, local_u)},
        middle,
        dot3(from->outward, difference3(out_of(drift, middle), middle)),
        scaled3(cross3(from->outward, drift.rotation.axis), drift.rotation.w + drift.rotation.w)};
}

INLINE void put_word(float *words, int at, int word, float value) {
    words[at + word * BODIES_BLOCK] = value;
}

INLINE void put_vector(float *words, int at, int word, vec3 value) {
    put_word(words, at, word, value.x);
    put_word(words, at, word + 1, value.y);
    put_word(words, at, word + 2, value.z);
}

/* Stores one body's side of a constraint, and adds its part of the response. */
INLINE void add_side(float *words, int at, const contact_side *side, float mass, vec3 arm,
                     basis ways, response *total) {
    const float share = side->inverse_mass * mass * side->parts;
    const vec3 diagonal = scaled3(side->diagonal, share), skew = scaled3(side->skew, share);
    put_vector(words, at, SIDE_ARM, arm);
    put_vector(words, at, SIDE_DIAGONAL, diagonal);
    put_vector(words, at, SIDE_SKEW, skew);
    put_word(words, at, SIDE_SHARE, share);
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
    return pick(compliance > LEAST_RESPONSE, reciprocal(greater(compliance, LEAST_RESPONSE)), 0.0f);
}

INLINE response store_masses(float *words, int at, const contact_source *from,
                             const placement *now) {
    const float mass = reciprocal(from->a.inverse_mass + from->b.inverse_mass);
    response total = {ZERO3, ZERO3, ZERO3, 0.0f};
    add_side(words, at + CONSTRAINT_SIDE_A * BODIES_BLOCK, &from->a, mass, now->arm_a, now->ways,
             &total);
    add_side(words, at + CONSTRAINT_SIDE_B * BODIES_BLOCK, &from->b, mass, now->arm_b, now->ways,
             &total);
    put_vector(words, at, CONSTRAINT_DIAGONAL, total.diagonal);
    put_vector(words, at, CONSTRAINT_SKEW, total.skew);
    /* One mass serves every direction of sliding, so it is Gershgorin's bound on them all. */
    put_word(words, at, CONSTRAINT_SLIDE_MASS,
             mass_for(greater(total.slide.x, total.slide.y) + magnitude(total.slide.z)));
    put_word(words, at, CONSTRAINT_TWIST_MASS, mass_for(total.twist));
    return total;
}

/* A point's row, from its offset along the two tangents. */
INLINE vec3 row_for(basis ways, vec3 offset) {
    return (vec3){1.0f, dot3(offset, ways.v), -dot3(offset, ways.u)};
}

INLINE void store_points(float *words, int at, const contact_source *from, const placement *now,
                         response total) {
    float levers = 0.0f;
    UNROLL
    for (int point = 0; point < BODIES_MAX_MANIFOLD_POINTS; point++) {
        const int word = CONSTRAINT_POINTS + point * POINT_WORDS, used = (float)point < from->count;
        const vec3 offset =
            pick3(used, difference3(from->points[point].at, now->local_middle), ZERO3);
        const vec3 row = row_for(now->local_ways, offset);
        const float gap = from->points[point].value + now->lift + dot3(offset, now->local_tilt);
        put_vector(words, at, word + POINT_ROW, (vec3){row.y, row.z, pick(used, gap, UNUSED_GAP)});
        put_word(words, at, word + POINT_MASS,
                 pick(used, mass_for(dot3(row, symmetric(total.diagonal, total.skew, row))), 0.0f));
        levers += row.y * row.y + row.z * row.z;
    }
    put_word(words, at, CONSTRAINT_LEVER, root(levers * from->share_of_each));
    put_word(words, at, CONSTRAINT_EVEN_MASS, mass_for(total.diagonal.x) * from->share_of_each);
}

INLINE float nearest_point(const float *words, int at, float count, vec3 old_row) {
    float nearest = 0.0f, least = BODIES_HUGE;
    UNROLL
    for (int point = 0; point < BODIES_MAX_MANIFOLD_POINTS; point++) {
        const vec3 apart = difference3(row_of(words, at, point), old_row);
        const float square =
            pick((float)point < count, apart.y * apart.y + apart.z * apart.z, BODIES_HUGE);
        nearest = pick(square < least, (float)point, nearest);
        least = lesser(square, least);
    }
    return nearest;
}

/* Each old point hands its impulse to the nearest new one. */
INLINE void recall(contact_block *block, int at, const contact_source *from, const placement *now) {
    float handed[BODIES_MAX_MANIFOLD_POINTS] = {0.0f, 0.0f, 0.0f, 0.0f};
    UNROLL
    for (int old = 0; old < BODIES_MAX_MANIFOLD_POINTS; old++) {
        const float nearest =
            nearest_point(block->constraints, at, from->count,
                          row_for(now->ways, difference3(from->old[old].at, now->arm_b)));
        UNROLL
        for (int point = 0; point < BODIES_MAX_MANIFOLD_POINTS; point++)
            handed[point] += pick(nearest == (float)point, from->old[old].value, 0.0f);
    }
    UNROLL
    for (int point = 0; point < BODIES_MAX_MANIFOLD_POINTS; point++)
        put_word(block->impulses, at, point, handed[point]);
    const vec3 slide = from->old_friction.at;
    store_vector(
        block->impulses, BODIES_BLOCK, at + IMPULSE_FRICTION * BODIES_BLOCK,
        (vec3){dot3(slide, now->ways.u), dot3(slide, now->ways.v), from->old_friction.value});
}

INLINE vec3 approach_of(screw a, screw b, const placement *now) {
    const vec3 at_a = sum3(a.linear, cross3(a.angular, now->arm_a));
    const vec3 at_b = sum3(b.linear, cross3(b.angular, now->arm_b));
    const vec3 spin = difference3(a.angular, b.angular);
    return (vec3){dot3(difference3(at_a, at_b), now->ways.normal), dot3(spin, now->ways.u),
                  dot3(spin, now->ways.v)};
}

INLINE void make_constraint(contact_block *block, int at) {
    contact_source from;
    get_record(block->sources, at, &from, sizeof from);
    const placement now = place_manifold(&from);
    float *words = block->constraints;
    put_vector(words, at, CONSTRAINT_NORMAL, now.ways.normal);
    put_vector(words, at, CONSTRAINT_TANGENT, now.ways.u);
    put_vector(words, at, CONSTRAINT_APPROACH, approach_of(from.a.moving, from.b.moving, &now));
    store_points(words, at, &from, &now, store_masses(words, at, &from, &now));
    recall(block, at, &from, &now);
}

INLINE int mover_of(const bodies_prepare_lanes *lane, const bodies_params *args, int shape) {
    const int body = lane->shapes[shape].body;
    return can_move(lane->traits[body].role) && lane->island[body] == BODIES_AWAKE ? body
                                                                                   : args->bodies;
}

/* An overflowing contact has an even part of each body, after Tonge, Benevolenski and Voroshilov,
 * "Mass Splitting for Jitter-Free Parallel Rigid Body Simulation" (2012). */
INLINE contact_side load_side(const bodies_prepare_lanes *lane, int colour, int body, int mover) {
    const screw moving = {lane->movers[mover].velocity, lane->movers[mover].spin};
    if (body == BODIES_NONE)
        return (contact_side){moving, ZERO3, ZERO3, 0.0f, 1.0f};
    return (contact_side){moving, lane->inertias[body].diagonal, lane->inertias[body].skew,
                          lane->movers[body].inverse_mass,
                          colour == BODIES_UNCOLOURED ? (float)lane->splits[body] : 1.0f};
}

INLINE valued_point load_point(const float *words, int point) {
    return (valued_point){load_vector(words, 1, 4 * point), words[4 * point + 3]};
}

INLINE void load_source(const bodies_prepare_lanes *lane, const bodies_params *args,
                        const bodies_contact *contact, contact_block *block, int at) {
    static const float shares[] = {0.0f, 1.0f, 0.5f, 0.333333333f, 0.25f};
    static const float no_memory[BODIES_MEMORY_WORDS];
    const bodies_pair_state pair = lane->pairs[contact->slot];
    const int reference = pair.flipped != 0 ? contact->b : contact->a;
    const int under = lane->shapes[reference].body,
              over = lane->shapes[contact->a + contact->b - reference].body;
    const float *manifold = lane->manifolds + contact->slot * MANIFOLD_WORDS;
    const float *points = manifold + MANIFOLD_POINTS;
    const float *memory =
        pair.cold != 0 ? no_memory : lane->memory + contact->slot * BODIES_MEMORY_WORDS;
    const contact_source from = {
        load_frame(lane->pose, args->stride, under),
        load_frame(lane->pose, args->stride, over),
        seen_then(lane->manifolds, contact->slot),
        lane->traits[under].centre,
        lane->traits[over].centre,
        load_vector(manifold, 1, MANIFOLD_NORMAL),
        load_vector(manifold, 1, MANIFOLD_LEAD),
        (float)pair.flipped,
        (float)pair.points,
        shares[pair.points],
        {load_point(points, 0), load_point(points, 1), load_point(points, 2),
         load_point(points, 3)},
        load_side(lane, contact->colour, contact->body_a, lane->ends[2 * contact->place]),
        load_side(lane, contact->colour, contact->body_b, lane->ends[2 * contact->place + 1]),
        {load_point(memory, 0), load_point(memory, 1), load_point(memory, 2),
         load_point(memory, 3)},
        load_point(memory + BODIES_FRICTION_WORD, 0)};
    put_record(block->sources, at, &from, sizeof from);
}

INLINE void store_materials(const bodies_prepare_lanes *lane, const bodies_params *args,
                            const bodies_contact *contact, float *words, int at) {
    const bodies_shape *a = &lane->shapes[contact->a];
    const bodies_shape *b = &lane->shapes[contact->b];
    const bool is_fixed = contact->body_a == BODIES_NONE || contact->body_b == BODIES_NONE;
    put_word(words, at, CONSTRAINT_FRICTION, a->grip * b->grip);
    put_word(words, at, CONSTRAINT_RESTITUTION, greater(a->restitution, b->restitution));
    put_word(words, at, CONSTRAINT_RECOVERY, is_fixed ? args->fixed_recovery : args->recovery);
    put_word(words, at, CONSTRAINT_SOFTNESS, is_fixed ? args->fixed_softness : args->softness);
}

INLINE void find_place(const bodies_prepare_lanes *lane, const bodies_params *args, int index) {
    bodies_contact *contact = &lane->contacts[index];
    contact->place =
        lane->counts[index / BODIES_SORT_GROUP * BODIES_BATCHES + contact->colour] + contact->rank;
    lane->ends[2 * contact->place] = mover_of(lane, args, contact->a);
    lane->ends[2 * contact->place + 1] = mover_of(lane, args, contact->b);
}

INLINE void copy_words(float *to, const float *from, int words) {
    UNROLL_RECORD
    for (int word = 0; word < words; word++)
        to[word * BODIES_BLOCK] = from[word * BODIES_BLOCK];
}

REF_STAGE(bodies, prepare, 128) {
    contact_block block = {0};
    for (int first = work.begin; first < work.end; first += BODIES_BLOCK) {
        const int count = block_count(first, work.end);
        for (int at = 0; at < count; at++) {
            find_place(lane, args, first + at);
            load_source(lane, args, &lane->contacts[first + at], &block, at);
            store_materials(lane, args, &lane->contacts[first + at], block.constraints, at);
        }
        SIMD
        for (int at = 0; at < BODIES_BLOCK; at++)
            make_constraint(&block, at);
        for (int at = 0; at < count; at++) {
            const int place = lane->contacts[first + at].place;
            copy_words(lane->constraints + BLOCK_START(place, CONSTRAINT_WORDS),
                       block.constraints + at, CONSTRAINT_WORDS);
            copy_words(lane->impulses + BLOCK_START(place, IMPULSE_WORDS), block.impulses + at,
                       IMPULSE_WORDS);
        }
    }
}
