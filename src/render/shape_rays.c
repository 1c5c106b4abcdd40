#include "render/shape_rays.h"

#define SHADOW_BIAS 3.0f /* of the sun's pixels */

/* These take a ray in the body's frame, from the shape's centroid, and give a distance along it.
 * That is under 0 for a miss. */
static double meet_ball(triple from, triple way, double radius) {
    const double square = triple_dot(way, way),
                 middle = -triple_dot(from, way) / fmax(square, 1e-12);
    const triple nearest = triple_plus(from, way, middle);
    const double depth = radius * radius - triple_dot(nearest, nearest);
    return depth < 0 || square < 1e-12 ? -1 : middle - sqrt(depth / square);
}

/* Where the ray meets the endless tube tells which cap it may meet instead. */
static double meet_round(const bodies_shape *shape, triple from, triple way, triple *normal) {
    const triple half = triple_of(shape->stretch);
    const double inverse = 1 / fmax(triple_dot(half, half), 1e-12), radius = (double)shape->radius;
    const double start = triple_dot(from, half) * inverse, climb = triple_dot(way, half) * inverse;
    const double tube =
        meet_ball(triple_plus(from, half, -start), triple_plus(way, half, -climb), radius);
    const triple from_spine = triple_plus(from, half, -fmin(fmax(start + climb * tube, -1), 1));
    const double distance = meet_ball(from_spine, way, radius);
    *normal = triple_scaled(triple_plus(from_spine, way, distance), 1 / radius);
    return distance;
}

static double meet_hull(const bodies_shape *shape, const bodies_hull *hull, triple from, triple way,
                        triple *normal) {
    double entry = -1, leaving = HUGE_VAL;
    for (int index = 0; index < hull->face_count; index++) {
        const bodies_face *face = &HULL_FACE(hull, 0, index);
        const int point = HULL_CORNER(hull, 0, face->first);
        const triple corner =
            triple_product(triple_of(HULL_POINT(hull, 0, point)), triple_of(shape->stretch));
        const double height = triple_dot(triple_of(face->normal), triple_plus(from, corner, -1));
        const double climb = triple_dot(triple_of(face->normal), way);
        if (climb >= 0) {
            leaving = fmin(leaving, -height / fmax(climb, 1e-12));
        } else if (-height / climb > entry) {
            entry = -height / climb;
            *normal = triple_of(face->normal);
        }
    }
    return entry < leaving ? entry : -1;
}

static int clamped_pixel(float at, int size) {
    return (int)held_between(at, 0, (float)size);
}

void expose_shape(exposure *shot, const bodies_shape *shape, const bodies_hull *hulls,
                  bodies_state body, int number) {
    const camera *view = &shot->view;
    const triple centre =
        triple_plus(body.position, triple_rotated(body.axis, body.w, triple_of(shape->middle)), 1);
    const vector spot = camera_project(view, vector_of(centre));
    const bool ahead = spot.z > 2 * shape->reach;
    /* Perspective stretches a ball that is off the axis. */
    const float aside = hypotf(spot.x - (float)view->width / 2, spot.y - (float)view->height / 2);
    const float span = (view->focal + aside) * shape->reach / (spot.z - shape->reach) + 1;
    const int left = ahead ? clamped_pixel(spot.x - span, view->width) : 0,
              right = ahead ? clamped_pixel(spot.x + span, view->width) : view->width,
              bottom = ahead ? clamped_pixel(spot.y - span, view->height) : 0,
              top = ahead ? clamped_pixel(spot.y + span, view->height) : view->height;
    const triple from =
        triple_rotated(body.axis, -body.w, triple_plus(widened(view->eye), centre, -1));
    for (int y = bottom; spot.z > -shape->reach && y < top; y++)
        for (int x = left; x < right; x++) {
            const triple way =
                triple_rotated(body.axis, -body.w,
                               widened(camera_ray(view, (float)x + 0.5f, (float)y + 0.5f).way));
            triple normal = {0};
            const float distance =
                (float)(shape->hull < BODIES_BOX
                            ? meet_round(shape, from, way, &normal)
                            : meet_hull(shape, &hulls[shape->hull], from, way, &normal));
            sighting *seen = &shot->seen[y * view->width + x];
            if (distance > 0 && (!seen->shape || distance < seen->distance))
                *seen = (sighting){distance, vector_of(triple_rotated(body.axis, body.w, normal)),
                                   number};
        }
}

bool expose_bodies(exposure *shot, const bodies_view *bodies, failure *why) {
    shot->seen =
        allocate((size_t)shot->view.width * (size_t)shot->view.height, sizeof *shot->seen, why);
    for (int i = 0; shot->seen && i < bodies->shape_count; i++) {
        const bodies_shape *shape = &bodies->shapes[i];
        if (shape->body != BODIES_NONE && !shape->sensor &&
            bodies->traits[shape->body].role != BODIES_ABSENT)
            expose_shape(shot, shape, bodies->hulls, bodies_state_of(bodies, shape->body), i + 1);
    }
    return shot->seen != NULL;
}

float exposure_light_on(const exposure *sun, vector point, const sighting *seen) {
    const vector spot = camera_project(&sun->view, point),
                 way = vector_plus(point, sun->view.eye, -1);
    const float facing = fmaxf(-vector_dot(seen->normal, sun->view.forward), 0);
    if (spot.z <= 0 || spot.x < 0 || spot.y < 0 || spot.x >= (float)sun->view.width ||
        spot.y >= (float)sun->view.height)
        return facing;
    const sighting *first = &sun->seen[(int)spot.y * sun->view.width + (int)spot.x];
    const float beyond = sqrtf(vector_dot(way, way)) - first->distance;
    const bool shaded = first->shape && first->shape != seen->shape &&
                        beyond > SHADOW_BIAS * spot.z / sun->view.focal;
    return shaded ? 0 : facing;
}
