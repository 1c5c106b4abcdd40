/* The layouts and stages of the contact solver and of islands. C and GLSL both include this file.
 */
#ifndef SYSTEMS_BODIES_SOLVER_LAYOUT_H
#define SYSTEMS_BODIES_SOLVER_LAYOUT_H

#include "systems/bodies/collision_layout.h"

/* What every pass of the solver needs of an awake body, in the world's frame. One more, after the
 * last body's, stands for all that is at rest. */
STRUCT(bodies_mover) {
    vec3 velocity;
    int locks;
    vec3 spin;
    int sunk;    /* a contact has left it deep in something without mass */
    vec3 shift;  /* of its centre, so far */
    float reach; /* from there */
    vec3 turn;   /* so far, as a rotation vector */
    float inverse_mass;
};

/* The rest of it. */
STRUCT(bodies_inertia) {
    vec3 diagonal; /* of the inverse, for a mass of 1 */
    int unused_0;
    vec3 skew;
    int unused_1;
    vec3 gain; /* of velocity, in a slice */
    int unused_2;
    vec3 spin_gain;
    int unused_3;
    vec3 free_velocity; /* in this slice, before any contact acted */
    int unused_4;
    vec3 free_spin;
    int unused_5;
};

/* No two contacts of a colour share a body that has mass. Those that find no colour overflow. The
 * last colours are kept for contacts with what has no mass, which so have the last word. */
#define BODIES_COLOURS 12
#define BODIES_DYNAMIC_COLOURS 10
#define BODIES_UNCOLOURED BODIES_COLOURS
#define BODIES_BATCHES (BODIES_COLOURS + 1)
#define BODIES_SORT_GROUP 64 /* contacts that one element counts */

/* A pair that the solver takes in this substep. */
STRUCT(bodies_contact) {
    int slot;
    int a, b;           /* shapes */
    int body_a, body_b; /* BODIES_NONE if it has no mass */
    int colour;
    int rank;  /* among those of its colour in its group */
    int place; /* of its constraint */
};

/* Constraints lie by colour, in blocks of 16 whose like words are side by side. */
#define BODIES_BLOCK 16
#define BLOCK_START(place, words) \
    ((place) / BODIES_BLOCK * BODIES_BLOCK * (words) + (place) % BODIES_BLOCK)

/* Words in "bodies.constraints". The normal impulses of a contact's points add up to three numbers:
 * a push along the normal, and moments about the two tangents. A point's row is what its unit
 * impulse adds to them, and equally how its speed follows from the three relative speeds. */
#define CONSTRAINT_NORMAL 0 /* from a to b */
#define CONSTRAINT_TANGENT 3
#define CONSTRAINT_SIDE_A 6
#define CONSTRAINT_SIDE_B 16
#define SIDE_ARM 0      /* from the body's centre to the middle of the points */
#define SIDE_DIAGONAL 3 /* of its inverse inertia, times its share */
#define SIDE_SKEW 6
#define SIDE_SHARE 9 /* of the pair's inverse mass; in the overflow, times its contacts there */
#define CONSTRAINT_DIAGONAL 26 /* of the response of the three speeds to the three impulses */
#define CONSTRAINT_SKEW 29
#define CONSTRAINT_SLIDE_MASS 32
#define CONSTRAINT_TWIST_MASS 33
#define CONSTRAINT_FRICTION 34
#define CONSTRAINT_LEVER 35 /* the root mean square distance of the points from their middle */
#define CONSTRAINT_RECOVERY 36
#define CONSTRAINT_SOFTNESS 37
#define CONSTRAINT_APPROACH 38 /* the three speeds as the substep began, negated */
#define CONSTRAINT_RESTITUTION 41
#define CONSTRAINT_EVEN_MASS 42 /* of each point, when all are pressed alike */
#define CONSTRAINT_POINTS 43
#define POINT_ROW 0 /* its last two numbers; the first is 1 */
#define POINT_GAP 2 /* as the substep began */
#define POINT_MASS 3
#define POINT_WORDS 4
#define CONSTRAINT_WORDS 59

/* "bodies.ends" has the two movers of each constraint. */

/* Words in "bodies.impulses", after one for each point. */
#define IMPULSE_FRICTION 4 /* along each tangent, and about the normal */
#define IMPULSE_IMPACT 7   /* m/s: the fastest approach of a point that has borne a load */
#define IMPULSE_DEPTH 8    /* m: of the deepest point */
#define IMPULSE_WORDS 9

