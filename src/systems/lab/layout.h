/* The lab's constants, layouts and stages. C and GLSL both include this file; docs/lab.md
 * describes the model.
 *
 * Positions are in cells, velocities in m/s, and the affine matrix in m/s per cell. Particles are
 * stored object by object. Node (i, j) of the particle grid lies at (i - 1, j - 1). */
#ifndef SYSTEMS_LAB_LAYOUT_H
#define SYSTEMS_LAB_LAYOUT_H

#include "systems/air/layout.h"

#define LAB_AIR_PERIOD 5 /* substeps in an air step */
#define LAB_BIN_SIDE 8   /* cells along a detector bin */
#define LAB_COLDEST 1.0f /* K */
#define LAB_HOTTEST 4000.0f
#define LAB_TEMPERATURE_LIMIT 4096.0f /* a fault beyond it */

/* A node's sums, side by side because they are always written together. Masses count particles. */
#define LAB_MOMENTUM_X 0
#define LAB_MOMENTUM_Y 1
#define LAB_MASS 2
#define LAB_UNVENTED_MASS 3
#define LAB_SUMS 4
/* No sum can overflow while both limits hold: 2^8 m/s * 2^14 * 2^9 particles = 2^31. A faster
 * particle gives no momentum. A fuller node's sums may wrap, so its speed is held to a limit. */
#define LAB_MASS_SCALE 1048576.0f
#define LAB_MOMENTUM_SCALE 16384.0f
#define LAB_SPEED_LIMIT 256.0f
#define LAB_MASS_LIMIT 0x1ff00000u              /* 511 particles */
#define LAB_SPEED_PER_RATIO 64.0f               /* LAB_MASS_SCALE over LAB_MOMENTUM_SCALE */
#define LAB_FILL_PER_MASS 2.384185791015625e-7f /* 1 over the four particles of a full cell */
#define LAB_STRETCH_LIMIT 64.0f
#define LAB_CROWDED_SPEED 32.0f        /* m/s along an axis */
#define LAB_WRAPPED_MASS 4294967296.0f /* the most that a sum which reads as negative can be */

/* Stress stiffens with stretch until no substep is stable. So a particle tears, and takes its
 * present shape as its own, once the squares of its deformation add up to this; at rest that is 2.
 * A fragment is softer, and may stretch further. */
#define LAB_TEARING_STRETCH 6.0f
#define LAB_FRAGMENT_STRETCH 16.0f

/* What particles leave in an air cell, side by side, and the fixed point of each. */
#define LAB_HEAT 0      /* K */
#define LAB_PUFF 1      /* cells */
#define LAB_PUFF_HEAT 2 /* cells times K */
#define LAB_BREATH 3    /* share of the cell's oxygen */
#define LAB_HEAT_SCALE 2048.0f
#define LAB_HEAT_UNIT 4.8828125e-4f
#define LAB_VOLUME_SCALE 65536.0f
#define LAB_VOLUME_UNIT 1.52587890625e-5f
#define LAB_PUFF_HEAT_SCALE 64.0f
#define LAB_PUFF_HEAT_RATIO 1024.0f /* LAB_VOLUME_SCALE over LAB_PUFF_HEAT_SCALE */
#define LAB_PARTICLE_VOLUME 0.25f   /* cells */

/* Planes of lab.traits: the particle's seed, and its four thermal channels. */
#define LAB_SEED 0
#define LAB_OUTGAS 1
#define LAB_SELF_HEAT 2
#define LAB_COOLING 3
#define LAB_LOFT 4
#define LAB_TRAITS 5

/* Planes of lab.launch, written when a particle vents. */
#define LAB_LAUNCH_SPEED 0
#define LAB_LAUNCH_TEMPERATURE 1
#define LAB_LAUNCH_PLACE 2 /* x, then y */
#define LAB_LAUNCH_PLANES 4

/* Planes of lab.staged: the first state of particles that appear during a run. */
#define LAB_STAGED_POSITION 0 /* x, then y */
#define LAB_STAGED_VELOCITY 2
#define LAB_STAGED_TEMPERATURE 4
#define LAB_STAGED_PLANES 5

