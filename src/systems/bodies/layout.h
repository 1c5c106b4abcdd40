/* The layouts of rigid bodies, and the stages of blasts and edits. C and GLSL both include this
 * file. collision_layout.h and solver_layout.h have the stages of a substep.
 *
 * Units are SI, but for impulses within the contact solver: those are multiplied by the sum of the
 * pair's inverse masses, which makes them speeds, so that no lane's range depends on a mass. */
#ifndef SYSTEMS_BODIES_LAYOUT_H
#define SYSTEMS_BODIES_LAYOUT_H

#include "core/layout.h"
#include "systems/common/ground_layout.h"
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

#define BODIES_MAX_POINTS 64 /* corners of a hull */
#define BODIES_MAX_MANIFOLD_POINTS 4

/* An element of "bodies.hulls" is a page, with room for any hull of 16 points. A larger hull goes
 * on in the pages that follow its first, so that small ones do not pay for it. */
#define BODIES_PAGE_POINTS 16
#define BODIES_PAGE_FACES 28
#define BODIES_PAGE_EDGES 42
#define BODIES_PAGE_CORNERS 84
#define BODIES_HULL_PAGES 5 /* the most that one hull takes */
#define HULL_PART(pages, hull, part, room, index) \
    pages[(hull) + (index) / (room)].part[(index) % (room)]
#define HULL_POINT(pages, hull, index) HULL_PART(pages, hull, points, BODIES_PAGE_POINTS, index).at
#define HULL_FACE(pages, hull, index) HULL_PART(pages, hull, faces, BODIES_PAGE_FACES, index)
#define HULL_EDGE(pages, hull, index) HULL_PART(pages, hull, edges, BODIES_PAGE_EDGES, index)
#define HULL_CORNER(pages, hull, index) HULL_PART(pages, hull, corners, BODIES_PAGE_CORNERS, index)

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

/* Its centroid is at 0. The counts are in its first page. */
STRUCT(bodies_hull) {
    int point_count, face_count, edge_count, more_pages;
    bodies_point points[BODIES_PAGE_POINTS];
    bodies_face faces[BODIES_PAGE_FACES];
    bodies_edge edges[BODIES_PAGE_EDGES];
    int corners[BODIES_PAGE_CORNERS];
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

/* What the host knows of a body's slot. */
STRUCT(bodies_record) {
    uint number; /* the slot, plus the room for bodies each time that it has been emptied */
    int live, type, enabled;
    float mass;
};

/* The arguments of every stage of a substep. */
STRUCT(bodies_params) {
    int stride; /* between the planes of a body lane */
    int bodies, shapes;
    int slots; /* for the pairs that a shape owns */
    uint grid_mask;
    int workers; /* that clip polygons */
    float step;  /* s */
    float slice; /* s */
    float inverse_slice;
    float gravity_x, gravity_y, gravity_z;
    float max_speed, max_spin;
    float recovery;                       /* 1/s: how fast an overlap shrinks */
    float softness;                       /* share of a rigid contact's impulse */
    float fixed_recovery, fixed_softness; /* against what has no mass */
    int patience;                         /* calm substeps before sleep */
    float hit_speed;                      /* m/s */
    int most_hits;                        /* in a substep */
    int first_hit;                        /* slot of "events" */
    int pass;                             /* which of a stage's dispatches this is; its file says */
    int colour;
    int ground; /* the slot of its body, or BODIES_NONE */
};

/* Words of "bodies.activity". While nothing is busy, a substep's dispatches have no elements. */
#define BODIES_BUSY 0      /* a body is awake, or has been edited */
#define BODIES_ANY_MOVED 1 /* a shape has a new box in this substep */
#define BODIES_STATIC_MOVED 2
#define BODIES_ENTRIES 3     /* into the grid, since it was last rebuilt */
#define BODIES_REBUILDING 4  /* the grid, in this substep */
#define BODIES_LEVELS_EVER 5 /* a bit for each level of the grid that has had entries */
#define BODIES_ACTIVITY_WORDS 6

/* Bits of "bodies.edited", which the next substep clears. */
#define BODIES_PLACED 1    /* its shapes need new boxes */
#define BODIES_REMADE 2    /* and its manifolds are void */
#define BODIES_INTRUDING 4 /* by an edit, so a static body wakes what it touches */

/* Snapshots hold the arguments of queued stages, so those below keep their sizes. */

STRUCT(bodies_no_arguments) {
    int unused[16];
};

#define BODIES_WAKE(SLOT)        \
    SLOT(0, READ, int, alarm)    \
    SLOT(1, UPDATE, int, island) \
    SLOT(2, WRITE, int, calm)
DECLARE_STAGE(bodies, wake, bodies_no_arguments, BODIES_WAKE)

/* Kinds of event, in the order in which the system declares them. */
#define BODIES_BLAST_EVENT 0u
#define BODIES_HIT_EVENT 1u
#define BODIES_HITS_DROPPED_EVENT 2u

/* Codes of refusals, in the order in which the plan declares them. */
#define BODIES_TOO_FAST 1u
#define BODIES_TOO_MANY 2u

#define BODIES_GROUND_SHIELDS 2 /* as `shielding`: not only static shapes do */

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
#define BODIES_CHECK(SLOT)                     \
    SLOT(0, READ, bodies_traits, traits)       \
    SLOT(1, READ, float, reach)                \
    SLOT(2, READ, bodies_shape, shapes)        \
    SLOT(3, READ, bodies_hull, hulls)          \
    SLOT(4, READ, int, shields)                \
    SLOT(5, READ, float, pose)                 \
    SLOT(6, READ, float, motion)               \
    SLOT(7, WRITE, float, proposal)            \
    SLOT(8, WRITE, int, struck)                \
    SLOT(9, ATOMIC, uint, refusal)             \
    SLOT(10, READ, ground_frame, ground_frame) \
    SLOT(11, READ, uint, ground_solid)
DECLARE_STAGE(bodies, check, bodies_blast, BODIES_CHECK)

#define BODIES_COMMIT(SLOT)             \
    SLOT(0, READ, uint, refusal)        \
    SLOT(1, READ, int, struck)          \
    SLOT(2, READ, float, proposal)      \
    SLOT(3, READ, int, island)          \
    SLOT(4, WRITE, float, motion)       \
    SLOT(5, WRITE, int, calm)           \
    SLOT(6, ATOMIC, int, alarm)         \
    SLOT(7, UPDATE, event_slot, events) \
    SLOT(8, ATOMIC, int, activity)
DECLARE_STAGE(bodies, commit, bodies_blast, BODIES_COMMIT)

/* Bits for what an edit sets. */
#define BODIES_SET_POSITION 1
#define BODIES_SET_ROTATION 2
#define BODIES_SET_VELOCITY 4
#define BODIES_SET_SPIN 8
#define BODIES_SET_ASLEEP 16
#define BODIES_DROP_FORCE 32
#define BODIES_SET_TRAITS 64 /* the host has changed its shapes, role or mass */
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
    SLOT(4, WRITE, int, calm)     \
    SLOT(5, UPDATE, int, edited)  \
    SLOT(6, WRITE, int, activity)
DECLARE_STAGE(bodies, edit, bodies_change, BODIES_EDIT)

#endif
