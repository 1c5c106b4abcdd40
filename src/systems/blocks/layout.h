/* The blocks' constants, records and stages. C and GLSL both include this file. */
#ifndef SYSTEMS_BLOCKS_LAYOUT_H
#define SYSTEMS_BLOCKS_LAYOUT_H

#include "core/common_stages.h"

#define BLOCKS_BLAST_EVENT 0
#define BLOCKS_CLAMPED_EVENT 1

#define MODEL_RAYS 0u
#define MODEL_PRESSURE 1u
#define MODEL_LATTICE 2u

/* Two 16-bit numbers in a word. A spot is a cell's column and row. */
#define PAIR(low, high) ((low) | (high) << 16)
#define LOW(pair) (0xffffu & (pair))
#define HIGH(pair) ((pair) >> 16)
#define WHOLE 65536u /* the unit of `fall` */

/* A heading is a pair of lengths, each under its sign bit. Their sum is odd, so that no ray meets a
 * corner. */
#define HEADING_UNIT 16384u
#define LEFTWARD 0x8000u
#define UPWARD 0x80000000u
#define ACROSS(heading) (0x7fffu & (heading))
#define DOWN(heading) (0x7fffu & (heading) >> 16)
/* A ray gains the sum of its lengths each substep, and pays this to cross a face. It is just over
 * the greatest sum, so every ray flies 1/sqrt(2) cells a substep. */
#define FACE_TOLL 23172u

#define RAY_SPLITS 64u    /* a ray is cut off under this part of its blast's mean ray */
#define SWEEP_PERIOD 8u   /* substeps from one removal of the dead rays to the next */
#define PRESSURE_PARTS 5u /* a cell passes one part of the difference to each lower neighbour */

/* What a ray's `from` holds beside a spot. */
#define AFTER_BLOW 0x8000u       /* this leg began on a face, not at the blast */
#define AFTER_BOUNCE 0x80000000u /* the ray has been reflected */

/* A ray is dead once it has no energy. */
STRUCT(blocks_ray) {
    uint spot;
    uint from; /* the spot where its present leg began */
    uint heading;
    int error;  /* under 0 if the next face is to the left or right */
    uint clock; /* a pair: what it has toward the toll, and the substeps that it has left */
    uint energy;
    uint least;  /* the energy under which it is cut off */
    uint traits; /* a pair: fall and hardness */
};

/* Why a ray's leg has ended: it struck a cell, or one of these. */
#define RAY_ESCAPED 0xffffffffu
#define RAY_FADED 0xfffffffeu

STRUCT(blocks_ray_hit) {
    uint cell;
    uint absorbed;
};

/* A straight stretch of a ray's path, for pictures: the ray as it was at the end. */
STRUCT(blocks_leg) {
    uint spot;
    uint from;
    uint heading;
    int error;
    uint struck;
};

/* Two words a cell, zero between substeps: what the rays put into it, and 1 + the last of them. */
#define BLOW_SUM(cell) (2 * (cell))
#define BLOW_LAST(cell) (2 * (cell) + 1)

/* One of a blast's rays. */
STRUCT(blocks_ray_direction) {
    uint heading;
    uint share;
};

/* A blast that is to come, or an explosive cell. Only the host writes these. */
STRUCT(blocks_charge) {
    uint spot;
    uint model;
    uint energy;
    uint hardness;
    uint fall;
    uint substeps; /* that it lasts */
    uint first_spoke;
    uint rays;
    uint shares; /* of all its spokes */
    uint least;
    uint until; /* its slot is free from this substep on */
};

#define UNTIL_BROKEN 0xffffffffu /* an explosive cell's `until` */

#define FUSE_IDLE 0u
#define FUSE_LIT 1u   /* it goes off in the next substep */
#define FUSE_ARMED 2u /* it goes off once its cell is destroyed */

STRUCT(blocks_material) {
    uint hardness;
    uint health;
};

/* What the blasts of a grid model that overlap in time share: the greatest of each. */
#define FIELD_HARDNESS 0u
#define FIELD_KEEP 1u /* WHOLE - fall */
#define FIELD_UNTIL 2u
#define FIELD_WORDS 3u
#define FIELD(model, word) (((model)-MODEL_PRESSURE) * FIELD_WORDS + (word))

/* The entries of a substep's tally, and of the ledger, which has a low and a high word of each. */
#define ENTRY_ENERGY 0u
#define ENTRY_DAMAGE 1u
#define ENTRY_AIR 2u
#define ENTRY_ESCAPED 3u
#define ENTRY_CUTOFF 4u
#define ENTRY_ROUNDING 5u
#define ENTRY_LATTICE_ENERGY 6u
#define ENTRY_LATTICE_DAMAGE 7u
#define ENTRY_RAY_STEPS 8u
#define ENTRY_LEGS 9u
#define ENTRY_PUSH 10u   /* four, by side: what came to a block and did not pass through */
#define ENTRY_RECOIL 14u /* four: what it threw back. Their sum could overflow a tally. */
#define ENTRY_COUNT 18u

