/* The fireball's layouts and stages. C and GLSL both include this file.
 *
 * A position is in cells, and cell (x, y, z) of the air's grid reaches from there to one more on
 * each axis. A particle that has left by an open face stays in the ghost cell beyond it. Masses are
 * in a unit that makes all the fuel 2^30 or less, so that no sum can overflow.
 *
 * Each ball has a berth: a fixed range of particles, and an event slot. A particle that no ball
 * uses has no mass and no fineness, and lies outside. */
#ifndef SYSTEMS_FIREBALL_LAYOUT_H
#define SYSTEMS_FIREBALL_LAYOUT_H

#include "systems/air/layout.h"

#define FIREBALL_SKIN 0.015625f /* cells between a wall and a particle that it has stopped */
#define FIREBALL_REACH 0.99f    /* share of a cell's room that a particle may cross */

/* The most that the air gets back from one substep's change in a particle, and their inverses. */
#define FIREBALL_PUSH_RANGE 60.0f /* m/s */
#define FIREBALL_PUSH_UNIT 0.016666667f
#define FIREBALL_HEAT_RANGE 5000.0f /* K */
#define FIREBALL_HEAT_UNIT 0.0002f

#define FIREBALL_NEVER 0xffffffffu /* the fuse of a particle that only heat can light */

/* Planes of "fireball.traits". */
#define FIREBALL_MASS 0
#define FIREBALL_FINENESS 1 /* surface over mass, about 1: scales drag, heating and burning */

#define FIREBALL_COARSEST 0.5f /* fineness, from this to one more */
#define FIREBALL_LUMPY 0.75f   /* share of the fineness that a patch of fuel has in common */

/* A new particle's offset from its ball's centre is drawn in integers, so that no rounding decides
 * whether it is in the ball. */
#define FIREBALL_OFFSET_BITS 15
#define FIREBALL_RIM 16384    /* the offset of one radius */
#define FIREBALL_PATCH_BITS 2 /* a ball is cut into 4 patches along each axis */
#define FIREBALL_TRIES 64     /* to find air in the ball, before the centre will do */
#define FIREBALL_PATCH_USE (3 * FIREBALL_TRIES)
#define FIREBALL_FINENESS_USE (FIREBALL_PATCH_USE + 1)

#define FIREBALL_BLAST_EVENT 0
#define FIREBALL_CLAMPED_EVENT 1

/* Planes of "fireball.deposit": sums over the particles in a cell. */
#define FIREBALL_LOAD 0  /* mass */
#define FIREBALL_BURNT 1 /* mass burnt */
#define FIREBALL_HEAT 2  /* mass times the rise in temperature */
#define FIREBALL_PUSH 3  /* mass times the velocity lost; a plane for each axis */

/* Rates are per substep, and temperatures are kelvin over the outside air. */
STRUCT(fireball_params) {
    air_grid grid;
    int stride; /* between the planes of a particle lane */
    float cells_per_speed;
    float drag;    /* per m/s of slip */
    float heating; /* in units of the gap left */
    float ignition;
    float burn;           /* share of a particle's first mass */
    float air_mass;       /* of one cell */
    float kilograms;      /* in a unit of mass */
    float swell;          /* cells of gas from a unit of mass */
    float speed_per_cell; /* m/s of outflow that add a cell of gas */
    float flame;
    float inverse_flame;
    float soot;    /* 1/m, of fresh gas */
    float cooling; /* at the flame's temperature, in units of what is left */
};

/* A row of "fireball.berths", which only the host writes. */
STRUCT(fireball_slot) {
    int first;       /* particle */
    int number;      /* of its ball, or of the next one to come */
    float kilograms; /* of its ball; 0 if it has none */
};

