/* Shapes in the plane, as scenes write them, with their signed distance. */
#ifndef CORE_SHAPE_H
#define CORE_SHAPE_H

#include "core/keys.h"

typedef enum { SHAPE_BOX, SHAPE_DISC, SHAPE_CAPSULE } shape_kind;

typedef struct {
    shape_kind kind;
    double from[2], to[2]; /* a box's corners, a capsule's ends, or twice a disc's centre */
    double radius;
    place at;
} shape;

typedef struct {
    double min[2], max[2];
} bounds;

/* The three keys that a map may hold a shape under. Put SHAPE_KEYS(owner, member) in its table. */
typedef struct {
    const node *box, *disc, *capsule;
} shape_nodes;

extern const key shape_tables[][4]; /* by kind */

#define SHAPE_KEY(owner, member, word, kind)                             \
    {                                                                    \
        .name = #word, .type = KEY_NODE,                                 \
        .offset = offsetof(owner, member) + offsetof(shape_nodes, word), \
        .keys = shape_tables[kind]                                       \
    }
#define SHAPE_KEYS(owner, member)                                                         \
    SHAPE_KEY(owner, member, box, SHAPE_BOX), SHAPE_KEY(owner, member, disc, SHAPE_DISC), \
        SHAPE_KEY(owner, member, capsule, SHAPE_CAPSULE)

/* Reads the one shape of the map at `owner`. */
bool shape_read(shape_nodes given, place owner, shape *result, failure *why);

double shape_distance(const shape *outline, double x, double y); /* negative inside */
bounds shape_bounds(const shape *outline);
double shape_thickness(const shape *outline);

#endif