/* A cell's links. The first four are its sides, and `link ^ 1` is the opposite one. */
#define LINK_RIGHT 0
#define LINK_LEFT 1
#define LINK_DOWN 2
#define LINK_UP 3
#define SIDES 4
#define LINKS 8
#define LINK_XS 1, -1, 0, 0, 1, -1, 1, -1
#define LINK_YS 0, 0, 1, -1, 1, -1, -1, 1

#define WEIGHT_STILL 0.444444444f
#define WEIGHT_STRAIGHT 0.111111111f
#define WEIGHT_DIAGONAL 0.0277777778f
#define ROOT_OF_THREE 1.73205081f
#define MOST_BLOW 1073741824.0f /* 2^30: keeps a conversion to int in range */

STRUCT(blocks_params) {
    int width;
    int height;
    uint capacity; /* of the list of rays */
    uint trace;    /* legs that are kept */
    uint last_due; /* the substep of the last scripted blast */
    uint overflow; /* a clamp */
    float relaxation;
};

STRUCT(blocks_fill_params) {
    int corner; /* a cell */
    int box_width;
    int width;
};

STRUCT(blocks_light_params) {
    uint slot;
};

    /* Orders. */

#define BLOCKS_FILL(SLOT)                  \
    SLOT(0, READ, uint, kind)              \
    SLOT(1, READ, blocks_material, legend) \
    SLOT(2, WRITE, uint, hardness)         \
    SLOT(3, WRITE, uint, health)
DECLARE_STAGE(blocks, fill, blocks_fill_params, BLOCKS_FILL)

#define BLOCKS_LIGHT(SLOT) SLOT(0, WRITE, uint, fuses)
DECLARE_STAGE(blocks, light, blocks_light_params, BLOCKS_LIGHT)

/* The sweep. */

#define BLOCKS_MARK(SLOT)            \
    SLOT(0, READ, list_extent, live) \
    SLOT(1, READ, blocks_ray, rays)  \
    SLOT(2, WRITE, uint, wanted)
DECLARE_STAGE(blocks, mark, blocks_params, BLOCKS_MARK)

#define BLOCKS_GATHER(SLOT)            \
    SLOT(0, READ, list_extent, kept)   \
    SLOT(1, READ, list_origin, chosen) \
    SLOT(2, READ, blocks_ray, rays)    \
    SLOT(3, WRITE, blocks_ray, waiting)
DECLARE_STAGE(blocks, gather, blocks_params, BLOCKS_GATHER)

#define BLOCKS_RESTORE(SLOT)           \
    SLOT(0, READ, list_extent, live)   \
    SLOT(1, READ, list_extent, kept)   \
    SLOT(2, READ, blocks_ray, waiting) \
    SLOT(3, WRITE, blocks_ray, rays)
DECLARE_STAGE(blocks, restore, blocks_params, BLOCKS_RESTORE)

/* Blasts begin. */

#define BLOCKS_FIRE(SLOT)                 \
    SLOT(0, READ, blocks_charge, charges) \
    SLOT(1, READ, uint, health)           \
    SLOT(2, UPDATE, uint, fuses)          \
    SLOT(3, WRITE, uint, spokes_wanted)   \
    SLOT(4, WRITE, event_slot, events)    \
    SLOT(5, ATOMIC, uint, fields)         \
    SLOT(6, ATOMIC, uint, pressure)       \
    SLOT(7, ATOMIC, uint, load)           \
    SLOT(8, SUM, uint, tally)
DECLARE_STAGE(blocks, fire, blocks_params, BLOCKS_FIRE)

#define BLOCKS_MUSTER(SLOT)                     \
    SLOT(0, READ, list_extent, kept)            \
    SLOT(1, UPDATE, list_extent, born)          \
    SLOT(2, READ, uint, fields)                 \
    SLOT(3, UPDATE, list_extent, live)          \
    SLOT(4, WRITE, list_extent, pressure_cells) \
    SLOT(5, WRITE, list_extent, lattice_cells)  \
    SLOT(6, UPDATE, uint, done)                 \
    SLOT(7, ATOMIC, uint, faults)
DECLARE_STAGE(blocks, muster, blocks_params, BLOCKS_MUSTER)

#define BLOCKS_LAUNCH(SLOT)                     \
    SLOT(0, READ, list_extent, born)            \
    SLOT(1, READ, list_origin, chosen)          \
    SLOT(2, READ, list_extent, live)            \
    SLOT(3, READ, blocks_charge, charges)       \
    SLOT(4, READ, blocks_ray_direction, spokes) \
    SLOT(5, WRITE, blocks_ray, rays)            \
    SLOT(6, SUM, uint, tally)
DECLARE_STAGE(blocks, launch, blocks_params, BLOCKS_LAUNCH)

/* Rays. */

#define BLOCKS_FLY(SLOT)                    \
    SLOT(0, READ, list_extent, live)        \
    SLOT(1, READ, uint, health)             \
    SLOT(2, READ, uint, hardness)           \
    SLOT(3, UPDATE, blocks_ray, rays)       \
    SLOT(4, WRITE, uint, wanted)            \
    SLOT(5, WRITE, blocks_ray_hit, strikes) \
    SLOT(6, ATOMIC, uint, blows)            \
    SLOT(7, SUM, uint, tally)
