/* The stages of the lab's tuned forms. C and GLSL both include this file. */
#ifndef SYSTEMS_LAB_TUNED_LAYOUT_H
#define SYSTEMS_LAB_TUNED_LAYOUT_H

#include "systems/lab/layout.h"

#define LAB_SCATTER_BINNED(SLOT) \
    LAB_SCATTER(SLOT)            \
    SLOT(11, READ, int, order)
DECLARE_STAGE(lab, scatter_binned, lab_params, LAB_SCATTER_BINNED)

STRUCT(lab_advance_params) {
    lab_params plain;
    uint sweeps; /* or else it moves */
    uint vents;
    uint scatters; /* the next substep's sums, into `next_grid` */
};

/* Every slot of lab.gather, lab.sweep, lab.burn, lab.vent and lab.scatter, under the same name. */
#define LAB_ADVANCE(SLOT)                  \
    SLOT(0, READ, lab_object, objects)     \
    SLOT(1, READ, int, owner)              \
    SLOT(2, READ, float, traits)           \
    SLOT(3, READ, float, flow)             \
    SLOT(4, READ, int, grid)               \
    SLOT(5, READ, float, distance)         \
    SLOT(6, READ, float, draw)             \
    SLOT(7, READ, float, centre)           \
    SLOT(8, UPDATE, float, position)       \
    SLOT(9, UPDATE, float, velocity)       \
    SLOT(10, UPDATE, float, affine)        \
    SLOT(11, UPDATE, float, deformation)   \
    SLOT(12, UPDATE, float, kick)          \
    SLOT(13, UPDATE, float, temperature)   \
    SLOT(14, UPDATE, float, damage)        \
    SLOT(15, UPDATE, float, phase)         \
    SLOT(16, UPDATE, float, jp)            \
    SLOT(17, UPDATE, float, pressure)      \
    SLOT(18, UPDATE, float, peak_pressure) \
    SLOT(19, UPDATE, uint, status)         \
    SLOT(20, WRITE, float, puff)           \
    SLOT(21, WRITE, float, launch)         \
    SLOT(22, ATOMIC, lab_tally, tally)     \
    SLOT(23, ATOMIC, uint, faults)         \
    SLOT(24, READ, int, order)             \
    SLOT(25, SUM, int, next_grid)
DECLARE_STAGE(lab, advance, lab_advance_params, LAB_ADVANCE)

#define LAB_TAKE_GRID(SLOT)         \
    SLOT(0, UPDATE, int, next_grid) \
    SLOT(1, WRITE, int, grid)
DECLARE_STAGE(lab, take_grid, lab_params, LAB_TAKE_GRID)

#endif
