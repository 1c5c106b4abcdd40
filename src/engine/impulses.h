/* The radial impulse by itself, for a game that has its own physics engine. It needs no world and
 * keeps no state, so any thread may call it. Units are SI. */
#ifndef ENGINE_IMPULSES_H
#define ENGINE_IMPULSES_H

#include "core/failure.h"

#include <stdint.h>

enum { IMPULSE_SPHERE, IMPULSE_CAPSULE, IMPULSE_BOX, IMPULSE_HULL };

/* Members that a kind has no use for are not read. */
typedef struct {
    uint32_t kind;
    uint32_t category; /* bits; the blast takes the shape if its mask has one of them */
    float position[3]; /* of the body's origin */
    float rotation[4]; /* a unit quaternion x, y, z, w, from the body to the world */
    /* The rest is in the body's frame. */
    float center[3];      /* of a sphere, a capsule or a box */
    float extent[3];      /* a box's half extents; from a capsule's centre to the centre of a cap */
    float radius;         /* of a sphere or a capsule */
    uint32_t point_count; /* of a hull: 4 to 16 */
    const float *points;  /* x, y and z of each, in any order */
} impulse_shape;

typedef struct {
    float position[3];
    float radius;           /* full strength up to here, measured to a shape's nearest point */
    float falloff;          /* the further distance over which it fades to nothing */
    float impulse_per_area; /* N s/m^2; under 0 it pulls */
    uint32_t mask;
} impulse_blast;

/* In the world's frame, and all 0 for a shape that the blast leaves out. */
typedef struct {
    float impulse[3];
    float point[3];   /* where it acts */
    uint32_t reached; /* 1 if the body should wake, which it may with no impulse */
} impulse_result;

/* Fills a result for each shape, with the arithmetic of a world's blast. On failure it has written
 * none. Neighbours in the array that point to the same `points` share the work on that hull. */
bool radial_impulses(const impulse_blast *blast, const impulse_shape *shapes, size_t count,
                     impulse_result *results, failure *why);

#endif
