/* One pass over one contact, by sequential impulses. The soft contacts and the slices are those of
 * Catto, "Solver2D" (2024): a pass before the bodies move also pushes overlaps apart, and one after
 * takes that speed out again. Impulses and relative motions are taken at the middle of the points,
 * and are those of `b`. Nothing here branches on a contact's own values, so a block of them
 * vectorises. */
#ifndef REF_BODIES_CONSTRAINT_H
#define REF_BODIES_CONSTRAINT_H

#include "ref/bodies/words.h"

/* Times that a pass goes through a contact's points. */
#define POINT_ROUNDS 2
#define BOUNCE_ROUNDS 6

/* A screw for each of a contact's bodies. */
typedef struct {
    screw a, b;
} screw_pair;

/* A number for each of a contact's points. */
typedef struct {
    float x, y, z, w;
} quad;

INLINE screw relative(const float *constraints, int at, screw_pair both) {
    const vec3 at_a =
        sum3(both.a.linear,
             cross3(both.a.angular, vector_of(constraints, at, CONSTRAINT_SIDE_A + SIDE_ARM)));
    const vec3 at_b =
        sum3(both.b.linear,
             cross3(both.b.angular, vector_of(constraints, at, CONSTRAINT_SIDE_B + SIDE_ARM)));
    return (screw){difference3(at_b, at_a), difference3(both.b.angular, both.a.angular)};
}

INLINE screw effect_on(const float *constraints, int at, int side, screw impulse) {
    const vec3 moment =
        sum3(impulse.angular, cross3(vector_of(constraints, at, side + SIDE_ARM), impulse.linear));
    return (screw){scaled3(impulse.linear, word_of(constraints, at, side + SIDE_SHARE)),
                   symmetric(vector_of(constraints, at, side + SIDE_DIAGONAL),
                             vector_of(constraints, at, side + SIDE_SKEW), moment)};
}

INLINE screw_pair after_impulse(const float *constraints, int at, screw_pair both, screw impulse) {
    const screw on_a = effect_on(constraints, at, CONSTRAINT_SIDE_A, impulse);
    return (screw_pair){
        (screw){difference3(both.a.linear, on_a.linear), difference3(both.a.angular, on_a.angular)},
        sum6(both.b, effect_on(constraints, at, CONSTRAINT_SIDE_B, impulse))};
}

typedef struct {
    vec3 normal, u, v;
} basis;

INLINE basis basis_of(const float *constraints, int at) {
    const vec3 normal = vector_of(constraints, at, CONSTRAINT_NORMAL),
               u = vector_of(constraints, at, CONSTRAINT_TANGENT);
    return (basis){normal, u, cross3(normal, u)};
}

INLINE vec3 normal_part(basis ways, screw whole) {
    return (vec3){dot3(whole.linear, ways.normal), dot3(whole.angular, ways.u),
                  dot3(whole.angular, ways.v)};
}

INLINE screw normal_screw(basis ways, vec3 part) {
    return (screw){scaled3(ways.normal, part.x),
                   sum3(scaled3(ways.u, part.y), scaled3(ways.v, part.z))};
}

INLINE screw friction_screw(basis ways, vec3 part) {
    return (screw){sum3(scaled3(ways.u, part.x), scaled3(ways.v, part.y)),
                   scaled3(ways.normal, part.z)};
}

/* What a point aims for in a pass. */
typedef struct {
    vec3 row;
    float gap;
    float bias; /* m/s: the speed at which it may still approach */
    float mass, softness;
} point_goal;

INLINE point_goal goal_of(const float *constraints, const bodies_params *args, int at, int point,
                          int pass, vec3 moved, float impact) {
    const int word = CONSTRAINT_POINTS + point * POINT_WORDS;
    const vec3 row = row_of(constraints, at, point);
    const float gap = word_of(constraints, at, word + POINT_GAP) + dot3(row, moved),
                mass = word_of(constraints, at, word + POINT_MASS);
    if (pass == BODIES_BOUNCE) {
        const float approach = dot3(row, vector_of(constraints, at, CONSTRAINT_APPROACH));
        const float restitution = word_of(constraints, at, CONSTRAINT_RESTITUTION);
        const float bouncing = pick(lesser(approach, impact) > BODIES_BOUNCE_SPEED,
                                    pick(gap < BODIES_SLOP, restitution, 0.0f), 0.0f);
        return (point_goal){row, gap, -(bouncing * approach), pick(bouncing > 0.0f, mass, 0.0f),
                            1.0f};
    }
    const float recovery =
        pass == BODIES_PUSH
            ? greater(gap * word_of(constraints, at, CONSTRAINT_RECOVERY), -BODIES_PUSH_OUT)
            : 0.0f;
    const float softness =
        pass == BODIES_PUSH ? pick(gap > 0.0f, 1.0f, word_of(constraints, at, CONSTRAINT_SOFTNESS))
                            : 1.0f;
    return (point_goal){row, gap, pick(gap > 0.0f, gap * args->inverse_slice, recovery), mass,
                        softness};
}

