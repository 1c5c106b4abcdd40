/* Bodies, by casting rays at each shape: once from the sun, for shadows, and once from the eye. */
#include "systems/bodies/bodies.h"

#include "render/camera.h"
#include "render/canvas.h"
#include "render/frame.h"

#include <stdlib.h>

enum { SAMPLES = 2 /* a pixel, each way */ };
#define SUN_YAW (-40)
#define SUN_PITCH 55
#define SUN_ZOOM 0.5
#define AMBIENT 0.55f
#define OUTLINE 0.55      /* of black, where two shapes meet in the picture */
#define SHADOW_BIAS 3.0f  /* of the sun's pixels */
#define CLICK_RADIUS 0.2f /* of the picture's width */
#define CLICK_GAP 0.02f   /* of that */
#define CLICK_SPEED 6.0   /* m/s */
#define LEAST_FRAME 8.0f  /* m */

static const colour awake = {255, 120, 70}, asleep = {150, 150, 150}, fixed = {80, 160, 255},
                    sky = {24, 28, 38};

typedef struct {
    float distance;
    vector normal;
    int shape; /* counted from 1; 0 where the ray met nothing */
} sighting;

typedef struct {
    camera view;
    sighting *seen;
} exposure;

static vector vector_of(triple a) {
    return (vector){(float)a.x, (float)a.y, (float)a.z};
}

static triple widened(vector a) {
    return triple_of((vec3){a.x, a.y, a.z});
}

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

static void expose_shape(exposure *shot, const bodies_view *bodies, int index) {
    const bodies_shape *shape = &bodies->shapes[index];
    const bodies_state body = bodies_state_of(bodies, shape->body);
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
                            : meet_hull(shape, &bodies->hulls[shape->hull], from, way, &normal));
            sighting *seen = &shot->seen[y * view->width + x];
            if (distance > 0 && (!seen->shape || distance < seen->distance))
                *seen = (sighting){distance, vector_of(triple_rotated(body.axis, body.w, normal)),
                                   index + 1};
        }
}

/* Frames where the scene's moving bodies start, down to y = 0, so that the view never moves. */
static camera camera_for(const bodies_scene *setup, double yaw, double pitch, double zoom) {
    double low[3] = {HUGE_VAL, 0, HUGE_VAL}, high[3] = {-HUGE_VAL, 0, -HUGE_VAL};
    for (const bodies_entry *entry = setup->entries; entry < setup->entries + setup->entry_count;
         entry++)
        for (int axis = 0; entry->type != BODIES_STATIC && axis < 3; axis++) {
            const double first = entry->position[axis],
                         room = entry->jitter[axis] + (double)entry->compound.reach;
            const double last = first + (entry->copies[axis] - 1) * entry->spacing[axis];
            low[axis] = fmin(low[axis], fmin(first, last) - room);
            high[axis] = fmax(high[axis], fmax(first, last) + room);
        }
    if (low[0] > high[0])
        low[0] = high[0] = low[2] = high[2] = 0;
    const vector corner = vector_of(triple_at(low)),
                 span = vector_plus(vector_of(triple_at(high)), corner, -1);
    const vector size = {fmaxf(span.x, LEAST_FRAME), span.y / 2, fmaxf(span.z, LEAST_FRAME)};
    camera view = camera_framing(size, setup->picture.pixels * SAMPLES, yaw, pitch,
                                 zoom * (double)fminf(fmaxf(size.x, size.z) / span.y, 1));
    view.eye = vector_plus(
        view.eye,
        (vector){corner.x + (span.x - size.x) / 2, corner.y, corner.z + (span.z - size.z) / 2}, 1);
    return view;
}

static bool expose(exposure *shot, const bodies_view *bodies, failure *why) {
    shot->seen =
        allocate((size_t)shot->view.width * (size_t)shot->view.height, sizeof *shot->seen, why);
    for (int i = 0; shot->seen && i < bodies->shape_count; i++) {
        const bodies_shape *shape = &bodies->shapes[i];
        if (shape->body != BODIES_NONE && !shape->sensor &&
            bodies->traits[shape->body].role != BODIES_ABSENT)
            expose_shape(shot, bodies, i);
    }
    return shot->seen != NULL;
}

