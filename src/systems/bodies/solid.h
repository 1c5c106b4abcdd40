/* Shapes as a user gives them, as the stages hold them, and their masses. */
#ifndef SYSTEMS_BODIES_SOLID_H
#define SYSTEMS_BODIES_SOLID_H

#include "systems/bodies/layout.h"
#include "systems/bodies/triple.h"

#include <stdbool.h>

/* Metres: of a radius, a half extent, or a place in a body. */
#define BODIES_SMALLEST 0.01
#define BODIES_LARGEST 1000.0

#define BODIES_MAX_GIVEN_POINTS 256 /* of a hull, with repeated and inner ones */

typedef struct {
    int kind;
    vec3 center; /* not of a hull */
    vec3 extent; /* a box's half extents, or from a capsule's centre to one end of its axis */
    float radius;
    const float *points; /* three numbers each */
    uint32_t point_count;
} bodies_outline;

/* hull.c. A hull needs room for BODIES_HULL_PAGES pages. Returns what is wrong, or NULL. */
const char *bodies_wrap(const triple *points, int count, bodies_hull *hull, triple *centroid);
void bodies_stock_hulls(bodies_hull hulls[BODIES_HULL]);

/* solid.c. Fills in a shape's geometry, with the outline's kind for its `hull`; and for a hull,
 * `hull` too. Returns what is wrong, or NULL. */
const char *bodies_shape_of(const bodies_outline *outline, bodies_shape *shape, bodies_hull *hull);

/* Integrals over solids, in the body's frame: of the density, and that times x, and x x^T. */
typedef struct {
    double mass;
    triple first, diagonal, skew;
} bodies_moments;

void bodies_add_moments(bodies_moments *total, const bodies_shape *shape, const bodies_hull *hull,
                        double density);

/* The centre of mass, and the inverse inertia for a mass of 1. */
void bodies_set_inertia(bodies_traits *traits, const bodies_moments *moments);

/* A quaternion as a lane holds it. False unless its length is near 1. */
bool bodies_unit_rotation(const float given[4], float unit[4]);

#endif