/* Returns the point's new impulse, and updates the three relative speeds. */
INLINE float press(const float *constraints, int at, point_goal goal, float impulse, vec3 *speeds) {
    const float rigid = greater(impulse - goal.mass * (dot3(goal.row, *speeds) + goal.bias), 0.0f);
    const float soft = rigid * goal.softness;
    const vec3 effect = symmetric(vector_of(constraints, at, CONSTRAINT_DIAGONAL),
                                  vector_of(constraints, at, CONSTRAINT_SKEW), goal.row);
    *speeds = sum3(*speeds, scaled3(effect, soft - impulse));
    return soft;
}

INLINE quad point_impulses(const float *impulses, int own) {
    return (quad){impulses[own], impulses[own + BODIES_BLOCK], impulses[own + 2 * BODIES_BLOCK],
                  impulses[own + 3 * BODIES_BLOCK]};
}

INLINE vec3 total_of(const float *constraints, int at, quad each) {
    return sum3(sum3(scaled3(row_of(constraints, at, 0), each.x),
                     scaled3(row_of(constraints, at, 1), each.y)),
                sum3(scaled3(row_of(constraints, at, 2), each.z),
                     scaled3(row_of(constraints, at, 3), each.w)));
}

/* How much too fast a point approaches, without what pushes an overlap apart; and how much too
 * fast it leaves. A point that takes no part sets no limit. */
INLINE float lack_at(point_goal goal, vec3 speeds, int pass) {
    const float bias = pass == BODIES_PUSH ? greater(goal.bias, 0.0f) : goal.bias;
    return pick(goal.mass > 0.0f, -(dot3(goal.row, speeds) + bias), BODIES_FASTEST);
}

INLINE float excess_at(point_goal goal, vec3 speeds) {
    return pick(goal.mass > 0.0f, dot3(goal.row, speeds) + goal.bias, BODIES_FASTEST);
}

INLINE float least_of_four(float x, float y, float z, float w) {
    return lesser(lesser(x, y), lesser(z, w));
}

INLINE float shifted(point_goal goal, float impulse, float by) {
    return pick(goal.mass > 0.0f, greater(impulse + by, 0.0f), impulse);
}

INLINE quad change_of(quad now, quad old) {
    return (quad){now.x - old.x, now.y - old.y, now.z - old.z, now.w - old.w};
}

INLINE float impact_at(const float *constraints, int at, point_goal goal, float impulse) {
    return pick(impulse > 0.0f, dot3(goal.row, vector_of(constraints, at, CONSTRAINT_APPROACH)),
                0.0f);
}

/* Solves and stores the normal impulses, and returns their change. */
INLINE vec3 press_points(const float *constraints, float *impulses, const bodies_params *args,
                         int at, int own, int pass, vec3 speeds, vec3 moved) {
    const float impact = impulses[own + IMPULSE_IMPACT * BODIES_BLOCK];
    const point_goal x = goal_of(constraints, args, at, 0, pass, moved, impact),
                     y = goal_of(constraints, args, at, 1, pass, moved, impact);
    const point_goal z = goal_of(constraints, args, at, 2, pass, moved, impact),
                     w = goal_of(constraints, args, at, 3, pass, moved, impact);
    const quad old = point_impulses(impulses, own);
    /* First what all points need alike, so that a body which lands flat is not set spinning. */
    const float lack = least_of_four(lack_at(x, speeds, pass), lack_at(y, speeds, pass),
                                     lack_at(z, speeds, pass), lack_at(w, speeds, pass));
    const float excess = least_of_four(excess_at(x, speeds), excess_at(y, speeds),
                                       excess_at(z, speeds), excess_at(w, speeds));
    const float even = (greater(lack, 0.0f) - greater(excess, 0.0f)) *
                       word_of(constraints, at, CONSTRAINT_EVEN_MASS);
    quad now = {shifted(x, old.x, even), shifted(y, old.y, even), shifted(z, old.z, even),
                shifted(w, old.w, even)};
    speeds = sum3(speeds, symmetric(vector_of(constraints, at, CONSTRAINT_DIAGONAL),
                                    vector_of(constraints, at, CONSTRAINT_SKEW),
                                    total_of(constraints, at, change_of(now, old))));
    const int rounds = pass == BODIES_BOUNCE ? BOUNCE_ROUNDS : POINT_ROUNDS;
    UNROLL
    for (int tried = 0; tried < rounds; tried++) {
        now.x = press(constraints, at, x, now.x, &speeds);
        now.y = press(constraints, at, y, now.y, &speeds);
        now.z = press(constraints, at, z, now.z, &speeds);
        now.w = press(constraints, at, w, now.w, &speeds);
    }
    now = (quad){canonical(now.x), canonical(now.y), canonical(now.z), canonical(now.w)};
    impulses[own] = now.x;
    impulses[own + BODIES_BLOCK] = now.y;
    impulses[own + 2 * BODIES_BLOCK] = now.z;
    impulses[own + 3 * BODIES_BLOCK] = now.w;
    if (pass == BODIES_PUSH)
        impulses[own + IMPULSE_IMPACT * BODIES_BLOCK] =
            greater(impact, greater(greater(impact_at(constraints, at, x, now.x),
                                            impact_at(constraints, at, y, now.y)),
                                    greater(impact_at(constraints, at, z, now.z),
                                            impact_at(constraints, at, w, now.w))));
    if (pass == BODIES_RELAX)
        impulses[own + IMPULSE_DEPTH * BODIES_BLOCK] = -least_of_four(x.gap, y.gap, z.gap, w.gap);
    return total_of(constraints, at, change_of(now, old));
}

