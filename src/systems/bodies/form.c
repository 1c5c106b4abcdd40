/* Reads a body's shapes. */
#include "systems/bodies/bodies.h"

#include <stdlib.h>

#define PLACE -BODIES_LARGEST, BODIES_LARGEST, .length = 3, .unit = "m"
#define SIZE BODIES_SMALLEST, BODIES_LARGEST, .required = true, .unit = "m"

typedef struct {
    int kind;
    double density, friction, radius, center[3], center1[3], center2[3], half_extents[3];
    bool sensor;
    const node *category, *points, *box;
} part_keys;

static const char *const kinds[] = {"sphere", "capsule", "box", "hull", NULL};

#define COMMON_KEYS                                                              \
    {KEY(part_keys, kind, KEY_CHOICE), .required = true, .choices = kinds},      \
        {KEY(part_keys, density, KEY_NUMBER), 0, 1e5, {1000}, .unit = "kg/m^3"}, \
        {KEY(part_keys, friction, KEY_NUMBER), 0, 10, .fallback = {0.6}},        \
        {KEY(part_keys, category, KEY_NODE), BODIES_BITS}, {                     \
        KEY(part_keys, sensor, KEY_FLAG)                                         \
    }
#define BOX_KEYS                                                    \
    {KEY(part_keys, center, KEY_NUMBER), PLACE}, {                  \
        KEY(part_keys, half_extents, KEY_NUMBER), SIZE, .length = 3 \
    }

static const key point_row = {"a point", KEY_NUMBER, 0, PLACE};
static const key inner_box[] = {BOX_KEYS, {0}};
static const key tables[][9] = {
    {COMMON_KEYS,
     {KEY(part_keys, center, KEY_NUMBER), PLACE},
     {KEY(part_keys, radius, KEY_NUMBER), SIZE}},
    {COMMON_KEYS,
     {KEY(part_keys, center1, KEY_NUMBER), PLACE, .required = true},
     {KEY(part_keys, center2, KEY_NUMBER), PLACE, .required = true},
     {KEY(part_keys, radius, KEY_NUMBER), SIZE}},
    {COMMON_KEYS, BOX_KEYS},
    {COMMON_KEYS,
     {KEY(part_keys, points, KEY_LIST), .max = BODIES_MAX_POINTS, .required = true,
      .item = &point_row},
     {KEY(part_keys, box, KEY_NODE), .keys = inner_box}},
};

const key_form bodies_shape_forms[] = {{"[sphere]", .keys = tables[0]},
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

static bool read_keys(const node *item, part_keys *part, failure *why) {
    const node *kind = item->type == NODE_MAP ? node_find(item, "kind") : NULL;
    /* This read fails, and says whether the kind is missing or misspelt. */
    static const key of_any_kind[] = {
        COMMON_KEYS,         BOX_KEYS,           {.name = "radius"}, {.name = "center1"},
        {.name = "center2"}, {.name = "points"}, {.name = "box"},    {0}};
    if (!kind)
        return keys_read(item, of_any_kind, part, why);
    if (!keys_read_value(kind, &tables[0][0], &part->kind, why) ||
        !keys_read(item, tables[part->kind], part, why))
        return false;
    if (part->box)
        part->kind = BODIES_BOX;
    return !part->box || keys_read(part->box, inner_box, part, why);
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

/* Adds its moments to the first of `moments`, and to the second as if its density were 1. */
static bool read_part(const node *item, bodies_form *form, bodies_moments moments[2],
                      failure *why) {
    part_keys part = {0};
    float points[3 * BODIES_MAX_POINTS];
    if (!read_keys(item, &part, why) || !read_points(part.points, points, why))
        return false;
    bodies_outline outline = {part.kind,
                              triple_stored(triple_at(part.center)),
                              triple_stored(triple_at(part.half_extents)),
                              (float)part.radius,
                              points,
                              (uint32_t)list_length(part.points)};
    if (part.kind == BODIES_CAPSULE) {
        const triple half =
            triple_scaled(triple_plus(triple_at(part.center2), triple_at(part.center1), -1), 0.5);
        outline.center = triple_stored(triple_plus(triple_at(part.center1), half, 1));
        outline.extent = triple_stored(half);
    }
    bodies_shape *shape = &form->shapes[form->shape_count++];
    bodies_hull hull;
    const char *cause = bodies_shape_of(&outline, shape, &hull);
    if (cause)
        return REFUSE(item->at, why, "%s", cause);
    bodies_add_moments(&moments[0], shape, &hull, part.density);
    bodies_add_moments(&moments[1], shape, &hull, 1);
    if (part.kind == BODIES_HULL) {
        bodies_hull *hulls = grow(form->hulls, (size_t)form->hull_count, sizeof hull, why);
        if (!hulls)
            return false;
        form->hulls = hulls;
        shape->hull += form->hull_count;
        hulls[form->hull_count++] = hull;
    }
    shape->sensor = part.sensor;
    shape->grip = setup_stored(sqrt(part.friction));
    shape->category = 1;
    form->reach = fmaxf(form->reach, (float)triple_length(triple_of(shape->middle)) + shape->reach);
    return bodies_read_bits(part.category, &shape->category, why);
}

bool bodies_read_form(const node *shapes, bodies_form *form, failure *why) {
    bodies_moments moments[2] = {0};
    form->shapes = allocate(list_length(shapes), sizeof *form->shapes, why);
    for (size_t i = 0; form->shapes && i < list_length(shapes); i++)
        if (!read_part(shapes->children[i], form, moments, why))
            return false;
    form->mass = (float)moments[0].mass;
    /* A body without mass may be given one later. */
    if (form->shape_count)
        bodies_set_inertia(&form->traits, &moments[form->mass > 0 ? 0 : 1]);
    return form->shapes != NULL;
}

void bodies_release_form(bodies_form *form) {
    free(form->shapes);
    free(form->hulls);
}
