/* The layouts and stages of rigid bodies. C and GLSL both include this file.
 *
 * Units are SI, but for impulses within the contact solver: those are multiplied by the sum of the
 * pair's inverse masses, which makes them speeds, so that no lane's range depends on a mass. */
#ifndef SYSTEMS_BODIES_LAYOUT_H
#define SYSTEMS_BODIES_LAYOUT_H

#include "core/layout.h"
#ifdef __STDC_VERSION__
#include "core/stage.h"
#include "core/vec3.h"
#endif

#define BODIES_NONE (-1) /* for an index */
#define BODIES_HUGE 1e30f
#define BODIES_SLOP 0.005f      /* m: a distance too small to matter */
#define BODIES_FACE_BIAS 0.001f /* m: by which another axis must beat a face */
#define BODIES_MARGIN 0.02f     /* m: shapes at rest are in contact within this */
#define BODIES_EDGE 1e6f        /* m: no coordinate of a body goes beyond this */
#define BODIES_FASTEST 1e8f     /* m/s and rad/s: the most that a lane holds */
#define BODIES_CALM 0.05f       /* m/s: a body whose every point is slower may sleep */
#define BODIES_PUSH_OUT 3.0f    /* m/s: the fastest that an overlap is undone */
#define BODIES_KICK_LIMIT 2e3f  /* m/s and rad/s: what one contact can add in one pass */
#define BODIES_KICK_SCALE 262144.0f
#define BODIES_KICK_UNIT 3.814697265625e-6f

/* A body's role. One that is disabled, or a slot that is free, is absent. */
#define BODIES_STATIC 0
#define BODIES_KINEMATIC 1
#define BODIES_DYNAMIC 2
#define BODIES_ABSENT 3

/* "bodies.island" holds this, or else the label of the island in which the body sleeps. */
#define BODIES_AWAKE (-1)

/* Planes of "bodies.pose", and of the lanes that hold a linear and an angular vector. */
#define BODIES_ROTATION 3
#define BODIES_POSE_PLANES 7
#define BODIES_ANGULAR 3
#define BODIES_SCREW_PLANES 6

/* Every shape is a hull, stretched along the body's axes, moved, and swollen by a radius. The
 * first three hulls are a point, the segment from -1 to 1 on all axes, and the cube around that. */
#define BODIES_SPHERE 0
#define BODIES_CAPSULE 1
#define BODIES_BOX 2
#define BODIES_HULL 3

#define BODIES_HULL_PAGES 1 /* the most elements of "bodies.hulls" that one hull takes */
#define BODIES_MAX_POINTS 16
#define BODIES_MAX_FACES 28
#define BODIES_MAX_EDGES 42
#define BODIES_MAX_CORNERS 84
#define BODIES_MAX_POLYGON 32 /* one face clipped by another */
#define BODIES_POLYGON_WORDS (3 * BODIES_MAX_POLYGON)
#define BODIES_MAX_MANIFOLD_POINTS 4

STRUCT(bodies_point) {
    vec3 at;
    int unused;
};

STRUCT(bodies_face) {
    vec3 normal;
    float area;
    int first; /* of the hull's corners, anticlockwise from outside */
    int count;
    int unused[2];
};

STRUCT(bodies_edge) {
    int from, to;    /* points */
    int left, right; /* faces */
};

/* Its centroid is at 0. */
STRUCT(bodies_hull) {
    int point_count, face_count, edge_count, unused;
    bodies_point points[BODIES_MAX_POINTS];
    bodies_face faces[BODIES_MAX_FACES];
    bodies_edge edges[BODIES_MAX_EDGES];
    int corners[BODIES_MAX_CORNERS];
};

STRUCT(bodies_shape) {
    vec3 middle; /* its centroid, in the body's frame */
    float radius;
    vec3 stretch;
    int hull;
    int body; /* BODIES_NONE in a free slot */
    int next; /* shape of that body */
    uint category;
    int sensor;
    float grip;  /* the root of its friction */
    float reach; /* from the centroid */
    float restitution;
    int unused;
};

/* What only the host changes of a body. The inverse of its inertia is for a mass of 1. */
STRUCT(bodies_traits) {
    vec3 centre; /* of mass, in the body's frame */
    float inverse_mass;
    vec3 diagonal; /* of that inverse */
    int first_shape;
    vec3 skew; /* its yz, zx and xy */
    int role;
    int locks;       /* a bit for each world axis that it cannot turn about */
    float keep;      /* share of its velocity that outlasts a substep */
    float keep_spin; /* likewise */
    int unused;
};

/* Where a shape may be during this substep. */
STRUCT(bodies_box) {
    vec3 low;
    float sweep; /* by which it is wider on every side than the shape is now */
    vec3 high;
    uint cell;
};