/* Words that "bodies.memory" keeps of a pair: each point's arm and impulse, then friction's. */
#define BODIES_POINT_WORDS 4
#define BODIES_FRICTION_WORD 16
#define BODIES_MEMORY_WORDS 20

/* Overflowing contacts sum their changes of velocity in "bodies.sums", in fixed point. */
#define BODIES_SUM_LIMIT 8e3f /* m/s and rad/s */
#define BODIES_SUM_SCALE 262144.0f
#define BODIES_SUM_UNIT 3.814697265625e-6f

#define BODIES_BOUNCE_SPEED 1.0f /* m/s: a slower impact has no restitution */
#define BODIES_HIT_SUBSTEPS 8    /* whose hits "events" holds */

#define BODIES_ACCELERATE 0 /* passes of integrate */
#define BODIES_MOVE 1
#define BODIES_WARM_START 0 /* of solve and overflow */
#define BODIES_PUSH 1
#define BODIES_RELAX 2
#define BODIES_BOUNCE 3
#define BODIES_EARLY_ROUND 0 /* of flatten */
#define BODIES_LAST_ROUND 1

#define BODIES_ACTIVATE(SLOT)               \
    SLOT(0, READ, list_extent, body_extent) \
    SLOT(1, READ, bodies_traits, traits)    \
    SLOT(2, READ, int, alarm)               \
    SLOT(3, UPDATE, int, island)            \
    SLOT(4, WRITE, int, calm)               \
    SLOT(5, WRITE, int, edited)             \
    SLOT(6, WRITE, uint, wanted)
DECLARE_STAGE(bodies, activate, bodies_params, BODIES_ACTIVATE)

#define BODIES_BEGIN(SLOT)                   \
    SLOT(0, READ, list_extent, awake_extent) \
    SLOT(1, READ, list_origin, awake_list)   \
    SLOT(2, READ, bodies_traits, traits)     \
    SLOT(3, READ, float, reach)              \
    SLOT(4, READ, float, pose)               \
    SLOT(5, READ, float, motion)             \
    SLOT(6, READ, float, force)              \
    SLOT(7, WRITE, bodies_mover, movers)     \
    SLOT(8, WRITE, bodies_inertia, inertias) \
    SLOT(9, WRITE, int, colours)             \
    SLOT(10, WRITE, uint, bids)              \
    SLOT(11, WRITE, int, splits)             \
    SLOT(12, WRITE, int, sums)
DECLARE_STAGE(bodies, begin, bodies_params, BODIES_BEGIN)

#define BODIES_SELECT(SLOT)                   \
    SLOT(0, READ, list_extent, shape_extent)  \
    SLOT(1, READ, bodies_proxy, proxies)      \
    SLOT(2, READ, int, island)                \
    SLOT(3, READ, int, memory_count)          \
    SLOT(4, READ, int, partners)              \
    SLOT(5, UPDATE, bodies_pair_state, pairs) \
    SLOT(6, WRITE, int, chosen)               \
    SLOT(7, WRITE, uint, wanted)
DECLARE_STAGE(bodies, select, bodies_params, BODIES_SELECT)

#define BODIES_ENLIST(SLOT)                    \
    SLOT(0, READ, list_extent, contact_extent) \
    SLOT(1, READ, list_origin, contact_list)   \
    SLOT(2, READ, int, chosen)                 \
    SLOT(3, READ, int, partners)               \
    SLOT(4, READ, bodies_pair_state, pairs)    \
    SLOT(5, READ, bodies_proxy, proxies)       \
    SLOT(6, READ, bodies_shape, shapes)        \
    SLOT(7, WRITE, bodies_contact, contacts)   \
    SLOT(8, ATOMIC, int, colours)
DECLARE_STAGE(bodies, enlist, bodies_params, BODIES_ENLIST)

#define BODIES_BID(SLOT)                       \
    SLOT(0, READ, list_extent, contact_extent) \
    SLOT(1, READ, bodies_contact, contacts)    \
    SLOT(2, READ, int, colours)                \
    SLOT(3, ATOMIC, uint, bids)
DECLARE_STAGE(bodies, bid, bodies_params, BODIES_BID)

#define BODIES_COLOUR(SLOT)                    \
    SLOT(0, READ, list_extent, contact_extent) \
    SLOT(1, READ, uint, bids)                  \
    SLOT(2, UPDATE, bodies_contact, contacts)  \
    SLOT(3, UPDATE, int, colours)
