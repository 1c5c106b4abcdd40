/* The constants and stages of a lab with `wave`. C and GLSL both include this file.
 *
 * The wave is a pressure in each air cell and a flux on each face. Neither has a unit. Its source
 * is what vents feed it, in m/s of launch speed an air step. */
#ifndef SYSTEMS_LAB_WAVE_LAYOUT_H
#define SYSTEMS_LAB_WAVE_LAYOUT_H

#include "systems/lab/layout.h"

#define LAB_LUMP LAB_TRAITS /* a further plane of lab.traits: 1 in a particle of a lump, else 0 */
#define LAB_LUMP_CRACK LAB_SOFTENING_START

#define LAB_SOURCE_SCALE 4096.0f /* fixed point of lab.vented_source */
#define LAB_SOURCE_UNIT 2.44140625e-4f
#define LAB_SOURCE_LIMIT 256.0f
#define LAB_SHOCK_PER_SOURCE 0.7f       /* a particle vents at a shock of 1 */
#define LAB_SHOCKED_PRESSURE 0.55f      /* of the pressure that it could still have reached */
#define LAB_THRUST_LIMIT 16.0f          /* m/s a substep: with a node's mass, it fits an int */
#define LAB_SPEED_TO_MOMENTUM 0.015625f /* 1 over LAB_SPEED_PER_RATIO */

STRUCT(lab_wave_params) {
    air_grid grid;
    int stride;
    int node_pitch;
    float keep;     /* what damping leaves in a substep */
    float courant;  /* cells that the wave crosses in one, less its damping */
    float gain;     /* of pressure in one, for a source of 1 */
    float thrust;   /* m/s that a node gains in one, for a difference in pressure of 1 */
    float release;  /* the share of a puff that an air step releases */
    float stirring; /* a source under this cannot raise a pressure that digs */
};

STRUCT(lab_appraise_params) {
    int stride;
    int first_slot;
    uint delay;     /* substeps from a charge's first vent to its blast event */
    float cell;     /* m */
    float strength; /* K, for each particle and m/s of its launch */
};

STRUCT(lab_pulse_params) {
    air_grid grid;
    lab_blast_disc reach; /* its `rise` is the source at the middle */
};

#define LAB_RADIATE(SLOT)              \
    SLOT(0, READ, lab_object, objects) \
    SLOT(1, READ, int, owner)          \
    SLOT(2, READ, float, puff)         \
    SLOT(3, READ, float, launch)       \
    SLOT(4, READ, float, air_room)     \
    SLOT(5, ATOMIC, int, vented_source)
DECLARE_STAGE(lab, radiate, lab_wave_params, LAB_RADIATE)

/* `stirred` is the substep until which terrain may be changing. */
#define LAB_FEED(SLOT)                  \
    SLOT(0, UPDATE, int, vented_source) \
    SLOT(1, UPDATE, float, wave_source) \
    SLOT(2, ATOMIC, uint, stirred)
DECLARE_STAGE(lab, feed, lab_wave_params, LAB_FEED)

#define LAB_DRIVE(SLOT)                 \
    SLOT(0, READ, float, air_weights)   \
    SLOT(1, READ, float, wave_pressure) \
    SLOT(2, UPDATE, float, wave_flux)
DECLARE_STAGE(lab, drive, lab_wave_params, LAB_DRIVE)

#define LAB_COMPRESS(SLOT)            \
    SLOT(0, READ, float, air_weights) \
    SLOT(1, READ, float, wave_source) \
    SLOT(2, READ, float, wave_flux)   \
    SLOT(3, UPDATE, float, wave_pressure)
DECLARE_STAGE(lab, compress, lab_wave_params, LAB_COMPRESS)

#define LAB_THRUST(SLOT)                \
    SLOT(0, READ, float, air_weights)   \
    SLOT(1, READ, float, wave_pressure) \
    SLOT(2, UPDATE, int, grid)
DECLARE_STAGE(lab, thrust, lab_wave_params, LAB_THRUST)

#define LAB_TRIGGER(SLOT)              \
    SLOT(0, READ, lab_object, objects) \
    SLOT(1, READ, int, owner)          \
    SLOT(2, READ, lab_tally, tally)    \
    SLOT(3, READ, float, traits)       \
    SLOT(4, READ, float, position)     \
    SLOT(5, READ, float, damage)       \
    SLOT(6, READ, float, phase)        \
    SLOT(7, READ, float, jp)           \
    SLOT(8, READ, float, air_room)     \
    SLOT(9, READ, float, wave_source)  \
    SLOT(10, UPDATE, float, shock)     \
    SLOT(11, UPDATE, float, pressure)  \
    SLOT(12, UPDATE, uint, status)
DECLARE_STAGE(lab, trigger, lab_wave_params, LAB_TRIGGER)

/* `last_vent` is in completed substeps, for each object. */
#define LAB_COHERE(SLOT)            \
    SLOT(0, READ, int, owner)       \
    SLOT(1, READ, float, traits)    \
    SLOT(2, READ, uint, status)     \
    SLOT(3, WRITE, float, kick)     \
    SLOT(4, WRITE, float, phase)    \
    SLOT(5, WRITE, float, jp)       \
    SLOT(6, WRITE, float, pressure) \
    SLOT(7, ATOMIC, uint, last_vent)
DECLARE_STAGE(lab, cohere, lab_wave_params, LAB_COHERE)

#define LAB_APPRAISE(SLOT)             \
    SLOT(0, READ, lab_object, objects) \
    SLOT(1, READ, lab_tally, tally)    \
    SLOT(2, READ, lab_tuning, tuning)  \
    SLOT(3, READ, uint, status)        \
    SLOT(4, READ, float, position)     \
    SLOT(5, READ, float, launch)       \
    SLOT(6, UPDATE, event_slot, events)
DECLARE_STAGE(lab, appraise, lab_appraise_params, LAB_APPRAISE)

/* It runs on order. */
#define LAB_PULSE(SLOT) SLOT(0, UPDATE, float, wave_source)
DECLARE_STAGE(lab, pulse, lab_pulse_params, LAB_PULSE)

#endif
