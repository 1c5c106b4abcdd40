/* The stages of the lab's tuned forms on `ref`. */
#ifndef SYSTEMS_LAB_CPU_LAYOUT_H
#define SYSTEMS_LAB_CPU_LAYOUT_H

#include "systems/lab/wave_layout.h"

#define LAB_BAND_ROWS 8

/* The columns of nodes that particles may have reached, in a band of rows. All 0 if none. */
STRUCT(lab_span) {
    uint first_complement;
    uint end;
};

STRUCT(lab_clear_params) {
    int node_pitch;
    int nodes;
};

#define LAB_CLEAR_SPANS(SLOT) \
    SLOT(0, WRITE, int, grid) \
    SLOT(1, UPDATE, lab_span, spans)
DECLARE_STAGE(lab, clear_spans, lab_clear_params, LAB_CLEAR_SPANS)

#define LAB_SCATTER_WIDE(SLOT) \
    LAB_SCATTER(SLOT)          \
    SLOT(11, ATOMIC, lab_span, spans)
DECLARE_STAGE(lab, scatter_wide, lab_params, LAB_SCATTER_WIDE)

#define LAB_THRUST_SPANS(SLOT) \
    LAB_THRUST(SLOT)           \
    SLOT(3, READ, lab_span, spans)
DECLARE_STAGE(lab, thrust_spans, lab_wave_params, LAB_THRUST_SPANS)

#define LAB_ACCELERATE_SPANS(SLOT) \
    LAB_ACCELERATE(SLOT)           \
    SLOT(4, READ, lab_span, spans)
DECLARE_STAGE(lab, accelerate_spans, lab_params, LAB_ACCELERATE_SPANS)

STRUCT(lab_advance_wide_params) {
    lab_params plain;
    uint sweeps; /* or else it moves */
};

/* Every slot of lab.gather, lab.sweep and lab.burn, under the same name. */
#define LAB_ADVANCE_WIDE(SLOT)             \
    SLOT(0, READ, lab_object, objects)     \
    SLOT(1, READ, int, owner)              \
    SLOT(2, READ, float, traits)           \
    SLOT(3, READ, float, flow)             \
    SLOT(4, READ, int, grid)               \
    SLOT(5, READ, float, distance)         \
    SLOT(6, READ, float, draw)             \
    SLOT(7, UPDATE, float, position)       \
    SLOT(8, UPDATE, float, velocity)       \
    SLOT(9, WRITE, float, affine)          \
    SLOT(10, UPDATE, float, deformation)   \
    SLOT(11, UPDATE, float, kick)          \
    SLOT(12, UPDATE, float, temperature)   \
    SLOT(13, UPDATE, float, damage)        \
    SLOT(14, UPDATE, float, phase)         \
    SLOT(15, UPDATE, float, jp)            \
    SLOT(16, UPDATE, float, pressure)      \
    SLOT(17, UPDATE, float, peak_pressure) \
    SLOT(18, UPDATE, uint, status)         \
    SLOT(19, ATOMIC, uint, faults)
DECLARE_STAGE(lab, advance_wide, lab_advance_wide_params, LAB_ADVANCE_WIDE)

DECLARE_STAGE(lab, exchange_wide, lab_air_params, LAB_EXCHANGE)

#define LAB_NOTICE(SLOT)               \
    SLOT(0, READ, lab_object, objects) \
    SLOT(1, READ, int, owner)          \
    SLOT(2, READ, float, traits)       \
    SLOT(3, READ, float, damage)       \
    SLOT(4, READ, float, temperature)  \
    SLOT(5, READ, float, puff)         \
    SLOT(6, READ, float, draw)         \
    SLOT(7, ATOMIC, list_extent, gate)
DECLARE_STAGE(lab, notice, lab_air_params, LAB_NOTICE)

#endif