/* A body during a substep, in the world's frame. */
STRUCT(bodies_mover) {
    vec3 velocity;
    float inverse_mass;
    vec3 spin;
    int was_awake;
    vec3 shift;  /* of its centre, so far */
    float reach; /* from there */
    vec3 turn;   /* so far, as a rotation vector */
    int locks;
    vec3 diagonal;
    int unused_0;
    vec3 skew;
    int unused_1;
    vec3 centre; /* from its origin */
    int unused_2;
    vec3 gain; /* of velocity, in a slice */
    int unused_3;
    vec3 spin_gain;
    int unused_4;
};

/* How best to part two cores. A gap is hugely under 0 where there is no axis of that kind. */
STRUCT(bodies_separating_axes) {
    vec3 normal; /* across two edges, in the frame of a */
    float edge_gap;
    int edge_of_a, edge_of_b;
    float face_gap;
    int face;
    int flipped; /* the face is one of b's */
    int a, b;    /* shapes; the kind of a is no simpler */
    float limit; /* the gap within which they may touch in this substep */
};

/* A contact has room for BODIES_MAX_TOUCHES of these, side by side. */
STRUCT(bodies_contact_point) {
    vec3 offset; /* from the contact's middle */
    float gap;   /* as the substep began */
    float mass;
    float impulse;
    float lever; /* the offset's length */
    int unused;
};

/* Two shapes that touch, or soon may. Friction acts at the middle of their touches. */
STRUCT(bodies_contact) {
    vec3 normal; /* from a to b */
    int count;
    vec3 arm_a; /* from that body's centre to the middle */
    int body_a;
    vec3 arm_b;
    int body_b;
    vec3 slide;  /* impulse of friction */
    float twist; /* and about the normal */
    float slide_mass, twist_mass;
    float share_a, share_b; /* of the pair's inverse mass */
    float split_a, split_b; /* the shares, times the contacts among which that body is split */
    float friction;
    int partner; /* the shape that does not own the contact */
};

/* Words that "bodies.memory" keeps of a contact: each touch's arm and impulse, then friction's. */
#define BODIES_POINT_WORDS 4
#define BODIES_FRICTION_WORD 16
#define BODIES_MEMORY_WORDS 20

/* A shape owns up to `slots` pairs and contacts. Slot s of shape i is at s * shapes + i. */
STRUCT(bodies_params) {
    int stride; /* between the planes of a body lane */
    int shapes;
    int slots;
    uint grid_mask; /* the word after the last that this allows has a bit for each level in use */
    float step;     /* s */
    float slice;    /* s */
    float inverse_slice;
    float gravity_x, gravity_y, gravity_z;
    float max_speed, max_spin;
    float recovery; /* 1/s: how fast an overlap shrinks */
    float softness; /* share of a rigid contact's impulse */
    int patience;   /* calm substeps before sleep */
    int pass;       /* which of a stage's dispatches this is; its file says */
};

#define BODIES_OF_WAKEFUL 0 /* passes of separate and collide */
#define BODIES_OF_WOKEN 1
#define BODIES_ACCELERATE 0 /* of gather */
#define BODIES_MOVE 1
#define BODIES_PUSH 0 /* of solve */
#define BODIES_RELAX 1
#define BODIES_RELAX_LAST 2

#define BODIES_BEGIN(SLOT)               \
    SLOT(0, READ, bodies_traits, traits) \
    SLOT(1, READ, float, reach)          \
    SLOT(2, READ, float, pose)           \
    SLOT(3, READ, float, motion)         \
    SLOT(4, READ, float, force)          \
    SLOT(5, READ, int, island)           \
    SLOT(6, WRITE, bodies_mover, movers) \
    SLOT(7, WRITE, int, tally)
DECLARE_STAGE(bodies, begin, bodies_params, BODIES_BEGIN)

#define BODIES_BOUND(SLOT)               \
    SLOT(0, READ, bodies_shape, shapes)  \
    SLOT(1, READ, bodies_hull, hulls)    \
    SLOT(2, READ, bodies_traits, traits) \
    SLOT(3, READ, float, pose)           \
    SLOT(4, READ, bodies_mover, movers)  \
    SLOT(5, WRITE, bodies_box, boxes)    \
    SLOT(6, ATOMIC, int, grid)
DECLARE_STAGE(bodies, bound, bodies_params, BODIES_BOUND)

#define BODIES_PAIR(SLOT)               \
    SLOT(0, READ, bodies_shape, shapes) \
    SLOT(1, READ, bodies_mover, movers) \
    SLOT(2, READ, bodies_box, boxes)    \
    SLOT(3, READ, int, grid)            \
    SLOT(4, UPDATE, int, pairs)         \
    SLOT(5, WRITE, int, pair_count)     \
    SLOT(6, ATOMIC, uint, crowded)
