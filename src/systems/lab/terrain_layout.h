/* The constants and stages of terrain that can change. C and GLSL both include this file.
 *
 * Each node has a signed distance to soil, which the wave wears away, and one to rock, which it
 * does not; lab.distance is the lesser. Each air cell has a kind of terrain, which is 0 if it is
 * empty. The recurring stages do nothing from the substep in `stirred` on. */
#ifndef SYSTEMS_LAB_TERRAIN_LAYOUT_H
#define SYSTEMS_LAB_TERRAIN_LAYOUT_H

#include "systems/lab/layout.h"

/* Distances, in cells. */
#define LAB_WALL_REACH 0.499f /* a node this near the terrain is the nearest to its surface */
#define LAB_LEAST_SLOPE 0.1f
#define LAB_SOLID_MARGIN \
    0.21f                     /* AIR_FLAT_MARGIN: a cell whose corners' mean is under it is solid */
#define LAB_SOIL_DEPTH 2.0f   /* no node counts as deeper */
#define LAB_SOIL_BAND 1.5f    /* nor is one worn further out than this */
#define LAB_LARGEST_BITE 0.9f /* in an air step */
#define LAB_SIDE_STEP 1.01f   /* to a neighbouring node; the excess keeps rounding from spreading */
#define LAB_DIAGONAL_STEP 1.425f
#define LAB_DIAGONAL 1.41421356f
#define LAB_PAINT_REACH 2    /* cells from a node within which painted ones are looked for */
#define LAB_PAINT_CLEAR 3.0f /* a node's distance with no solid one among them */

#define LAB_DIGGING_PRESSURE 2.0f /* of the wave: less does nothing to soil */

/* Dirt is a clod for each node of a square that is tiled over the world. These are its planes. */
#define LAB_DIRT_SIDE 32
#define LAB_CLODS (LAB_DIRT_SIDE * LAB_DIRT_SIDE)
#define LAB_DIRT_POSITION 0 /* x, then y */
#define LAB_DIRT_VELOCITY 2
#define LAB_DIRT_FLYING 4 /* 1 or 0 */
#define LAB_DIRT_PLANES 5
#define LAB_DIRT_STRIDE PLANE_STRIDE(LAB_CLODS)
#define LAB_SLOWEST_DIRT 1.5f  /* m/s */
#define LAB_DIRT_PER_BITE 6.0f /* m/s more, at most, for a cell worn in an air step */
#define LAB_DIRT_LOFT 1.3f     /* of its way, the part that is upward, against 1 along the normal */
#define LAB_DIRT_SCATTER 0.8f  /* and the part that is random */
#define LAB_DIRT_LANDING 0.25f /* cells from terrain */
#define LAB_USE_DIRT_ANGLE 3u
#define LAB_USE_DIRT_SPEED 4u

STRUCT(lab_terrain_params) {
    air_grid grid;
    int node_pitch;
    int node_stride;
    uint open;  /* LAB_OPEN_ bits */
    float bite; /* cells that soil of hardness 1 loses in an air step, for a pressure of 1 */
    float cells_per_speed;
    float gravity_x; /* m/s a substep */
    float gravity_y;
    uint seed;
};

/* A box of cells, counted from 0. It ends before `right` and `top`. */
STRUCT(lab_paint_params) {
    air_grid grid;
    int node_pitch;
    int left;
    int bottom;
    int right;
    int top;
    int kind; /* of every cell, or -1 for those in lab.brush */
};

/* `softness` is 1 over each kind's hardness, and 0 for rock and for no terrain. */
#define LAB_ERODE(SLOT)                 \
    SLOT(0, READ, uint, stirred)        \
    SLOT(1, READ, float, softness)      \
    SLOT(2, READ, int, kind)            \
    SLOT(3, READ, float, wave_pressure) \
    SLOT(4, READ, float, soil)          \
    SLOT(5, WRITE, float, eroded)
DECLARE_STAGE(lab, erode, lab_terrain_params, LAB_ERODE)

#define LAB_FLING(SLOT)            \
    SLOT(0, READ, uint, stirred)   \
    SLOT(1, READ, float, soil)     \
    SLOT(2, READ, float, eroded)   \
    SLOT(3, READ, float, rock)     \
    SLOT(4, READ, float, distance) \
    SLOT(5, UPDATE, float, dirt)
DECLARE_STAGE(lab, fling, lab_terrain_params, LAB_FLING)

#define LAB_RESURFACE(SLOT)         \
    SLOT(0, READ, uint, stirred)    \
    SLOT(1, READ, float, eroded)    \
    SLOT(2, READ, float, rock)      \
    SLOT(3, WRITE, float, soil)     \
    SLOT(4, WRITE, float, distance) \
    SLOT(5, WRITE, float, walls)
DECLARE_STAGE(lab, resurface, lab_terrain_params, LAB_RESURFACE)

/* `carved` counts the cells that the wave has dug. */
#define LAB_ENCLOSE(SLOT)            \
    SLOT(0, READ, uint, stirred)     \
    SLOT(1, READ, float, softness)   \
    SLOT(2, READ, float, soil)       \
    SLOT(3, READ, float, distance)   \
    SLOT(4, UPDATE, int, kind)       \
    SLOT(5, UPDATE, uint, air_solid) \
    SLOT(6, ATOMIC, uint, air_moved) \
    SLOT(7, ATOMIC, uint, carved)
DECLARE_STAGE(lab, enclose, lab_terrain_params, LAB_ENCLOSE)

/* These two run on order. Only the host writes `brush`. */

#define LAB_PAINT(SLOT)       \
    SLOT(0, READ, int, brush) \
    SLOT(1, WRITE, int, kind)
DECLARE_STAGE(lab, paint, lab_paint_params, LAB_PAINT)

#define LAB_OUTLINE(SLOT)          \
    SLOT(0, READ, float, softness) \
    SLOT(1, READ, int, kind)       \
    SLOT(2, UPDATE, float, soil)   \
    SLOT(3, UPDATE, float, rock)   \
    SLOT(4, ATOMIC, uint, stirred)
DECLARE_STAGE(lab, outline, lab_paint_params, LAB_OUTLINE)

#endif