/* Coulomb's law, for the sliding and for the turning about the normal. Returns the impulse's
 * change. */
INLINE vec3 solve_friction(const float *constraints, float *impulses, int at, int own, basis ways,
                           screw slip) {
    const quad pressed = point_impulses(impulses, own);
    const float most = word_of(constraints, at, CONSTRAINT_FRICTION) *
                       ((pressed.x + pressed.y) + (pressed.z + pressed.w));
    const float most_twist = most * word_of(constraints, at, CONSTRAINT_LEVER),
                mass = word_of(constraints, at, CONSTRAINT_SLIDE_MASS);
    const vec3 old = load_vector(impulses, BODIES_BLOCK, own + IMPULSE_FRICTION * BODIES_BLOCK);
    const float u = old.x - mass * dot3(slip.linear, ways.u),
                v = old.y - mass * dot3(slip.linear, ways.v);
    const float allowed =
        lesser(most * reciprocal_root(greater(u * u + v * v, SMALLEST_ROOTED)), 1.0f);
    const float twist =
        old.z - word_of(constraints, at, CONSTRAINT_TWIST_MASS) * dot3(slip.angular, ways.normal);
    const vec3 now = {canonical(u * allowed), canonical(v * allowed),
                      canonical(clamped(twist, -most_twist, most_twist))};
    impulses[own + IMPULSE_FRICTION * BODIES_BLOCK] = now.x;
    impulses[own + (IMPULSE_FRICTION + 1) * BODIES_BLOCK] = now.y;
    impulses[own + (IMPULSE_FRICTION + 2) * BODIES_BLOCK] = now.z;
    return difference3(now, old);
}

/* Takes the bodies' velocities and how far they have moved, and returns their new velocities. `own`
 * is where the contact's words begin in "bodies.impulses". */
INLINE screw_pair solve_contact(const float *constraints, float *impulses,
                                const bodies_params *args, int at, int own, int pass,
                                screw_pair moving, screw_pair moved) {
    const basis ways = basis_of(constraints, at);
    if (pass == BODIES_WARM_START) {
        const screw pressed =
            normal_screw(ways, total_of(constraints, at, point_impulses(impulses, own)));
        const vec3 friction =
            load_vector(impulses, BODIES_BLOCK, own + IMPULSE_FRICTION * BODIES_BLOCK);
        return after_impulse(constraints, at, moving,
                             sum6(pressed, friction_screw(ways, friction)));
    }
    const vec3 pushed = press_points(constraints, impulses, args, at, own, pass,
                                     normal_part(ways, relative(constraints, at, moving)),
                                     normal_part(ways, relative(constraints, at, moved)));
    const screw_pair parted = after_impulse(constraints, at, moving, normal_screw(ways, pushed));
    if (pass == BODIES_BOUNCE)
        return parted;
    const vec3 held =
        solve_friction(constraints, impulses, at, own, ways, relative(constraints, at, parted));
    return after_impulse(constraints, at, parted, friction_screw(ways, held));
}

/* Whether the restitution pass has anything to do for a contact. */
INLINE bool bounces(const float *constraints, const float *impulses, int at, int own) {
    return word_of(constraints, at, CONSTRAINT_RESTITUTION) > 0.0f &&
           impulses[own + IMPULSE_IMPACT * BODIES_BLOCK] > BODIES_BOUNCE_SPEED;
}

#endif
