/* Reads a body's shapes. */
#include "systems/bodies/bodies.h"

#include <stdlib.h>
#include <string.h>

#define PLACE -BODIES_LARGEST, BODIES_LARGEST, .length = 3, .unit = "m"
#define SIZE BODIES_SMALLEST, BODIES_LARGEST, .required = true, .unit = "m"

typedef struct {
    int kind;
    double density, friction, restitution, radius, center[3], center1[3], center2[3],
        half_extents[3];
    bool sensor;
    const node *category, *points, *box;
} shape_keys;

static const char *const kinds[] = {"sphere", "capsule", "box", "hull", NULL};

#define COMMON_KEYS                                                               \
    {KEY(shape_keys, kind, KEY_CHOICE), .required = true, .choices = kinds},      \
        {KEY(shape_keys, density, KEY_NUMBER), 0, 1e5, {1000}, .unit = "kg/m^3"}, \
        {KEY(shape_keys, friction, KEY_NUMBER), 0, 10, .fallback = {0.6}},        \
        {KEY(shape_keys, restitution, KEY_NUMBER), 0, 1, .fallback = {0}},        \
        {KEY(shape_keys, category, KEY_NODE), BODIES_BITS}, {                     \
        KEY(shape_keys, sensor, KEY_FLAG)                                         \
    }
#define BOX_KEYS                                                     \
    {KEY(shape_keys, center, KEY_NUMBER), PLACE}, {                  \
        KEY(shape_keys, half_extents, KEY_NUMBER), SIZE, .length = 3 \
    }

static const key point_row = {"a point", KEY_NUMBER, 0, PLACE};
static const key inner_box[] = {BOX_KEYS, {0}};
static const key tables[][10] = {
    {COMMON_KEYS,
     {KEY(shape_keys, center, KEY_NUMBER), PLACE},
     {KEY(shape_keys, radius, KEY_NUMBER), SIZE}},
    {COMMON_KEYS,
     {KEY(shape_keys, center1, KEY_NUMBER), PLACE, .required = true},
     {KEY(shape_keys, center2, KEY_NUMBER), PLACE, .required = true},
     {KEY(shape_keys, radius, KEY_NUMBER), SIZE}},
    {COMMON_KEYS, BOX_KEYS},
    {COMMON_KEYS,
     {KEY(shape_keys, points, KEY_LIST), .max = BODIES_MAX_GIVEN_POINTS, .required = true,
      .item = &point_row},
     {KEY(shape_keys, box, KEY_NODE), .keys = inner_box}},
};

const key_variant bodies_shape_variants[] = {{"[sphere]", .keys = tables[0]},
                                             {"[capsule]", .keys = tables[1]},
                                             {"[box]", .keys = tables[2]},
                                             {"[hull]", .keys = tables[3]},
                                             {0}};

bool bodies_read_bits(const node *value, uint32_t *bits, failure *why) {
    if (!value)
        return true;
    double number = 0;
    if (!keys_read_value(value, &(key){value->key, KEY_NUMBER, .min = INT32_MIN, .max = UINT32_MAX},
                         &number, why))
        return false;
    *bits = (uint32_t)(int64_t)number;
    return number == floor(number) ||
           REFUSE(value->at, why, "%s is %g; expected a whole number", value->key, number);
}

static bool read_keys(const node *item, shape_keys *member, failure *why) {
    const node *kind = item->type == NODE_MAP ? node_find(item, "kind") : NULL;
    /* This read fails, and says whether the kind is missing or misspelt. */
    static const key of_any_kind[] = {
        COMMON_KEYS,         BOX_KEYS,           {.name = "radius"}, {.name = "center1"},
        {.name = "center2"}, {.name = "points"}, {.name = "box"},    {0}};
    if (!kind)
        return keys_read(item, of_any_kind, member, why);
    if (!keys_read_value(kind, &tables[0][0], &member->kind, why) ||
        !keys_read(item, tables[member->kind], member, why))
        return false;
    if (member->box)
        member->kind = BODIES_BOX;
    return !member->box || keys_read(member->box, inner_box, member, why);
}

