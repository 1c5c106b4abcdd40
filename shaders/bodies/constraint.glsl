// The twin of ref/bodies/constraint.h.
#ifndef BODIES_CONSTRAINT_GLSL
#define BODIES_CONSTRAINT_GLSL

#include "bodies/words.glsl"

#define POINT_ROUNDS 2
#define BOUNCE_ROUNDS 6

struct screw_pair {
    screw a, b;
};

struct quad {
    float x, y, z, w;
};

screw relative(int at, screw_pair both) {
    vec3 at_a = both.a.linear + cross3(both.a.angular, vector_of(at, CONSTRAINT_SIDE_A + SIDE_ARM));
    vec3 at_b = both.b.linear + cross3(both.b.angular, vector_of(at, CONSTRAINT_SIDE_B + SIDE_ARM));
    return screw(at_b - at_a, both.b.angular - both.a.angular);
}

screw effect_on(int at, int side, screw impulse) {
    vec3 moment = impulse.angular + cross3(vector_of(at, side + SIDE_ARM), impulse.linear);
    return screw(
        impulse.linear * word_of(at, side + SIDE_SHARE),
        symmetric(vector_of(at, side + SIDE_DIAGONAL), vector_of(at, side + SIDE_SKEW), moment));
}

screw_pair after_impulse(int at, screw_pair both, screw impulse) {
    screw on_a = effect_on(at, CONSTRAINT_SIDE_A, impulse);
    return screw_pair(screw(both.a.linear - on_a.linear, both.a.angular - on_a.angular),
                      sum6(both.b, effect_on(at, CONSTRAINT_SIDE_B, impulse)));
}

struct basis {
    vec3 normal, u, v;
};

basis basis_of(int at) {
    vec3 normal = vector_of(at, CONSTRAINT_NORMAL), u = vector_of(at, CONSTRAINT_TANGENT);
    return basis(normal, u, cross3(normal, u));
}

vec3 normal_part(basis ways, screw whole) {
    return vec3(dot3(whole.linear, ways.normal), dot3(whole.angular, ways.u),
                dot3(whole.angular, ways.v));
}

screw normal_screw(basis ways, vec3 part) {
    return screw(ways.normal * part.x, ways.u * part.y + ways.v * part.z);
}

screw friction_screw(basis ways, vec3 part) {
    return screw(ways.u * part.x + ways.v * part.y, ways.normal * part.z);
}

struct point_goal {
    vec3 row;
    float gap;
    float bias;
    float mass, softness;
};

point_goal goal_of(int at, int point, int pass, vec3 moved, float impact) {
    int word = CONSTRAINT_POINTS + point * POINT_WORDS;
    vec3 row = row_of(at, point);
    float gap = word_of(at, word + POINT_GAP) + dot3(row, moved),
          mass = word_of(at, word + POINT_MASS);
    if (pass == BODIES_BOUNCE) {
        float approach = dot3(row, vector_of(at, CONSTRAINT_APPROACH));
        float restitution = word_of(at, CONSTRAINT_RESTITUTION);
        float bouncing = (lesser(approach, impact) > BODIES_BOUNCE_SPEED
                              ? (gap < BODIES_SLOP ? restitution : 0.0)
                              : 0.0);
        return point_goal(row, gap, -(bouncing * approach), (bouncing > 0.0 ? mass : 0.0), 1.0);
    }
    float recovery = pass == BODIES_PUSH
                         ? greater(gap * word_of(at, CONSTRAINT_RECOVERY), -BODIES_PUSH_OUT)
                         : 0.0;
    float softness =
        pass == BODIES_PUSH ? (gap > 0.0 ? 1.0 : word_of(at, CONSTRAINT_SOFTNESS)) : 1.0;
    return point_goal(row, gap, (gap > 0.0 ? gap * args.inverse_slice : recovery), mass, softness);
}

float press(int at, point_goal goal, float impulse, inout vec3 speeds) {
    float rigid = greater(impulse - goal.mass * (dot3(goal.row, speeds) + goal.bias), 0.0);
    float soft = rigid * goal.softness;
    vec3 effect =
        symmetric(vector_of(at, CONSTRAINT_DIAGONAL), vector_of(at, CONSTRAINT_SKEW), goal.row);
    speeds = speeds + effect * (soft - impulse);
    return soft;
}

quad point_impulses(int own) {
    return quad(lane_impulses[own], lane_impulses[own + BODIES_BLOCK],
                lane_impulses[own + 2 * BODIES_BLOCK], lane_impulses[own + 3 * BODIES_BLOCK]);
}

vec3 total_of(int at, quad each) {
    return row_of(at, 0) * each.x + row_of(at, 1) * each.y +
           (row_of(at, 2) * each.z + row_of(at, 3) * each.w);
}

float lack_at(point_goal goal, vec3 speeds, int pass) {
    float bias = pass == BODIES_PUSH ? greater(goal.bias, 0.0) : goal.bias;
    return (goal.mass > 0.0 ? -(dot3(goal.row, speeds) + bias) : BODIES_FASTEST);
}

float excess_at(point_goal goal, vec3 speeds) {
    return (goal.mass > 0.0 ? dot3(goal.row, speeds) + goal.bias : BODIES_FASTEST);
}

float least_of_four(float x, float y, float z, float w) {
    return lesser(lesser(x, y), lesser(z, w));
}

float shifted(point_goal goal, float impulse, float by) {
    return (goal.mass > 0.0 ? greater(impulse + by, 0.0) : impulse);
}