/* Bits of lab.status. Each is set once; for that substep it is also set LAB_NEWS bits higher. */
#define LAB_IGNITED 1u
#define LAB_VENTED 2u
#define LAB_DUD 4u  /* it can no longer reach the pressure to vent */
#define LAB_GONE 8u /* burnt away or out of the world: it has no mass, and trades no heat */
#define LAB_SEEN 15u
#define LAB_NEWS 8

/* Planes of lab.walls: a unit normal, and from which sides the wall stops material. */
#define LAB_WALL_SIDES 2
#define LAB_ONE_SIDED 1.0f
#define LAB_TWO_SIDED 2.0f

/* Bits for the edges by which particles leave. */
#define LAB_OPEN_LEFT 1u
#define LAB_OPEN_RIGHT 2u
#define LAB_OPEN_TOP 4u

#define LAB_SKIN 0.2f           /* cells that a particle keeps from any wall */
#define LAB_STEPS_PER_CELL 4.0f /* of a sweep: too short to step over a one-cell wall's skin */
#define LAB_LONGEST_SWEEP 64.0f /* steps */
#define LAB_BURIED 0.19f        /* clearance under which only a command can have put a particle */
#define LAB_SURFACING 0.125f    /* cells that such a particle then moves out in a substep */

/* Constants of the law that no material changes. */
#define LAB_CHAR_ONSET 350.0f /* K */
#define LAB_CHAR_INVERSE_BAND 0.0333333333f
#define LAB_BURN_BASE 0.82f /* the burn rate is scaled by this plus the cooling channel's part */
#define LAB_BURN_PER_COOLING 0.36f
#define LAB_SAFE_STRAIN 0.35f
#define LAB_GATE 0.5f
#define LAB_SOFTENING_START 0.4f
#define LAB_SOFTENING_INVERSE_WIDTH 1.66666667f
#define LAB_LEAST_VOLUME 0.3f
#define LAB_CHOKING_START 0.3f /* share of fresh air's oxygen at which fuels stop */
#define LAB_CHOKING_INVERSE_WIDTH 3.33333333f

/* Kinds of event. An object has one slot for each of the first three. Blasts have one for each
 * bin, one for each that is scripted, and LAB_COMMANDED_BLASTS more. */
#define LAB_IGNITE_EVENT 0
#define LAB_VENT_EVENT 1
#define LAB_FIZZLE_EVENT 2
#define LAB_BLAST_EVENT 3
#define LAB_CLAMPED_EVENT 4
#define LAB_OBJECT_EVENTS 3
#define LAB_COMMANDED_BLASTS 64 /* in one substep */

/* Uses of random numbers in stages. */
#define LAB_USE_ANGLE 1u
#define LAB_USE_SAMPLE 2u
#define LAB_CENTRE_SAMPLES 256

/* A property that varies with a particle's seed: `base` + `slope` * seed. */
STRUCT(seeded) {
    float base;
    float slope;
};

/* An object's particles, and its material's row with every rate scaled to one substep. */
STRUCT(lab_object) {
    int first;
    int count;    /* that exist: 0 before it appears and once it is removed */
    int capacity; /* that are kept for it; the next object's follow */
    int number;   /* as events and commands name it */
    int material; /* index into the table of materials */
    /* Burning. */
    seeded onset;
    float inverse_band;
    seeded burn_rate;
    float char_limit;
    float char_rate;
    float self_heat;
    float channel_heat;
    float breath;
    float choking; /* 1 if it needs oxygen, else 0 */
    /* Gas and shell. */
    seeded gas_yield;
    float outgassing; /* 1 if it heeds the outgas channel, else 0 */
    float leak_rate;
    seeded cavity;
    seeded hold;
    seeded crack_rate;
    float strain_rate;
    edges unsealing;
    /* Venting. */
    edges crack_gate;
    edges pressure_gate;
    float least_vent_pressure;
    float inverse_full_pressure;
    float slowest_kick;
    float fastest_kick;
    float vent_floor;
    float loft_gain;
    float puff;
    float gas_kept;
    float affine_kept;
    /* Stress, as the velocity that it gives in a substep at one cell's distance. */
    float shear;
    float bulk;
    float inflation;
    float softness;
    float forget_above; /* the crack past which it forgets its shape */
    seeded forget_rate;
    float largest_volume;
};