DECLARE_STAGE(bodies, colour, bodies_params, BODIES_COLOUR)

#define BODIES_COUNT(SLOT)                     \
    SLOT(0, READ, list_extent, contact_extent) \
    SLOT(1, UPDATE, bodies_contact, contacts)  \
    SLOT(2, UPDATE, int, counts)               \
    SLOT(3, ATOMIC, int, splits)
DECLARE_STAGE(bodies, count, bodies_params, BODIES_COUNT)

#define BODIES_BATCH(SLOT)                     \
    SLOT(0, READ, list_extent, contact_extent) \
    SLOT(1, UPDATE, int, counts)               \
    SLOT(2, UPDATE, int, starts)               \
    SLOT(3, WRITE, list_extent, batch_extent)  \
    SLOT(4, READ, list_extent, awake_extent)   \
    SLOT(5, WRITE, list_extent, gather_extent)
DECLARE_STAGE(bodies, batch, bodies_params, BODIES_BATCH)

#define BODIES_PREPARE(SLOT)                   \
    SLOT(0, READ, list_extent, contact_extent) \
    SLOT(1, READ, int, counts)                 \
    SLOT(2, READ, int, splits)                 \
    SLOT(3, READ, bodies_pair_state, pairs)    \
    SLOT(4, READ, float, manifolds)            \
    SLOT(5, READ, float, memory)               \
    SLOT(6, READ, bodies_shape, shapes)        \
    SLOT(7, READ, bodies_traits, traits)       \
    SLOT(8, READ, float, pose)                 \
    SLOT(9, READ, int, island)                 \
    SLOT(10, READ, bodies_mover, movers)       \
    SLOT(11, READ, bodies_inertia, inertias)   \
    SLOT(12, UPDATE, bodies_contact, contacts) \
    SLOT(13, UPDATE, float, constraints)       \
    SLOT(14, UPDATE, float, impulses)          \
    SLOT(15, WRITE, int, ends)
DECLARE_STAGE(bodies, prepare, bodies_params, BODIES_PREPARE)

#define BODIES_SOLVE(SLOT)                   \
    SLOT(0, READ, list_extent, batch_extent) \
    SLOT(1, READ, int, starts)               \
    SLOT(2, READ, int, ends)                 \
    SLOT(3, READ, float, constraints)        \
    SLOT(4, UPDATE, float, impulses)         \
    SLOT(5, UPDATE, bodies_mover, movers)
DECLARE_STAGE(bodies, solve, bodies_params, BODIES_SOLVE)

#define BODIES_OVERFLOW(SLOT)                \
    SLOT(0, READ, list_extent, batch_extent) \
    SLOT(1, READ, int, starts)               \
    SLOT(2, READ, int, ends)                 \
    SLOT(3, READ, int, splits)               \
    SLOT(4, READ, float, constraints)        \
    SLOT(5, READ, bodies_mover, movers)      \
    SLOT(6, UPDATE, float, impulses)         \
    SLOT(7, ATOMIC, int, sums)
DECLARE_STAGE(bodies, overflow, bodies_params, BODIES_OVERFLOW)

#define BODIES_GATHER(SLOT)                   \
    SLOT(0, READ, list_extent, gather_extent) \
    SLOT(1, READ, list_origin, awake_list)    \
    SLOT(2, READ, int, splits)                \
    SLOT(3, UPDATE, int, sums)                \
    SLOT(4, UPDATE, bodies_mover, movers)
DECLARE_STAGE(bodies, gather, bodies_params, BODIES_GATHER)

#define BODIES_INTEGRATE(SLOT)                \
    SLOT(0, READ, list_extent, awake_extent)  \
    SLOT(1, READ, list_origin, awake_list)    \
    SLOT(2, UPDATE, bodies_inertia, inertias) \
    SLOT(3, UPDATE, bodies_mover, movers)
DECLARE_STAGE(bodies, integrate, bodies_params, BODIES_INTEGRATE)

#define BODIES_REMEMBER(SLOT)                  \
    SLOT(0, READ, list_extent, contact_extent) \
    SLOT(1, READ, bodies_contact, contacts)    \
    SLOT(2, READ, float, constraints)          \
    SLOT(3, READ, float, impulses)             \
    SLOT(4, WRITE, bodies_pair_state, pairs)   \
    SLOT(5, WRITE, float, memory)              \
    SLOT(6, WRITE, uint, wanted)               \
    SLOT(7, ATOMIC, bodies_mover, movers)
