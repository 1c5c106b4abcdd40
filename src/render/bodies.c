/* Bodies, by casting rays at each shape: once from the sun, for shadows, and once from the eye. */
#include "render/canvas.h"
#include "render/frame.h"
#include "render/shape_rays.h"

#include <stdlib.h>

enum { SAMPLES = 2 /* a pixel, each way */ };
#define SUN_YAW (-40)
#define SUN_PITCH 55
#define SUN_ZOOM 0.5
#define AMBIENT 0.55f
#define OUTLINE 0.55      /* of black, where two shapes meet in the picture */
#define CLICK_RADIUS 0.2f /* of the picture's width */
#define CLICK_GAP 0.02f   /* of that */
#define CLICK_SPEED 6.0   /* m/s */
#define LEAST_FRAME 8.0f  /* m */

static const colour awake = {255, 120, 70}, asleep = {150, 150, 150}, fixed = {80, 160, 255},
                    sky = {24, 28, 38};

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
        fill + (1 - AMBIENT) * 1.2f * exposure_light_on(sun, ray_at(line, seen->distance), seen);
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
    const bool good = expose_bodies(&eye, &bodies, why) && expose_bodies(&sun, &bodies, why) &&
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
    if (!expose_bodies(&eye, &bodies, why))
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
