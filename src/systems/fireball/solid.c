#include "systems/fireball/solid.h"

#include "systems/common/reading.h"

#include <math.h>

typedef struct {
    const node *shapes[SOLID_KINDS];
    bool cut;
} obstacle_keys;

typedef struct {
    const node *from, *to;
    double radius;
} outline_keys;

#define SHAPE(word, kind)                                                                  \
    {                                                                                      \
        .name = (word), .type = KEY_NODE, .offset = offsetof(obstacle_keys, shapes[kind]), \
        .keys = outline_tables[kind]                                                       \
    }
#define POINT(word, member)                                                         \
    {                                                                               \
        .name = (word), .type = KEY_NODE, .offset = offsetof(outline_keys, member), \
        .required = true, SOLID_POINT                                               \
    }
#define RADIUS \
    { KEY(outline_keys, radius, KEY_NUMBER), 1e-6, FIREBALL_FAR, .required = true, .unit = "m" }

static const key outline_tables[SOLID_KINDS][4] = {
    [SOLID_BOX] = {POINT("min", from), POINT("max", to)},
    [SOLID_SPHERE] = {POINT("center", from), RADIUS},
    [SOLID_CYLINDER] = {POINT("from", from), POINT("to", to), RADIUS},
};

const key solid_table[] = {
    SHAPE("box", SOLID_BOX),
    SHAPE("sphere", SOLID_SPHERE),
    SHAPE("cylinder", SOLID_CYLINDER),
    {KEY(obstacle_keys, cut, KEY_FLAG)},
    {0},
};

bool solid_read_point(const node *value, int axes, double point[3], failure *why) {
    if (value->type != NODE_LIST || value->count != (size_t)axes)
        return REFUSE(value->at, why, "%s must be a list of %d numbers, as cells is%s", value->key,
                      axes, value->count > (size_t)axes ? KEYS_POINT_ADVICE : "");
    const key row = {value->key,   KEY_NUMBER,     0,          -FIREBALL_FAR,
                     FIREBALL_FAR, .length = axes, .unit = "m"};
    point[2] = 0;
    return keys_read_value(value, &row, point, why);
}

static double separation(const double from[3], const double to[3]) {
    const double x = to[0] - from[0], y = to[1] - from[1], z = to[2] - from[2];
    return sqrt(x * x + y * y + z * z);
}

static double thickness(const solid *shape, int axes) {
    if (shape->kind != SOLID_BOX)
        return fmin(2 * shape->radius, shape->kind == SOLID_SPHERE
                                           ? FIREBALL_FAR
                                           : separation(shape->from, shape->to));
    double least = FIREBALL_FAR;
    for (int axis = 0; axis < axes; axis++)
        least = fmin(least, shape->to[axis] - shape->from[axis]);
    return least;
}

bool solid_read(const node *item, int axes, double cell, solid *result, failure *why) {
    obstacle_keys given = {0};
    if (!keys_read(item, solid_table, &given, why))
        return false;
    *result = (solid){.cut = given.cut};
    int shapes = 0;
    for (solid_kind kind = SOLID_BOX; kind < SOLID_KINDS; kind++)
        if (given.shapes[kind]) {
            result->kind = kind;
            shapes++;
        }
    if (shapes != 1)
        return REFUSE(item->at, why, "%d shapes; give one of box, sphere or cylinder", shapes);
    outline_keys outline = {0};
    if (!keys_read(given.shapes[result->kind], outline_tables[result->kind], &outline, why) ||
        !solid_read_point(outline.from, axes, result->from, why) ||
        !solid_read_point(outline.to ? outline.to : outline.from, axes, result->to, why))
        return false;
    result->radius = outline.radius;
    if (result->kind == SOLID_BOX && thickness(result, axes) <= 0)
        return REFUSE(item->at, why, "the box is empty; max must exceed min on each axis");
    return check_thickness("obstacle", thickness(result, axes), cell, item->at, why);
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

static double cylinder_distance(const solid *shape, const double point[3]) {
    const double length = separation(shape->from, shape->to), away = separation(shape->from, point);
    double along = 0;
    for (int axis = 0; axis < 3; axis++)
        along += (point[axis] - shape->from[axis]) * (shape->to[axis] - shape->from[axis]) / length;
    return larger(sqrt(larger(away * away - along * along, 0)) - shape->radius,
                  larger(-along, along - length));
}

static double solid_distance(const solid *shape, int axes, const double point[3]) {
    if (shape->kind == SOLID_SPHERE)
        return separation(shape->from, point) - shape->radius;
    if (shape->kind == SOLID_CYLINDER)
        return cylinder_distance(shape, point);
    double distance = -FIREBALL_FAR;
    for (int axis = 0; axis < axes; axis++)
        distance = larger(distance,
                          larger(shape->from[axis] - point[axis], point[axis] - shape->to[axis]));
    return distance;
}

double solids_distance(const solid *solids, size_t count, int axes, const double point[3]) {
    double distance = FIREBALL_FAR;
    for (size_t i = 0; i < count; i++) {
        const double own = solid_distance(&solids[i], axes, point);
        distance = solids[i].cut ? larger(distance, -own) : -larger(-distance, -own);
    }
    return distance;
}