DECLARE_STAGE(bodies, pair, bodies_params, BODIES_PAIR)

#define BODIES_SEPARATE(SLOT)                        \
    SLOT(0, READ, bodies_shape, shapes)              \
    SLOT(1, READ, bodies_hull, hulls)                \
    SLOT(2, READ, float, pose)                       \
    SLOT(3, READ, int, island)                       \
    SLOT(4, READ, bodies_mover, movers)              \
    SLOT(5, READ, int, pairs)                        \
    SLOT(6, READ, int, pair_count)                   \
    SLOT(7, WRITE, bodies_separating_axes, partings) \
    SLOT(8, WRITE, int, parting_count)
DECLARE_STAGE(bodies, separate, bodies_params, BODIES_SEPARATE)

#define BODIES_COLLIDE(SLOT)                        \
    SLOT(0, READ, bodies_shape, shapes)             \
    SLOT(1, READ, bodies_hull, hulls)               \
    SLOT(2, READ, float, pose)                      \
    SLOT(3, READ, int, island)                      \
    SLOT(4, READ, bodies_mover, movers)             \
    SLOT(5, READ, bodies_separating_axes, partings) \
    SLOT(6, READ, int, parting_count)               \
    SLOT(7, WRITE, bodies_contact, contacts)        \
    SLOT(8, WRITE, bodies_contact_point, touches)   \
    SLOT(9, UPDATE, int, contact_count)             \
    SLOT(10, ATOMIC, int, tally)                    \
    SLOT(11, ATOMIC, int, alarm)                    \
    SLOT(12, UPDATE, float, polygons)
DECLARE_STAGE(bodies, collide, bodies_params, BODIES_COLLIDE)

#define BODIES_WAKE(SLOT)        \
    SLOT(0, READ, int, alarm)    \
    SLOT(1, UPDATE, int, island) \
    SLOT(2, WRITE, int, calm)
DECLARE_STAGE(bodies, wake, bodies_params, BODIES_WAKE)

#define BODIES_PREPARE(SLOT)                       \
    SLOT(0, READ, bodies_mover, movers)            \
    SLOT(1, READ, int, tally)                      \
    SLOT(2, READ, int, contact_count)              \
    SLOT(3, READ, int, memory_count)               \
    SLOT(4, READ, int, partners)                   \
    SLOT(5, READ, float, memory)                   \
    SLOT(6, UPDATE, bodies_contact, contacts)      \
    SLOT(7, UPDATE, bodies_contact_point, touches) \
    SLOT(8, SUM, int, kicks)
DECLARE_STAGE(bodies, prepare, bodies_params, BODIES_PREPARE)

#define BODIES_GATHER(SLOT)               \
    SLOT(0, READ, int, island)            \
    SLOT(1, UPDATE, bodies_mover, movers) \
    SLOT(2, UPDATE, int, kicks)
DECLARE_STAGE(bodies, gather, bodies_params, BODIES_GATHER)

#define BODIES_SOLVE(SLOT)                         \
    SLOT(0, READ, bodies_mover, movers)            \
    SLOT(1, READ, int, contact_count)              \
    SLOT(2, UPDATE, bodies_contact, contacts)      \
    SLOT(3, UPDATE, bodies_contact_point, touches) \
    SLOT(4, SUM, int, kicks)
DECLARE_STAGE(bodies, solve, bodies_params, BODIES_SOLVE)

#define BODIES_FINISH(SLOT)              \
    SLOT(0, READ, bodies_traits, traits) \
    SLOT(1, READ, int, island)           \
    SLOT(2, READ, bodies_mover, movers)  \
    SLOT(3, READ, int, kicks)            \
    SLOT(4, UPDATE, float, pose)         \
    SLOT(5, WRITE, float, motion)        \
    SLOT(6, WRITE, float, force)         \
    SLOT(7, UPDATE, int, calm)
DECLARE_STAGE(bodies, finish, bodies_params, BODIES_FINISH)

#define BODIES_REMEMBER(SLOT)               \
    SLOT(0, READ, bodies_shape, shapes)     \
    SLOT(1, READ, int, island)              \
    SLOT(2, READ, bodies_contact, contacts) \
    SLOT(3, READ, int, contact_count)       \
    SLOT(4, WRITE, int, memory_count)       \
    SLOT(5, WRITE, int, partners)           \
    SLOT(6, WRITE, float, memory)           \
    SLOT(7, READ, bodies_contact_point, touches)
DECLARE_STAGE(bodies, remember, bodies_params, BODIES_REMEMBER)

#define BODIES_EARLY_ROUND 0 /* passes of flatten */
#define BODIES_LAST_ROUND 1

#define BODIES_FLATTEN(SLOT)    \
    SLOT(0, READ, int, calm)    \
    SLOT(1, READ, uint, parent) \
    SLOT(2, WRITE, int, label)  \
    SLOT(3, ATOMIC, int, alarm)