quad change_of(quad now, quad old) {
    return quad(now.x - old.x, now.y - old.y, now.z - old.z, now.w - old.w);
}

float impact_at(int at, point_goal goal, float impulse) {
    return (impulse > 0.0 ? dot3(goal.row, vector_of(at, CONSTRAINT_APPROACH)) : 0.0);
}

vec3 press_points(int at, int own, int pass, vec3 speeds, vec3 moved) {
    float impact = lane_impulses[own + IMPULSE_IMPACT * BODIES_BLOCK];
    point_goal x = goal_of(at, 0, pass, moved, impact), y = goal_of(at, 1, pass, moved, impact);
    point_goal z = goal_of(at, 2, pass, moved, impact), w = goal_of(at, 3, pass, moved, impact);
    quad old = point_impulses(own);
    float lack = least_of_four(lack_at(x, speeds, pass), lack_at(y, speeds, pass),
                               lack_at(z, speeds, pass), lack_at(w, speeds, pass));
    float excess = least_of_four(excess_at(x, speeds), excess_at(y, speeds), excess_at(z, speeds),
                                 excess_at(w, speeds));
    float even = (greater(lack, 0.0) - greater(excess, 0.0)) * word_of(at, CONSTRAINT_EVEN_MASS);
    quad now = {shifted(x, old.x, even), shifted(y, old.y, even), shifted(z, old.z, even),
                shifted(w, old.w, even)};
    speeds = speeds + symmetric(vector_of(at, CONSTRAINT_DIAGONAL), vector_of(at, CONSTRAINT_SKEW),
                                total_of(at, change_of(now, old)));
    int rounds = pass == BODIES_BOUNCE ? BOUNCE_ROUNDS : POINT_ROUNDS;
    for (int tried = 0; tried < rounds; tried++) {
        now.x = press(at, x, now.x, speeds);
        now.y = press(at, y, now.y, speeds);
        now.z = press(at, z, now.z, speeds);
        now.w = press(at, w, now.w, speeds);
    }
    now = quad(canonical(now.x), canonical(now.y), canonical(now.z), canonical(now.w));
    lane_impulses[own] = now.x;
    lane_impulses[own + BODIES_BLOCK] = now.y;
    lane_impulses[own + 2 * BODIES_BLOCK] = now.z;
    lane_impulses[own + 3 * BODIES_BLOCK] = now.w;
    if (pass == BODIES_PUSH)
        lane_impulses[own + IMPULSE_IMPACT * BODIES_BLOCK] =
            greater(impact, greater(greater(impact_at(at, x, now.x), impact_at(at, y, now.y)),
                                    greater(impact_at(at, z, now.z), impact_at(at, w, now.w))));
    if (pass == BODIES_RELAX)
        lane_impulses[own + IMPULSE_DEPTH * BODIES_BLOCK] =
            -least_of_four(x.gap, y.gap, z.gap, w.gap);
    return total_of(at, change_of(now, old));
}

vec3 solve_friction(int at, int own, basis ways, screw slip) {
    quad pressed = point_impulses(own);
    float most =
        word_of(at, CONSTRAINT_FRICTION) * ((pressed.x + pressed.y) + (pressed.z + pressed.w));
    float most_twist = most * word_of(at, CONSTRAINT_LEVER),
          mass = word_of(at, CONSTRAINT_SLIDE_MASS);
    vec3 old = LOAD_VECTOR(lane_impulses, BODIES_BLOCK, own + IMPULSE_FRICTION * BODIES_BLOCK);
    float u = old.x - mass * dot3(slip.linear, ways.u),
          v = old.y - mass * dot3(slip.linear, ways.v);
    float allowed = lesser(most * reciprocal_root(greater(u * u + v * v, SMALLEST_ROOTED)), 1.0);
    float twist = old.z - word_of(at, CONSTRAINT_TWIST_MASS) * dot3(slip.angular, ways.normal);
    vec3 now = {canonical(u * allowed), canonical(v * allowed),
                canonical(clamped(twist, -most_twist, most_twist))};
    lane_impulses[own + IMPULSE_FRICTION * BODIES_BLOCK] = now.x;
    lane_impulses[own + (IMPULSE_FRICTION + 1) * BODIES_BLOCK] = now.y;
    lane_impulses[own + (IMPULSE_FRICTION + 2) * BODIES_BLOCK] = now.z;
    return now - old;
}

screw_pair solve_contact(int at, int own, int pass, screw_pair moving, screw_pair moved) {
    basis ways = basis_of(at);
    if (pass == BODIES_WARM_START) {
        screw pressed = normal_screw(ways, total_of(at, point_impulses(own)));
        vec3 friction =
            LOAD_VECTOR(lane_impulses, BODIES_BLOCK, own + IMPULSE_FRICTION * BODIES_BLOCK);
        return after_impulse(at, moving, sum6(pressed, friction_screw(ways, friction)));
    }
    vec3 pushed = press_points(at, own, pass, normal_part(ways, relative(at, moving)),
                               normal_part(ways, relative(at, moved)));
    screw_pair parted = after_impulse(at, moving, normal_screw(ways, pushed));
    if (pass == BODIES_BOUNCE)
        return parted;
    vec3 held = solve_friction(at, own, ways, relative(at, parted));
    return after_impulse(at, parted, friction_screw(ways, held));
}

bool bounces(int at, int own) {
    return word_of(at, CONSTRAINT_RESTITUTION) > 0.0 &&
           lane_impulses[own + IMPULSE_IMPACT * BODIES_BLOCK] > BODIES_BOUNCE_SPEED;
}

#endif
