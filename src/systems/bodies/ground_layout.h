/* The layouts and stages of contact with the ground. C and GLSL both include this file.
 *
 * The solid voxels around each shape that has mass are covered by a few boxes, its tiles. A tile is
 * a static shape that pairs with no other, and belongs to a body of the ground's at the origin.
 * Tiles follow the shapes in "bodies.proxies" and "bodies.boxes", and copies of them in
 * "bodies.solids", from which the narrow phase and the solver then read all shapes. */
#ifndef SYSTEMS_BODIES_GROUND_LAYOUT_H
#define SYSTEMS_BODIES_GROUND_LAYOUT_H

#include "systems/bodies/collision_layout.h"

#define BODIES_TILES 8 /* of one shape */
#define BODIES_TILE(shapes, shape, tile) ((shapes) + (shape)*BODIES_TILES + (tile))
#define BODIES_GROUND_GRIP 0.774596669f /* the root of a friction of 0.6 */

/* In voxels. A shape's window holds all that it may touch in a substep, and a tile may reach
 * BODIES_TILE_MARGIN past that, so that the sides where it is cut off are never met. */
#define BODIES_WIDEST_ON_GROUND 16
#define BODIES_STRIDE_ON_GROUND 8 /* the furthest that a body moves in a substep */
#define BODIES_WINDOW 28
#define BODIES_TILE_MARGIN 2 /* with the window, a word of the ground */

/* A box of voxels, whose high corner is exclusive. An empty one is all 0. */
STRUCT(bodies_span) {
    int low[3];
    int high[3];
};

STRUCT(bodies_tiling) {
    bodies_span window;
    bodies_span tiles[BODIES_TILES];
    int fresh;   /* a tile has changed in this substep */
    int crowded; /* they leave some voxels uncovered */
};

#define BODIES_NOTICE(SLOT)             \
    SLOT(0, READ, uint, ground_version) \
    SLOT(1, UPDATE, uint, ground_seen)  \
    SLOT(2, WRITE, int, shaken)         \
    SLOT(3, WRITE, int, activity)
DECLARE_STAGE(bodies, notice, bodies_params, BODIES_NOTICE)

#define BODIES_COVER(SLOT)                    \
    SLOT(0, READ, list_extent, shape_extent)  \
    SLOT(1, READ, ground_frame, ground_frame) \
    SLOT(2, READ, uint, ground_solid)         \
    SLOT(3, READ, int, shaken)                \
    SLOT(4, READ, bodies_shape, shapes)       \
    SLOT(5, READ, bodies_hull, hulls)         \
    SLOT(6, READ, float, pose)                \
    SLOT(7, READ, float, motion)              \
    SLOT(8, READ, int, island)                \
    SLOT(9, UPDATE, bodies_tiling, tilings)   \
    SLOT(10, UPDATE, bodies_proxy, proxies)   \
    SLOT(11, UPDATE, float, boxes)            \
    SLOT(12, WRITE, bodies_shape, solids)     \
    SLOT(13, ATOMIC, int, activity)           \
    SLOT(14, ATOMIC, int, alarm)
DECLARE_STAGE(bodies, cover, bodies_params, BODIES_COVER)

#define BODIES_ADJOIN(SLOT)                   \
    SLOT(0, READ, list_extent, search_extent) \
    SLOT(1, READ, bodies_tiling, tilings)     \
    SLOT(2, READ, bodies_proxy, proxies)      \
    SLOT(3, READ, float, boxes)               \
    SLOT(4, READ, int, memory_count)          \
    SLOT(5, READ, int, partners)              \
    SLOT(6, WRITE, int, found)                \
    SLOT(7, UPDATE, int, found_count)
DECLARE_STAGE(bodies, adjoin, bodies_params, BODIES_ADJOIN)

#endif
