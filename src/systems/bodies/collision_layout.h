/* The layouts and stages of the broad and narrow phases. C and GLSL both include this file. */
#ifndef SYSTEMS_BODIES_COLLISION_LAYOUT_H
#define SYSTEMS_BODIES_COLLISION_LAYOUT_H

#include "core/common_stages.h"
#include "systems/bodies/layout.h"

/* "bodies.boxes" has each shape's fat box, and "bodies.tree" boxes around the static ones: a low
 * corner, then a high one. A node of the tree spans 16 shapes in "bodies.order", or 16 nodes. */
#define BODIES_BOX_WORDS 6
#define BODIES_TREE_LEVELS 3
#define BODIES_TREE_BITS 4
#define BODIES_TREE_NODES(shapes, level) ((((shapes)-1) >> (BODIES_TREE_BITS * (level))) + 1)

/* After its hashed table, "bodies.grid" has a word with a bit for each level that has entries. */
#define BODIES_LEVELS_WORD(mask) ((mask) + 1u)
#define BODIES_GRID_WORDS(mask) ((mask) + 2u)

#define BODIES_NO_CELL 0xffffffffu
#define BODIES_STAMP_SHIFT 2 /* "bodies.stamps" is shorter than the grid by this power of two */

/* Flags of a proxy. The first four last one substep. */
#define PROXY_MOVED 1 /* it has a new box */
#define PROXY_NEW_CELL 2
#define PROXY_REMADE 4    /* its manifolds are void */
#define PROXY_INTRUDING 8 /* it wakes what it touches, though it is static */
#define PROXY_AWAKE 16    /* as the substep began */
#define PROXY_MASSIVE 32
#define PROXY_STATIC 64

/* A shape in the broad phase. */
STRUCT(bodies_proxy) {
    uint cell; /* BODIES_NO_CELL if it collides with nothing */
    int flags;
    int body;
    int crowded; /* it has dropped a pair, and so searches again */
};

/* A pair of shapes whose fat boxes meet lasts from substep to substep, in a slot of one of them.
 * Slot s of shape i is at s * shapes + i. "bodies.partners" has the other shape or BODIES_NONE,
 * and "bodies.memory_count" how many of a shape's slots to look at. */
STRUCT(bodies_pair_state) {
    int points;  /* of its manifold; BODIES_NONE until it has one */
    int colour;  /* in the constraint graph, or BODIES_NONE */
    int cold;    /* it bore no load in its last substep */
    int flipped; /* the manifold is in the frame of b */
};

/* Words of a pair in "bodies.manifolds", in the frame of its reference shape's body. */
#define MANIFOLD_POSITION 0  /* of the other body, when the manifold was made */
#define MANIFOLD_TOLERANCE 3 /* m: how far that may move before it is made again */
#define MANIFOLD_ROTATION 4
#define MANIFOLD_NORMAL 8  /* toward the other body */
#define MANIFOLD_LEAD 11   /* how far that goes before the impact, in the world's frame */
#define MANIFOLD_POINTS 16 /* each a place and a gap */
#define MANIFOLD_POINT_WORDS 4
#define MANIFOLD_WORDS 32

/* What the narrow phase has found of a pair. */
#define CANDIDATE_KEPT 0 /* its manifold is still good */
#define CANDIDATE_APART 1
#define CANDIDATE_NEAR 2

STRUCT(bodies_candidate) {
    int slot;
    int a, b; /* shapes; the kind of a is no simpler */
    int status;
    float time;      /* of impact, as a share of the substep; 0 for a manifold of the present */
    float limit;     /* m: the gap between the cores within which points count */
    float clearance; /* m: no more than the gap between the shapes */
    int grazes;      /* a round shape that a face parts from the other may not meet its edges */
};

/* How best to part two cores. A gap is hugely under 0 where there is no axis of that kind. */
STRUCT(bodies_axes) {
    vec3 normal; /* across two edges, in the frame of a */
    float edge_gap;
    int edge_of_a, edge_of_b;
    float face_gap;
    int face;
    int flipped; /* the face is one of b's */
    int landing; /* the face of a static shape that the other comes down on, or BODIES_NONE */
    int snapped; /* a round shape takes the face's normal, even just beyond its edge */
    int unused;
};