STRUCT(fireball_spawn_params) {
    air_grid grid;
    int stride;
    int berth;
    int first;
    int particles; /* the rest of the berth is emptied */
    uint seed;
    float x; /* the centre, which is in air */
    float y;
    float z;
    float spread; /* cells in a unit of offset */
    float mass;   /* of one particle */
    int core;     /* the squared offset up to which a particle has the fuse */
    uint fuse;    /* the substep in which it is lit */
};

STRUCT(fireball_heat_params) {
    air_grid grid;
    int stride;
    float x;
    float y;
    float z;
    float reach;       /* the squared radius */
    float temperature; /* the least that it leaves */
    float kick;        /* m/s outward */
};

STRUCT(fireball_announce_params) {
    air_grid grid;
    int stride;
    float cell; /* m */
};

#define FIREBALL_SPAWN(SLOT)           \
    SLOT(0, READ, float, air_room)     \
    SLOT(1, WRITE, float, position)    \
    SLOT(2, WRITE, float, velocity)    \
    SLOT(3, WRITE, float, temperature) \
    SLOT(4, WRITE, float, fuel)        \
    SLOT(5, WRITE, float, traits)      \
    SLOT(6, WRITE, uint, fuse)         \
    SLOT(7, WRITE, uint, caught)
DECLARE_STAGE(fireball, spawn, fireball_spawn_params, FIREBALL_SPAWN)

#define FIREBALL_KINDLE(SLOT)        \
    SLOT(0, READ, float, position)   \
    SLOT(1, UPDATE, float, velocity) \
    SLOT(2, UPDATE, float, temperature)
DECLARE_STAGE(fireball, kindle, fireball_heat_params, FIREBALL_KINDLE)

#define FIREBALL_WARM(SLOT)           \
    SLOT(0, READ, float, air_weights) \
    SLOT(1, UPDATE, float, air_temperature)
DECLARE_STAGE(fireball, warm, fireball_heat_params, FIREBALL_WARM)

/* `caught` has for each berth the FAULT_MARK of the substep in which its ball first burnt. */
#define FIREBALL_EXCHANGE(SLOT)           \
    SLOT(0, READ, float, position)        \
    SLOT(1, READ, float, traits)          \
    SLOT(2, READ, uint, fuse)             \
    SLOT(3, READ, float, air_velocity)    \
    SLOT(4, READ, float, air_temperature) \
    SLOT(5, UPDATE, float, velocity)      \
    SLOT(6, UPDATE, float, temperature)   \
    SLOT(7, UPDATE, float, fuel)          \
    SLOT(8, SUM, int, deposit)            \
    SLOT(9, READ, int, berth)             \
    SLOT(10, ATOMIC, uint, caught)
DECLARE_STAGE(fireball, exchange, fireball_params, FIREBALL_EXCHANGE)

#define FIREBALL_ANNOUNCE(SLOT)          \
    SLOT(0, READ, fireball_slot, berths) \
    SLOT(1, READ, uint, caught)          \
    SLOT(2, READ, float, position)       \
    SLOT(3, WRITE, event_slot, events)
DECLARE_STAGE(fireball, announce, fireball_announce_params, FIREBALL_ANNOUNCE)

#define FIREBALL_ABSORB(SLOT)               \
    SLOT(0, READ, int, deposit)             \
    SLOT(1, READ, float, air_weights)       \
    SLOT(2, UPDATE, float, air_velocity)    \
    SLOT(3, UPDATE, float, air_temperature) \
    SLOT(4, UPDATE, float, air_soot)        \
    SLOT(5, UPDATE, float, burnt)           \
    SLOT(6, WRITE, float, air_source)
DECLARE_STAGE(fireball, absorb, fireball_params, FIREBALL_ABSORB)

#define FIREBALL_MOVE(SLOT)          \
    SLOT(0, READ, float, air_room)   \
    SLOT(1, UPDATE, float, position) \
    SLOT(2, UPDATE, float, velocity)
DECLARE_STAGE(fireball, move, fireball_params, FIREBALL_MOVE)

#endif