/* Counts of an object's particles. A `first_` member is the complement of the lowest index. */
STRUCT(lab_tally) {
    uint first_ignited;
    uint first_vented;
    uint duds;
};

STRUCT(lab_heater) {
    float temperature;
    float flicker;   /* as a share of the temperature */
    uint phase_step; /* of the flicker, in 2^-32 turns a substep */
    edges rise;      /* in substeps */
    uint stop;
};

STRUCT(lab_params) {
    int stride; /* between the planes of a particle lane */
    float columns;
    float rows;
    int node_pitch;
    int node_stride;
    float cell;            /* m */
    float cells_per_speed; /* cells covered in a substep at 1 m/s */
    float gravity_x;       /* m/s a substep */
    float gravity_y;
    float friction;
    float kick_transfer; /* share a substep, in a full cell */
    float kick_kept;
    uint seed;
    uint radial;
    uint speed_fault; /* this and the next are clamps, which stop nothing */
    uint mass_fault;
    uint temperature_fault;
};

/* Rates are per air step. */
STRUCT(lab_air_params) {
    air_grid grid;
    int stride;
    float ambient;
    float ramp;     /* K a substep */
    float exchange; /* share of the way to the air's temperature; 0 with exchange off */
    float puff_release;
    float speed_per_cell; /* the outflow that is one cell's volume */
};

STRUCT(lab_detector_params) {
    lab_air_params air;
    int bin_columns;
    int bin_rows;
    int first_slot;
    float cell;
};

/* What a command can change in the detector. */
STRUCT(lab_tuning) {
    uint enabled;
    float catch_up; /* share of the way that a baseline moves in an air step */
    float excursion;
    float least_temperature;
    uint cooldown; /* substeps */
};

/* A disc, in cells. What is in it becomes at least as hot, and as fast outward, as it says. */
STRUCT(lab_blast_disc) {
    float x;
    float y;
    float squared_radius;
    float inverse_squared_radius;
    float temperature; /* K, at the rim */
    float rise;        /* K more at the middle */
    float speed;       /* m/s at the middle, and none at the rim */
};

STRUCT(lab_strike_params) {
    int stride;
    lab_blast_disc reach;
};

STRUCT(lab_warm_params) {
    lab_air_params air;
    lab_blast_disc reach;
};

STRUCT(lab_announce_params) {
    int slot;
    event_slot event;
};

STRUCT(lab_object_params) {
    int stride;
    int object;
    int first;  /* of its particles */
    float spin; /* m/s per cell */
};

#define LAB_EXCHANGE(SLOT)                \
    SLOT(0, READ, lab_object, objects)    \
    SLOT(1, READ, int, owner)             \
    SLOT(2, READ, float, traits)          \
    SLOT(3, READ, float, position)        \
    SLOT(4, READ, float, damage)          \
    SLOT(5, READ, float, air_room)        \
    SLOT(6, READ, float, air_temperature) \
    SLOT(7, READ, float, air_oxygen)      \
    SLOT(8, UPDATE, float, temperature)   \
    SLOT(9, UPDATE, float, puff)          \
    SLOT(10, WRITE, float, draw)          \
    SLOT(11, READ, float, launch)         \
    SLOT(12, SUM, int, deposit)           \
    SLOT(13, READ, uint, status)
DECLARE_STAGE(lab, exchange, lab_air_params, LAB_EXCHANGE)

#define LAB_ABSORB(SLOT)                    \
    SLOT(0, READ, int, deposit)             \
    SLOT(1, READ, float, air_weights)       \
    SLOT(2, UPDATE, float, air_temperature) \
    SLOT(3, UPDATE, float, air_oxygen)      \
    SLOT(4, WRITE, float, air_source)
DECLARE_STAGE(lab, absorb, lab_air_params, LAB_ABSORB)

/* `heated` holds each cell's heater, counted from 1. */
#define LAB_HEAT_AIR(SLOT)             \
    SLOT(0, READ, lab_heater, heaters) \
    SLOT(1, READ, int, heated)         \
    SLOT(2, UPDATE, float, air_temperature)