/* "bodies.occluders" has a word for each moving shape and each way along the world's axes: 0, or
 * its earliest landing on a face that looks most nearly that way. The pair's index is in the low
 * bits, and above it OCCLUDER_TIMES + 1 less the time, in units of 1 / OCCLUDER_TIMES. */
#define OCCLUDER_WAYS 6
#define OCCLUDER_INDEX_BITS 19
#define OCCLUDER_TIMES 4096
#define OCCLUDER_TIME_UNIT 2.44140625e-4f

/* One face clipped by another. Each worker has two in "bodies.polygons". */
#define BODIES_MAX_POLYGON (2 * BODIES_MAX_POINTS + 1)

#define BODIES_GATE(SLOT)                     \
    SLOT(0, UPDATE, int, activity)            \
    SLOT(1, WRITE, list_extent, body_extent)  \
    SLOT(2, WRITE, list_extent, shape_extent) \
    SLOT(3, WRITE, list_extent, worker_extent)
DECLARE_STAGE(bodies, gate, bodies_params, BODIES_GATE)

#define BODIES_BOUND(SLOT)                   \
    SLOT(0, READ, list_extent, shape_extent) \
    SLOT(1, READ, bodies_shape, shapes)      \
    SLOT(2, READ, bodies_hull, hulls)        \
    SLOT(3, READ, bodies_traits, traits)     \
    SLOT(4, READ, float, pose)               \
    SLOT(5, READ, float, motion)             \
    SLOT(6, READ, int, island)               \
    SLOT(7, READ, int, edited)               \
    SLOT(8, UPDATE, bodies_proxy, proxies)   \
    SLOT(9, UPDATE, float, boxes)            \
    SLOT(10, ATOMIC, int, activity)
DECLARE_STAGE(bodies, bound, bodies_params, BODIES_BOUND)

#define BODIES_SURVEY(SLOT)                    \
    SLOT(0, UPDATE, int, activity)             \
    SLOT(1, WRITE, list_extent, search_extent) \
    SLOT(2, WRITE, list_extent, grid_extent)   \
    SLOT(3, WRITE, list_extent, tree_extent)
DECLARE_STAGE(bodies, survey, bodies_params, BODIES_SURVEY)

#define BODIES_ERASE(SLOT)                  \
    SLOT(0, READ, list_extent, grid_extent) \
    SLOT(1, WRITE, int, grid)
DECLARE_STAGE(bodies, erase, bodies_params, BODIES_ERASE)

#define BODIES_ENTER(SLOT)                    \
    SLOT(0, READ, list_extent, search_extent) \
    SLOT(1, READ, bodies_proxy, proxies)      \
    SLOT(2, READ, float, boxes)               \
    SLOT(3, READ, int, activity)              \
    SLOT(4, ATOMIC, int, grid)                \
    SLOT(5, ATOMIC, uint, stamps)
DECLARE_STAGE(bodies, enter, bodies_params, BODIES_ENTER)

#define BODIES_REFIT(SLOT)                  \
    SLOT(0, READ, list_extent, tree_extent) \
    SLOT(1, READ, int, order)               \
    SLOT(2, READ, bodies_proxy, proxies)    \
    SLOT(3, READ, float, boxes)             \
    SLOT(4, UPDATE, float, tree)
DECLARE_STAGE(bodies, refit, bodies_params, BODIES_REFIT)

#define BODIES_PAIR(SLOT)                     \
    SLOT(0, READ, list_extent, search_extent) \
    SLOT(1, READ, bodies_proxy, proxies)      \
    SLOT(2, READ, float, boxes)               \
    SLOT(3, READ, int, grid)                  \
    SLOT(4, READ, uint, stamps)               \
    SLOT(5, READ, int, memory_count)          \
    SLOT(6, READ, int, partners)              \
    SLOT(7, UPDATE, int, found)               \
    SLOT(8, WRITE, int, found_count)
DECLARE_STAGE(bodies, pair, bodies_params, BODIES_PAIR)

