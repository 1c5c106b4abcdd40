#include "systems/bodies/solid.h"

#define ROTATION_ALLOWANCE 0.02 /* of a quaternion's length, so that [0, 0.7, 0, 0.7] will do */

/* False for a NaN. */
static bool is_size(float x) {
    return x >= (float)BODIES_SMALLEST && x <= (float)BODIES_LARGEST;
}

static bool is_place(vec3 a) {
    const float most = (float)BODIES_LARGEST;
    return fabsf(a.x) <= most && fabsf(a.y) <= most && fabsf(a.z) <= most;
}

static const char *hull_of(const bodies_outline *outline, bodies_shape *shape, bodies_hull *hull) {
    if (!outline->points || outline->point_count < 4 ||
        outline->point_count > BODIES_MAX_GIVEN_POINTS)
        return "a hull has 4 to 256 points, and at most 64 of them are corners";
    triple points[BODIES_MAX_GIVEN_POINTS], centroid;
    for (size_t i = 0; i < outline->point_count; i++) {
        const vec3 point = {outline->points[3 * i], outline->points[3 * i + 1],
                            outline->points[3 * i + 2]};
        if (!is_place(point))
            return "a hull's points must be within 1000 m of the body's origin on each axis";
        points[i] = triple_of(point);
    }
    const char *cause = bodies_wrap(points, (int)outline->point_count, hull, &centroid);
    if (cause)
        return cause;
    shape->middle = triple_stored(centroid);
    shape->stretch = (vec3){1, 1, 1};
    for (int i = 0; i < hull->point_count; i++)
        shape->reach = fmaxf(shape->reach, (float)triple_length(triple_of(HULL_POINT(hull, 0, i))));
    return NULL;
}

const char *bodies_shape_of(const bodies_outline *outline, bodies_shape *shape, bodies_hull *hull) {
    *shape = (bodies_shape){.hull = outline->kind};
    if (outline->kind == BODIES_HULL)
        return hull_of(outline, shape, hull);
    const bool round = outline->kind != BODIES_BOX;
    const vec3 extent = outline->kind == BODIES_SPHERE ? (vec3){0} : outline->extent;
    if (round ? !is_size(outline->radius)
              : !is_size(extent.x) || !is_size(extent.y) || !is_size(extent.z))
        return "a radius or a half extent must be from 0.01 to 1000 m";
    if (!is_place(outline->center) || !is_place(extent))
        return "a shape must be within 1000 m of the body's origin on each axis";
    shape->middle = triple_stored(triple_of(outline->center));
    shape->stretch = triple_stored(triple_of(extent));
    shape->radius = round ? outline->radius : 0;
    shape->reach = (float)triple_length(triple_of(extent)) + shape->radius;
    return NULL;
}

/* Adds a a^T, weighted. */
static void add_square(bodies_moments *total, triple a, double weight) {
    total->diagonal = triple_plus(total->diagonal, triple_product(a, a), weight);
    total->skew = triple_plus(total->skew, (triple){a.y * a.z, a.z * a.x, a.x * a.y}, weight);
}

/* These add the second moments about the shape's centroid, and return its mass. */
static double add_round(bodies_moments *total, const bodies_shape *shape, double density) {
    const triple axis = triple_scaled(triple_of(shape->stretch), 2);
    const double r = (double)shape->radius, length = triple_length(axis);
    const double caps = density * M_PI * r * r * r * 4 / 3, tube = density * M_PI * r * r * length;
    const double across = (tube / 4 + caps / 5) * r * r;
    const double lengthwise =
        tube * length * length / 12 + caps * (r * r / 5 + length * length / 4 + 3 * length * r / 8);
    total->diagonal = triple_plus(total->diagonal, (triple){1, 1, 1}, across);
    if (length > 0)
        add_square(total, axis, (lengthwise - across) / (length * length));
    return caps + tube;
}

static double add_box(bodies_moments *total, const bodies_shape *shape, double density) {
    const triple half = triple_of(shape->stretch);
    const double mass = density * 8 * half.x * half.y * half.z;
    total->diagonal = triple_plus(total->diagonal, triple_product(half, half), mass / 3);
    return mass;
}

static triple corner_at(const bodies_hull *hull, int corner) {
    const int point = HULL_CORNER(hull, 0, corner);
    return triple_of(HULL_POINT(hull, 0, point));
}

/* As tetrahedra that meet at the centroid. */
static double add_hull(bodies_moments *total, const bodies_hull *hull, double density) {
    double mass = 0;
    for (int index = 0; index < hull->face_count; index++) {
        const bodies_face *face = &HULL_FACE(hull, 0, index);
        for (int corner = face->first + 1; corner < face->first + face->count - 1; corner++) {
            const triple a = corner_at(hull, face->first), b = corner_at(hull, corner),
                         c = corner_at(hull, corner + 1);
            const double part = density * triple_dot(a, triple_cross(b, c)) / 6;
            add_square(total, a, part / 20);
            add_square(total, b, part / 20);
            add_square(total, c, part / 20);
            add_square(total, triple_plus(triple_plus(a, b, 1), c, 1), part / 20);
            mass += part;
        }
    }
    return mass;
}

void bodies_add_moments(bodies_moments *total, const bodies_shape *shape, const bodies_hull *hull,
                        double density) {
    const double mass = shape->hull < BODIES_BOX    ? add_round(total, shape, density)
                        : shape->hull == BODIES_BOX ? add_box(total, shape, density)
                                                    : add_hull(total, hull, density);
    total->mass += mass;
    total->first = triple_plus(total->first, triple_of(shape->middle), mass);
    add_square(total, triple_of(shape->middle), mass);
}

void bodies_set_inertia(bodies_traits *traits, const bodies_moments *moments) {
    const triple centre = triple_scaled(moments->first, 1 / moments->mass);
    bodies_moments central = *moments;
    add_square(&central, centre, -moments->mass);
    const triple spread = triple_scaled(central.diagonal, 1 / moments->mass),
                 skew = triple_scaled(central.skew, -1 / moments->mass);
    const triple x = {spread.y + spread.z, skew.z, skew.y},
                 y = {skew.z, spread.z + spread.x, skew.x},
                 z = {skew.y, skew.x, spread.x + spread.y};
    const triple yz = triple_cross(y, z), zx = triple_cross(z, x), xy = triple_cross(x, y);
    const double inverse = 1 / triple_dot(x, yz);
    traits->centre = triple_stored(centre);
    traits->diagonal = triple_stored(triple_scaled((triple){yz.x, zx.y, xy.z}, inverse));
    traits->skew = triple_stored(triple_scaled((triple){zx.z, xy.x, yz.y}, inverse));
}

bool bodies_unit_rotation(const float given[4], float unit[4]) {
    double square = 0;
    for (int i = 0; i < 4; i++)
        square += (double)given[i] * (double)given[i];
    const double length = sqrt(square);
    const bool good = fabs(length - 1) <= ROTATION_ALLOWANCE;
    for (int i = 0; good && i < 4; i++)
        unit[i] = setup_stored((double)given[i] / length);
    return good;
}