static float light_on(const exposure *sun, vector point, const sighting *seen) {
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

static colour colour_at(const exposure *eye, const exposure *sun, const bodies_view *bodies, int x,
                        int y) {
    const sighting *seen = &eye->seen[y * eye->view.width + x];
    if (!seen->shape)
        return sky;
    const int body = bodies->shapes[seen->shape - 1].body;
    const colour paint = bodies->traits[body].role == BODIES_STATIC ? fixed
                         : bodies->island[body] == BODIES_AWAKE     ? awake
                                                                    : asleep;
    const ray line = camera_ray(&eye->view, (float)x + 0.5f, (float)y + 0.5f);
    const float fill = AMBIENT * (0.75f - 0.25f * vector_dot(seen->normal, line.way));
    const float light =
        fill + (1 - AMBIENT) * 1.2f * light_on(sun, ray_at(line, seen->distance), seen);
    const bool edge =
        (x && seen[-1].shape != seen->shape) || (y && seen[-eye->view.width].shape != seen->shape);
    return colour_mix(colour_mix(COLOUR_BLACK, paint, (double)light), COLOUR_BLACK,
                      edge ? OUTLINE : 0);
}

bool frame_draw_bodies(const world *source, image *result, failure *why) {
    const bodies_scene *setup = source->scene->setup;
    const bodies_picture *picture = &setup->picture;
    const bodies_view bodies = bodies_view_of(setup, &source->plan);
    exposure eye = {.view = camera_for(setup, picture->yaw, picture->pitch, picture->zoom)},
             sun = {.view = camera_for(setup, picture->yaw + SUN_YAW, SUN_PITCH,
                                       picture->zoom * SUN_ZOOM)};
    const bool good = expose(&eye, &bodies, why) && expose(&sun, &bodies, why) &&
                      canvas_create(result, picture->pixels, picture->pixels, why);
    for (int y = 0; good && y < picture->pixels; y++)
        for (int x = 0; x < picture->pixels; x++) {
            colour mean = COLOUR_BLACK;
            for (int i = 0; i < SAMPLES * SAMPLES; i++)
                mean = colour_mix(mean,
                                  colour_at(&eye, &sun, &bodies, x * SAMPLES + i % SAMPLES,
                                            y * SAMPLES + i / SAMPLES),
                                  1.0 / (i + 1));
            canvas_blend(result, x, y, mean, 1);
        }
    free(eye.seen);
    free(sun.seen);
    return good;
}

/* The mass behind each square metre of the moving shape that is nearest to a point. */
static double loading_near(const bodies_view *bodies, vector point) {
    double nearest = HUGE_VAL, loading = 1;
    for (const bodies_shape *shape = bodies->shapes; shape < bodies->shapes + bodies->shape_count;
         shape++) {
        const bodies_traits *traits =
            shape->body == BODIES_NONE ? NULL : &bodies->traits[shape->body];
        if (!traits || traits->role == BODIES_ABSENT || traits->inverse_mass == 0)
            continue;
        const vector offset =
            vector_plus(vector_of(bodies_state_of(bodies, shape->body).position), point, -1);
        if ((double)vector_dot(offset, offset) >= nearest)
            continue;
        nearest = (double)vector_dot(offset, offset);
        loading = 1 / (double)(traits->inverse_mass * 2 * shape->reach * shape->reach);
    }
    return loading;
}

/* A click lands just short of the shape under it, and throws the nearest body at a like speed
 * whatever that weighs. */
bool frame_aim_bodies(const world *source, picture_point at, command *click, failure *why) {
    const bodies_scene *setup = source->scene->setup;
    const bodies_view bodies = bodies_view_of(setup, &source->plan);
    exposure eye = {
        .view = camera_for(setup, setup->picture.yaw, setup->picture.pitch, setup->picture.zoom)};
    if (!expose(&eye, &bodies, why))
        return false;
    const int x = (int)(at.x * eye.view.width), y = (int)(at.y * eye.view.height);
    const sighting seen = eye.seen[y * eye.view.width + x];
    free(eye.seen);
    if (!seen.shape)
        return FAIL(why, FAILURE_INPUT, "the click met only sky; click on a body or the ground");
    const float radius = CLICK_RADIUS * seen.distance * (float)eye.view.width / eye.view.focal;
    const vector point = ray_at(camera_ray(&eye.view, (float)x + 0.5f, (float)y + 0.5f),
                                seen.distance - CLICK_GAP * radius);
    *click = (command){click->kind,
                       {point.x, point.y, point.z},
                       radius,
                       (float)(CLICK_SPEED * loading_near(&bodies, point)),
                       .system = click->system};
    return true;
}