static bool read_points(const node *list, float *points, failure *why) {
    for (size_t i = 0; i < list_length(list); i++) {
        double point[3];
        if (!keys_read_value(list->children[i], &point_row, point, why))
            return false;
        for (size_t axis = 0; axis < 3; axis++)
            points[3 * i + axis] = (float)point[axis];
    }
    return true;
}

const char *bodies_add_part(bodies_compound *compound, const bodies_part *part) {
    const bool is_hull = part->outline.kind == BODIES_HULL;
    bodies_shape *shape = &compound->shapes[compound->shape_count];
    bodies_hull *hull = is_hull ? &compound->hulls[compound->hull_count] : NULL;
    const char *cause = bodies_shape_of(&part->outline, shape, hull);
    if (cause)
        return cause;
    compound->shape_count++;
    bodies_add_moments(&compound->moments, shape, hull, part->density);
    bodies_add_moments(&compound->unit_moments, shape, hull, 1);
    if (is_hull) {
        shape->hull += compound->hull_count;
        compound->hull_count += 1 + hull->more_pages;
    }
    shape->sensor = part->sensor;
    shape->grip = setup_stored(sqrt(part->friction));
    shape->restitution = setup_stored(part->restitution);
    shape->category = part->category;
    compound->reach =
        fmaxf(compound->reach, (float)triple_length(triple_of(shape->middle)) + shape->reach);
    compound->mass = (float)compound->moments.mass;
    /* A body without mass may be given one later. */
    bodies_set_inertia(&compound->traits,
                       compound->mass > 0 ? &compound->moments : &compound->unit_moments);
    return NULL;
}

static bool make_room_for_hull(bodies_compound *compound, failure *why) {
    bodies_hull *hulls =
        allocate((size_t)compound->hull_count + BODIES_HULL_PAGES, sizeof *hulls, why);
    if (!hulls)
        return false;
    if (compound->hulls)
        memcpy(hulls, compound->hulls, (size_t)compound->hull_count * sizeof *hulls);
    free(compound->hulls);
    compound->hulls = hulls;
    return true;
}

static bool read_part(const node *item, bodies_compound *compound, failure *why) {
    shape_keys member = {0};
    float points[3 * BODIES_MAX_GIVEN_POINTS];
    if (!read_keys(item, &member, why) || !read_points(member.points, points, why) ||
        (member.kind == BODIES_HULL && !make_room_for_hull(compound, why)))
        return false;
    bodies_part part = {{member.kind, triple_stored(triple_at(member.center)),
                         triple_stored(triple_at(member.half_extents)), (float)member.radius,
                         points, (uint32_t)list_length(member.points)},
                        .density = member.density,
                        .friction = member.friction,
                        .restitution = member.restitution,
                        .category = 1,
                        .sensor = member.sensor};
    if (member.kind == BODIES_CAPSULE) {
        const triple half = triple_scaled(
            triple_plus(triple_at(member.center2), triple_at(member.center1), -1), 0.5);
        part.outline.center = triple_stored(triple_plus(triple_at(member.center1), half, 1));
        part.outline.extent = triple_stored(half);
    }
    if (!bodies_read_bits(member.category, &part.category, why))
        return false;
    const char *cause = bodies_add_part(compound, &part);
    return !cause || REFUSE(item->at, why, "%s", cause);
}

bool bodies_read_compound(const node *shapes, bodies_compound *compound, failure *why) {
    compound->shapes = allocate(list_length(shapes), sizeof *compound->shapes, why);
    for (size_t i = 0; compound->shapes && i < list_length(shapes); i++)
        if (!read_part(shapes->children[i], compound, why))
            return false;
    return compound->shapes != NULL;
}

void bodies_release_compound(bodies_compound *compound) {
    free(compound->shapes);
    free(compound->hulls);
}