DECLARE_STAGE(bodies, flatten, bodies_params, BODIES_FLATTEN)

#define BODIES_LINK(SLOT)                   \
    SLOT(0, READ, bodies_contact, contacts) \
    SLOT(1, READ, int, contact_count)       \
    SLOT(2, READ, int, label)               \
    SLOT(3, ATOMIC, uint, parent)
DECLARE_STAGE(bodies, link, bodies_params, BODIES_LINK)

#define BODIES_SEED(SLOT)        \
    SLOT(0, WRITE, int, label)   \
    SLOT(1, WRITE, uint, parent) \
    SLOT(2, WRITE, int, alarm)
DECLARE_STAGE(bodies, seed, bodies_params, BODIES_SEED)

#define BODIES_SLEEP(SLOT)               \
    SLOT(0, READ, bodies_traits, traits) \
    SLOT(1, READ, int, label)            \
    SLOT(2, READ, int, alarm)            \
    SLOT(3, UPDATE, int, island)         \
    SLOT(4, WRITE, float, motion)
DECLARE_STAGE(bodies, sleep, bodies_params, BODIES_SLEEP)

/* Codes of refusals, in the order in which the plan declares them. */
#define BODIES_TOO_FAST 1u
#define BODIES_TOO_MANY 2u

STRUCT(bodies_blast) {
    int stride;
    float x, y, z;
    float radius;
    float extent;          /* the radius and the falloff */
    float inverse_falloff; /* 0 where there is none */
    float strength;
    uint mask;
    int shielding;
    int first_event, last_event; /* the slots that its event may take */
};

#define BODIES_ARM(SLOT)              \
    SLOT(0, READ, event_slot, events) \
    SLOT(1, WRITE, uint, refusal)
DECLARE_STAGE(bodies, arm, bodies_blast, BODIES_ARM)

/* "bodies.shields" lists the static solid shapes, and BODIES_NONE ends it. */
#define BODIES_CHECK(SLOT)               \
    SLOT(0, READ, bodies_traits, traits) \
    SLOT(1, READ, float, reach)          \
    SLOT(2, READ, bodies_shape, shapes)  \
    SLOT(3, READ, bodies_hull, hulls)    \
    SLOT(4, READ, int, shields)          \
    SLOT(5, READ, float, pose)           \
    SLOT(6, READ, float, motion)         \
    SLOT(7, WRITE, float, proposal)      \
    SLOT(8, WRITE, int, struck)          \
    SLOT(9, ATOMIC, uint, refusal)
DECLARE_STAGE(bodies, check, bodies_blast, BODIES_CHECK)

#define BODIES_COMMIT(SLOT)        \
    SLOT(0, READ, uint, refusal)   \
    SLOT(1, READ, int, struck)     \
    SLOT(2, READ, float, proposal) \
    SLOT(3, READ, int, island)     \
    SLOT(4, WRITE, float, motion)  \
    SLOT(5, WRITE, int, calm)      \
    SLOT(6, ATOMIC, int, alarm)    \
    SLOT(7, UPDATE, event_slot, events)
DECLARE_STAGE(bodies, commit, bodies_blast, BODIES_COMMIT)

/* Bits for what an edit sets. */
#define BODIES_SET_POSITION 1
#define BODIES_SET_ROTATION 2
#define BODIES_SET_VELOCITY 4
#define BODIES_SET_SPIN 8
#define BODIES_SET_ASLEEP 16
#define BODIES_DROP_FORCE 32
#define BODIES_STOP (BODIES_SET_VELOCITY | BODIES_SET_SPIN | BODIES_DROP_FORCE)

STRUCT(bodies_change) {
    int stride;
    int body;
    int sets;
    float reach; /* within which it disturbs sleepers; under 0 for none but its own island */
    float pose[BODIES_POSE_PLANES];
    float motion[BODIES_SCREW_PLANES];
    float force[BODIES_SCREW_PLANES]; /* added to what is queued */
};

#define BODIES_DISTURB(SLOT)    \
    SLOT(0, READ, float, reach) \
    SLOT(1, READ, float, pose)  \
    SLOT(2, READ, int, island)  \
    SLOT(3, ATOMIC, int, alarm)
DECLARE_STAGE(bodies, disturb, bodies_change, BODIES_DISTURB)

#define BODIES_EDIT(SLOT)         \
    SLOT(0, WRITE, float, pose)   \
    SLOT(1, WRITE, float, motion) \
    SLOT(2, UPDATE, float, force) \
    SLOT(3, WRITE, int, island)   \
    SLOT(4, WRITE, int, calm)
DECLARE_STAGE(bodies, edit, bodies_change, BODIES_EDIT)

#endif