DECLARE_STAGE(blocks, fly, blocks_params, BLOCKS_FLY)

#define BLOCKS_TRACE(SLOT)                 \
    SLOT(0, READ, list_extent, stopped)    \
    SLOT(1, READ, list_origin, stops)      \
    SLOT(2, READ, blocks_ray, rays)        \
    SLOT(3, READ, blocks_ray_hit, strikes) \
    SLOT(4, READ, uint, ledger)            \
    SLOT(5, WRITE, blocks_leg, legs)
DECLARE_STAGE(blocks, trace, blocks_params, BLOCKS_TRACE)

#define BLOCKS_BOUNCE(SLOT)                  \
    SLOT(0, READ, list_extent, stopped)      \
    SLOT(1, READ, list_origin, stops)        \
    SLOT(2, READ, uint, health)              \
    SLOT(3, READ, uint, blows)               \
    SLOT(4, UPDATE, blocks_ray_hit, strikes) \
    SLOT(5, UPDATE, blocks_ray, rays)        \
    SLOT(6, WRITE, blocks_ray, waiting)      \
    SLOT(7, WRITE, uint, wanted)             \
    SLOT(8, SUM, uint, tally)
DECLARE_STAGE(blocks, bounce, blocks_params, BLOCKS_BOUNCE)

#define BLOCKS_HARM(SLOT)                  \
    SLOT(0, READ, list_extent, stopped)    \
    SLOT(1, READ, list_origin, stops)      \
    SLOT(2, READ, blocks_ray_hit, strikes) \
    SLOT(3, UPDATE, uint, blows)           \
    SLOT(4, UPDATE, uint, health)          \
    SLOT(5, SUM, uint, tally)
DECLARE_STAGE(blocks, harm, blocks_params, BLOCKS_HARM)

#define BLOCKS_SPLIT(SLOT)             \
    SLOT(0, READ, list_extent, born)   \
    SLOT(1, READ, list_origin, chosen) \
    SLOT(2, READ, list_extent, live)   \
    SLOT(3, READ, blocks_ray, waiting) \
    SLOT(4, WRITE, blocks_ray, rays)   \
    SLOT(5, ATOMIC, uint, tally)
DECLARE_STAGE(blocks, split, blocks_params, BLOCKS_SPLIT)

/* Pressure. */

#define BLOCKS_PRESS(SLOT)                     \
    SLOT(0, READ, list_extent, pressure_cells) \
    SLOT(1, READ, uint, fields)                \
    SLOT(2, READ, uint, health)                \
    SLOT(3, READ, uint, hardness)              \
    SLOT(4, READ, uint, pressure)              \
    SLOT(5, WRITE, uint, pressed)              \
    SLOT(6, SUM, uint, tally)
DECLARE_STAGE(blocks, press, blocks_params, BLOCKS_PRESS)

#define BLOCKS_CRUSH(SLOT)                     \
    SLOT(0, READ, list_extent, pressure_cells) \
    SLOT(1, READ, uint, fields)                \
    SLOT(2, READ, uint, pressed)               \
    SLOT(3, UPDATE, uint, health)              \
    SLOT(4, WRITE, uint, pressure)             \
    SLOT(5, SUM, uint, tally)
DECLARE_STAGE(blocks, crush, blocks_params, BLOCKS_CRUSH)

/* The lattice. Its nine planes are three lanes, to keep each binding small. */

#define BLOCKS_POPULATIONS(SLOT)              \
    SLOT(0, READ, list_extent, lattice_cells) \
    SLOT(1, READ, uint, fields)               \
    SLOT(2, UPDATE, float, still)             \
    SLOT(3, UPDATE, float, straight)          \
    SLOT(4, UPDATE, float, diagonal)
DECLARE_STAGE(blocks, collide, blocks_params, BLOCKS_POPULATIONS)

#define BLOCKS_STREAM(SLOT)       \
    BLOCKS_POPULATIONS(SLOT)      \
    SLOT(5, READ, uint, health)   \
    SLOT(6, READ, uint, hardness) \
    SLOT(7, ATOMIC, uint, load)   \
    SLOT(8, SUM, uint, tally)
DECLARE_STAGE(blocks, stream, blocks_params, BLOCKS_STREAM)

#define BLOCKS_JOLT(SLOT)         \
    BLOCKS_POPULATIONS(SLOT)      \
    SLOT(5, UPDATE, uint, health) \
    SLOT(6, UPDATE, uint, load)   \
    SLOT(7, SUM, uint, tally)
DECLARE_STAGE(blocks, jolt, blocks_params, BLOCKS_JOLT)

#define BLOCKS_BOOK(SLOT)              \
    SLOT(0, READ, list_extent, born)   \
    SLOT(1, UPDATE, list_extent, live) \
    SLOT(2, UPDATE, uint, tally)       \
    SLOT(3, UPDATE, uint, ledger)      \
    SLOT(4, UPDATE, uint, fields)      \
    SLOT(5, ATOMIC, uint, faults)
DECLARE_STAGE(blocks, book, blocks_params, BLOCKS_BOOK)

#endif