DECLARE_STAGE(lab, heat, lab_air_params, LAB_HEAT_AIR)

/* Times are in completed substeps, and 0 for never. `ready` is when a bin may fire again. */
#define LAB_WATCH(SLOT)                   \
    SLOT(0, READ, float, air_temperature) \
    SLOT(1, READ, uint, began)            \
    SLOT(2, UPDATE, float, baseline)      \
    SLOT(3, UPDATE, uint, armed)          \
    SLOT(4, UPDATE, uint, ready)          \
    SLOT(5, WRITE, float, firing)         \
    SLOT(6, WRITE, uint, recent)          \
    SLOT(7, READ, lab_tuning, tuning)
DECLARE_STAGE(lab, watch, lab_detector_params, LAB_WATCH)

#define LAB_MERGE(SLOT)          \
    SLOT(0, READ, float, firing) \
    SLOT(1, READ, uint, recent)  \
    SLOT(2, WRITE, uint, began)  \
    SLOT(3, WRITE, event_slot, events)
DECLARE_STAGE(lab, merge, lab_detector_params, LAB_MERGE)

#define LAB_SCATTER(SLOT)              \
    SLOT(0, READ, lab_object, objects) \
    SLOT(1, READ, int, owner)          \
    SLOT(2, READ, float, position)     \
    SLOT(3, READ, float, velocity)     \
    SLOT(4, READ, float, affine)       \
    SLOT(5, READ, float, deformation)  \
    SLOT(6, READ, float, pressure)     \
    SLOT(7, READ, float, jp)           \
    SLOT(8, READ, uint, status)        \
    SLOT(9, SUM, int, grid)            \
    SLOT(10, ATOMIC, uint, faults)
DECLARE_STAGE(lab, scatter, lab_params, LAB_SCATTER)

/* `flow` holds each node's velocity, x and y side by side. */
#define LAB_ACCELERATE(SLOT)    \
    SLOT(0, READ, int, grid)    \
    SLOT(1, READ, float, walls) \
    SLOT(2, WRITE, float, flow) \
    SLOT(3, ATOMIC, uint, faults)
DECLARE_STAGE(lab, accelerate, lab_params, LAB_ACCELERATE)

#define LAB_GATHER(SLOT)               \
    SLOT(0, READ, lab_object, objects) \
    SLOT(1, READ, int, owner)          \
    SLOT(2, READ, float, traits)       \
    SLOT(3, READ, float, position)     \
    SLOT(4, READ, float, jp)           \
    SLOT(5, READ, float, flow)         \
    SLOT(6, WRITE, float, velocity)    \
    SLOT(7, WRITE, float, affine)      \
    SLOT(8, UPDATE, float, deformation)
DECLARE_STAGE(lab, gather, lab_params, LAB_GATHER)

#define LAB_MOVE(SLOT)               \
    SLOT(0, READ, int, grid)         \
    SLOT(1, UPDATE, float, position) \
    SLOT(2, UPDATE, float, velocity) \
    SLOT(3, UPDATE, float, kick)
DECLARE_STAGE(lab, move, lab_params, LAB_MOVE)

/* `distance` is the terrain's signed distance at each node, in cells. */
#define LAB_SWEEP(SLOT) \
    LAB_MOVE(SLOT)      \
    SLOT(4, READ, float, distance)
DECLARE_STAGE(lab, sweep, lab_params, LAB_SWEEP)

#define LAB_BURN(SLOT)                     \
    SLOT(0, READ, lab_object, objects)     \
    SLOT(1, READ, int, owner)              \
    SLOT(2, READ, float, traits)           \
    SLOT(3, READ, float, deformation)      \
    SLOT(4, READ, float, draw)             \
    SLOT(5, UPDATE, float, temperature)    \
    SLOT(6, UPDATE, float, damage)         \
    SLOT(7, UPDATE, float, phase)          \
    SLOT(8, UPDATE, float, jp)             \
    SLOT(9, WRITE, float, pressure)        \
    SLOT(10, UPDATE, float, peak_pressure) \
    SLOT(11, UPDATE, uint, status)         \
    SLOT(12, ATOMIC, uint, faults)