DECLARE_STAGE(bodies, remember, bodies_params, BODIES_REMEMBER)

#define BODIES_ANNOUNCE(SLOT)               \
    SLOT(0, READ, list_extent, hit_extent)  \
    SLOT(1, READ, list_origin, hit_list)    \
    SLOT(2, READ, bodies_contact, contacts) \
    SLOT(3, READ, float, constraints)       \
    SLOT(4, READ, float, impulses)          \
    SLOT(5, READ, bodies_shape, shapes)     \
    SLOT(6, READ, bodies_record, ledger)    \
    SLOT(7, READ, bodies_traits, traits)    \
    SLOT(8, READ, float, pose)              \
    SLOT(9, READ, bodies_mover, movers)     \
    SLOT(10, WRITE, event_slot, events)
DECLARE_STAGE(bodies, announce, bodies_params, BODIES_ANNOUNCE)

#define BODIES_SWEEP(SLOT)                     \
    SLOT(0, READ, list_extent, awake_extent)   \
    SLOT(1, READ, list_origin, awake_list)     \
    SLOT(2, READ, int, order)                  \
    SLOT(3, READ, float, tree)                 \
    SLOT(4, READ, bodies_proxy, proxies)       \
    SLOT(5, READ, float, boxes)                \
    SLOT(6, READ, bodies_shape, shapes)        \
    SLOT(7, READ, bodies_hull, hulls)          \
    SLOT(8, READ, bodies_traits, traits)       \
    SLOT(9, READ, float, pose)                 \
    SLOT(10, UPDATE, bodies_mover, movers)     \
    SLOT(11, READ, ground_frame, ground_frame) \
    SLOT(12, READ, uint, ground_solid)
DECLARE_STAGE(bodies, sweep, bodies_params, BODIES_SWEEP)

#define BODIES_FINISH(SLOT)                  \
    SLOT(0, READ, list_extent, awake_extent) \
    SLOT(1, READ, list_origin, awake_list)   \
    SLOT(2, READ, bodies_traits, traits)     \
    SLOT(3, READ, bodies_mover, movers)      \
    SLOT(4, UPDATE, float, pose)             \
    SLOT(5, WRITE, float, motion)            \
    SLOT(6, WRITE, float, force)             \
    SLOT(7, UPDATE, int, calm)               \
    SLOT(8, ATOMIC, int, activity)
DECLARE_STAGE(bodies, finish, bodies_params, BODIES_FINISH)

#define BODIES_SEED(SLOT)                    \
    SLOT(0, READ, list_extent, awake_extent) \
    SLOT(1, READ, list_origin, awake_list)   \
    SLOT(2, WRITE, int, label)               \
    SLOT(3, WRITE, uint, parent)             \
    SLOT(4, WRITE, int, alarm)
DECLARE_STAGE(bodies, seed, bodies_params, BODIES_SEED)

#define BODIES_LINK(SLOT)                      \
    SLOT(0, READ, list_extent, contact_extent) \
    SLOT(1, READ, bodies_contact, contacts)    \
    SLOT(2, READ, int, label)                  \
    SLOT(3, ATOMIC, uint, parent)
DECLARE_STAGE(bodies, link, bodies_params, BODIES_LINK)

#define BODIES_FLATTEN(SLOT)                 \
    SLOT(0, READ, list_extent, awake_extent) \
    SLOT(1, READ, list_origin, awake_list)   \
    SLOT(2, READ, int, calm)                 \
    SLOT(3, READ, uint, parent)              \
    SLOT(4, WRITE, int, label)               \
    SLOT(5, ATOMIC, int, alarm)
DECLARE_STAGE(bodies, flatten, bodies_params, BODIES_FLATTEN)

#define BODIES_SLEEP(SLOT)                   \
    SLOT(0, READ, list_extent, awake_extent) \
    SLOT(1, READ, list_origin, awake_list)   \
    SLOT(2, READ, int, label)                \
    SLOT(3, READ, int, alarm)                \
    SLOT(4, WRITE, int, island)              \
    SLOT(5, WRITE, float, motion)
DECLARE_STAGE(bodies, sleep, bodies_params, BODIES_SLEEP)

#endif
