/* The constants and stages of embers, open edges, a wind that changes, and edits to objects. C and
 * GLSL both include this file. */
#ifndef SYSTEMS_LAB_PLAY_LAYOUT_H
#define SYSTEMS_LAB_PLAY_LAYOUT_H

#include "systems/lab/layout.h"

#define LAB_EXIT \
    0.24f /* cells from an open edge: past the skin, and short of where particles start */
#define LAB_EXIT_LEAD 3.0f   /* cells, at most, that a particle is looked ahead */
#define LAB_SPENT_FUSE 0.6f  /* a fuel's own heat keeps it alight only a little beyond this */
#define LAB_NEW_EMBER 650.0f /* K */
#define LAB_OLD_EMBER 350.0f

STRUCT(lab_retire_params) {
    int stride;
    float columns;
    float rows;
    float cells_per_speed; /* in an air step */
    uint open;             /* LAB_OPEN_ bits */
    uint embers;
    seeded ageing; /* the share of an ember's life that an air step is */
};

STRUCT(lab_shove_params) {
    int stride;
    int first;
    float columns;
    float rows;
    float offset_x; /* cells */
    float offset_y;
    float kept;   /* of the old velocity: 1 or 0 */
    float push_x; /* m/s */
    float push_y;
};

/* `ember` is the share of its life that an ember has had, and 0 in any other particle. */
#define LAB_RETIRE(SLOT)                \
    SLOT(0, READ, lab_object, objects)  \
    SLOT(1, READ, int, owner)           \
    SLOT(2, READ, float, traits)        \
    SLOT(3, READ, float, position)      \
    SLOT(4, UPDATE, float, ember)       \
    SLOT(5, UPDATE, float, temperature) \
    SLOT(6, UPDATE, float, damage)      \
    SLOT(7, WRITE, float, phase)        \
    SLOT(8, UPDATE, float, velocity)    \
    SLOT(9, WRITE, float, kick)         \
    SLOT(10, UPDATE, uint, status)      \
    SLOT(11, ATOMIC, lab_tally, tally)
DECLARE_STAGE(lab, retire, lab_retire_params, LAB_RETIRE)

/* `wind` is the m/s that the air gains in a step, along x and y, beyond the scene's draught. */
#define LAB_BLOW(SLOT)                \
    SLOT(0, READ, float, wind)        \
    SLOT(1, READ, float, air_weights) \
    SLOT(2, UPDATE, float, air_velocity)
DECLARE_STAGE(lab, blow, air_grid, LAB_BLOW)

STRUCT(lab_gust_params) {
    float gain_x, gain_y;
};

#define LAB_GUST(SLOT) SLOT(0, WRITE, float, wind)
DECLARE_STAGE(lab, gust, lab_gust_params, LAB_GUST)

/* It runs on order. */
#define LAB_SHOVE(SLOT)              \
    SLOT(0, UPDATE, float, position) \
    SLOT(1, UPDATE, float, velocity) \
    SLOT(2, UPDATE, float, kick)
DECLARE_STAGE(lab, shove, lab_shove_params, LAB_SHOVE)

#endif
