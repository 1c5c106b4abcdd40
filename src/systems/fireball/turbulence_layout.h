/* Turbulence that the flow carries. C and GLSL both include this file.
 *
 * Noise is looked up where each parcel of air was when a set of texture coordinates was last reset
 * (Neyret, "Advected Textures", 2003). There are two sets, half a life apart, and each fades in and
 * out over its life, so that neither is seen when the flow has shredded it. */
#ifndef SYSTEMS_FIREBALL_TURBULENCE_LAYOUT_H
#define SYSTEMS_FIREBALL_TURBULENCE_LAYOUT_H

#include "systems/air/layout.h"

#define FIREBALL_SETS 2u
#define FIREBALL_FARTHEST_DISPLACEMENT 4096.0f /* cells: keeps the lattice's numbers small */

/* A lattice point's hash is that of its numbers times these, and gives 10 bits to each axis. */
#define FIREBALL_LATTICE_X 0x9e3779b1u
#define FIREBALL_LATTICE_Y 0x85ebca77u
#define FIREBALL_LATTICE_Z 0xc2b2ae3du
#define FIREBALL_NOISE_BITS 10
#define FIREBALL_NOISE_MASK 1023u
#define FIREBALL_NOISE_UNIT 0.001953125f /* makes a point's potential span 2 */

/* In a substep: how long ago a set was reset, and a number that no other life of either set has. */
#define FIREBALL_SET_AGE(substep, set, half_life) \
    (((substep) + (set) * (half_life)) % (2u * (half_life)))
#define FIREBALL_SET_LIFE(substep, set, half_life) \
    (((substep) + (set) * (half_life)) / (2u * (half_life)) * 2u + (set))

STRUCT(fireball_turbulence_params) {
    air_grid grid;
    float cells_per_speed;
    uint seed;
    uint half_life; /* substeps */
    float inverse_half_life;
    float lattice;      /* points of the noise in a cell */
    float strength;     /* m/s a substep */
    float inverse_heat; /* 1 over the temperature that is stirred in full */
};

/* "fireball.displacement" has for each set a plane for each axis: the cells that the air has come.
 */
#define FIREBALL_DISPLACE(SLOT)        \
    SLOT(0, READ, float, air_room)     \
    SLOT(1, READ, float, air_weights)  \
    SLOT(2, READ, float, air_velocity) \
    SLOT(3, READ, float, displacement) \
    SLOT(4, WRITE, float, displaced)
DECLARE_STAGE(fireball, displace, fireball_turbulence_params, FIREBALL_DISPLACE)

#define FIREBALL_STIR(SLOT)               \
    SLOT(0, READ, float, air_temperature) \
    SLOT(1, READ, float, displaced)       \
    SLOT(2, WRITE, float, displacement)   \
    SLOT(3, WRITE, float, gain)
DECLARE_STAGE(fireball, stir, fireball_turbulence_params, FIREBALL_STIR)

#endif