#define BODIES_MERGE(SLOT)                    \
    SLOT(0, READ, list_extent, shape_extent)  \
    SLOT(1, READ, list_extent, search_extent) \
    SLOT(2, READ, float, boxes)               \
    SLOT(3, READ, int, found)                 \
    SLOT(4, READ, int, found_count)           \
    SLOT(5, UPDATE, bodies_proxy, proxies)    \
    SLOT(6, UPDATE, int, memory_count)        \
    SLOT(7, UPDATE, int, partners)            \
    SLOT(8, UPDATE, bodies_pair_state, pairs) \
    SLOT(9, WRITE, int, chosen)               \
    SLOT(10, WRITE, uint, wanted)             \
    SLOT(11, ATOMIC, uint, crowded)           \
    SLOT(12, WRITE, uint, occluders)
DECLARE_STAGE(bodies, merge, bodies_params, BODIES_MERGE)

#define BODIES_PREDICT(SLOT)                \
    SLOT(0, READ, list_extent, pair_extent) \
    SLOT(1, READ, list_origin, pair_list)   \
    SLOT(2, READ, int, chosen)              \
    SLOT(3, READ, int, partners)            \
    SLOT(4, READ, bodies_pair_state, pairs) \
    SLOT(5, READ, float, manifolds)         \
    SLOT(6, READ, bodies_shape, shapes)     \
    SLOT(7, READ, bodies_hull, hulls)       \
    SLOT(8, READ, bodies_traits, traits)    \
    SLOT(9, READ, float, pose)              \
    SLOT(10, READ, float, motion)           \
    SLOT(11, WRITE, bodies_candidate, candidates)
DECLARE_STAGE(bodies, predict, bodies_params, BODIES_PREDICT)

#define BODIES_SEPARATE(SLOT)                     \
    SLOT(0, READ, list_extent, pair_extent)       \
    SLOT(1, READ, bodies_pair_state, pairs)       \
    SLOT(2, READ, float, manifolds)               \
    SLOT(3, READ, bodies_shape, shapes)           \
    SLOT(4, READ, bodies_hull, hulls)             \
    SLOT(5, READ, bodies_traits, traits)          \
    SLOT(6, READ, float, pose)                    \
    SLOT(7, READ, float, motion)                  \
    SLOT(8, UPDATE, bodies_candidate, candidates) \
    SLOT(9, WRITE, bodies_axes, axes)             \
    SLOT(10, ATOMIC, uint, occluders)
DECLARE_STAGE(bodies, separate, bodies_params, BODIES_SEPARATE)

#define BODIES_OCCLUDE(SLOT)                      \
    SLOT(0, READ, list_extent, pair_extent)       \
    SLOT(1, READ, uint, occluders)                \
    SLOT(2, READ, bodies_pair_state, pairs)       \
    SLOT(3, READ, bodies_shape, shapes)           \
    SLOT(4, READ, bodies_hull, hulls)             \
    SLOT(5, READ, bodies_traits, traits)          \
    SLOT(6, READ, float, pose)                    \
    SLOT(7, READ, float, motion)                  \
    SLOT(8, UPDATE, bodies_candidate, candidates) \
    SLOT(9, UPDATE, bodies_axes, axes)
DECLARE_STAGE(bodies, occlude, bodies_params, BODIES_OCCLUDE)

#define BODIES_COLLIDE(SLOT)                    \
    SLOT(0, READ, list_extent, pair_extent)     \
    SLOT(1, READ, bodies_candidate, candidates) \
    SLOT(2, READ, bodies_axes, axes)            \
    SLOT(3, READ, bodies_proxy, proxies)        \
    SLOT(4, READ, bodies_shape, shapes)         \
    SLOT(5, READ, bodies_hull, hulls)           \
    SLOT(6, READ, bodies_traits, traits)        \
    SLOT(7, READ, float, pose)                  \
    SLOT(8, READ, float, motion)                \
    SLOT(9, READ, int, island)                  \
    SLOT(10, UPDATE, bodies_pair_state, pairs)  \
    SLOT(11, WRITE, float, manifolds)           \
    SLOT(12, UPDATE, float, polygons)           \
    SLOT(13, ATOMIC, int, alarm)                \
    SLOT(14, READ, list_extent, worker_extent)
DECLARE_STAGE(bodies, collide, bodies_params, BODIES_COLLIDE)

#endif