DECLARE_STAGE(lab, burn, lab_params, LAB_BURN)

#define LAB_CENTRE(SLOT)               \
    SLOT(0, READ, lab_object, objects) \
    SLOT(1, READ, lab_tally, tally)    \
    SLOT(2, READ, float, position)     \
    SLOT(3, WRITE, float, centre)
DECLARE_STAGE(lab, centre, lab_params, LAB_CENTRE)

#define LAB_VENT(SLOT)                  \
    SLOT(0, READ, lab_object, objects)  \
    SLOT(1, READ, int, owner)           \
    SLOT(2, READ, float, traits)        \
    SLOT(3, READ, float, position)      \
    SLOT(4, READ, float, centre)        \
    SLOT(5, READ, uint, status)         \
    SLOT(6, UPDATE, float, pressure)    \
    SLOT(7, UPDATE, float, temperature) \
    SLOT(8, UPDATE, float, phase)       \
    SLOT(9, WRITE, float, jp)           \
    SLOT(10, UPDATE, float, affine)     \
    SLOT(11, WRITE, float, kick)        \
    SLOT(12, WRITE, float, puff)        \
    SLOT(13, WRITE, float, launch)      \
    SLOT(14, ATOMIC, lab_tally, tally)
DECLARE_STAGE(lab, vent, lab_params, LAB_VENT)

#define LAB_REPORT(SLOT)               \
    SLOT(0, READ, lab_object, objects) \
    SLOT(1, READ, lab_tally, tally)    \
    SLOT(2, READ, float, position)     \
    SLOT(3, UPDATE, event_slot, events)
DECLARE_STAGE(lab, report, lab_params, LAB_REPORT)

/* The rest run on order. */

#define LAB_STRIKE(SLOT)               \
    SLOT(0, READ, lab_object, objects) \
    SLOT(1, READ, int, owner)          \
    SLOT(2, READ, float, position)     \
    SLOT(3, UPDATE, float, velocity)   \
    SLOT(4, UPDATE, float, temperature)
DECLARE_STAGE(lab, strike, lab_strike_params, LAB_STRIKE)

#define LAB_WARM(SLOT)             \
    SLOT(0, READ, float, air_room) \
    SLOT(1, UPDATE, float, air_temperature)
DECLARE_STAGE(lab, warm, lab_warm_params, LAB_WARM)

#define LAB_ANNOUNCE(SLOT) SLOT(0, WRITE, event_slot, events)
DECLARE_STAGE(lab, announce, lab_announce_params, LAB_ANNOUNCE)

/* `blueprints` is the host's own list of objects, from which this one's row is taken. */
#define LAB_PLACE(SLOT)                   \
    SLOT(0, READ, lab_object, blueprints) \
    SLOT(1, READ, float, staged)          \
    SLOT(2, WRITE, lab_object, objects)   \
    SLOT(3, WRITE, float, position)       \
    SLOT(4, WRITE, float, velocity)       \
    SLOT(5, WRITE, float, affine)         \
    SLOT(6, WRITE, float, deformation)    \
    SLOT(7, WRITE, float, temperature)    \
    SLOT(8, WRITE, float, draw)
DECLARE_STAGE(lab, place, lab_object_params, LAB_PLACE)

#define LAB_WITHDRAW(SLOT)               \
    SLOT(0, WRITE, lab_object, objects)  \
    SLOT(1, WRITE, lab_tally, tally)     \
    SLOT(2, WRITE, float, velocity)      \
    SLOT(3, WRITE, float, kick)          \
    SLOT(4, WRITE, float, damage)        \
    SLOT(5, WRITE, float, phase)         \
    SLOT(6, WRITE, float, jp)            \
    SLOT(7, WRITE, float, pressure)      \
    SLOT(8, WRITE, float, peak_pressure) \
    SLOT(9, WRITE, float, puff)          \
    SLOT(10, WRITE, float, launch)       \
    SLOT(11, WRITE, uint, status)
DECLARE_STAGE(lab, withdraw, lab_object_params, LAB_WITHDRAW)

#endif
