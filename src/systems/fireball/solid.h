/* Obstacles: boxes, spheres and cylinders, each added to those before it or cut from them. */
#ifndef SYSTEMS_FIREBALL_SOLID_H
#define SYSTEMS_FIREBALL_SOLID_H

#include "core/keys.h"

#define FIREBALL_FAR 1e6        /* m */
enum { SOLID_MAX_COUNT = 256 }; /* in a scene */

typedef enum { SOLID_BOX, SOLID_SPHERE, SOLID_CYLINDER, SOLID_KINDS } solid_kind;

/* In 2D every z is 0, which makes a sphere a disc and a cylinder a bar. */
typedef struct {
    solid_kind kind;
    bool cut;
    double from[3], to[3]; /* a box's corners, a cylinder's ends, or a sphere's centre */
    double radius;
} solid;

/* Reads a point of `axes` coordinates from a map's value. */
bool solid_read_point(const node *value, int axes, double point[3], failure *why);

/* It must be a `cell` thick, or the grid could miss it. */
bool solid_read(const node *item, int axes, double cell, solid *result, failure *why);

/* A signed distance that is negative inside, and never too large. */
double solids_distance(const solid *solids, size_t count, int axes, const double point[3]);

extern const key solid_table[];

/* Ends the row of a key that solid_read_point reads. */
#define SOLID_POINT .accepts = "a number for each axis", .unit = "m"

#endif
