/* A fireball's two pictures: a march through its temperature and soot, and its particles. */
#include "core/numeric.h"
#include "render/canvas.h"
#include "render/frame.h"
#include "render/scenery.h"

#include <stdlib.h>

#define FINE_STRIDE 0.06f /* eddies */
#define OPAQUE 0.01f      /* share of light under which a ray ends */
#define FLAT_DEPTH 2.0f   /* eddies: how thick a 2D world is drawn */
#define GAMMA 2.2f
#define FULL 255.0f
#define WHITEOUT 8.0f /* light that exposes the film fully */
enum { TONES = 2048 };

#define PARTICLE_RADIUS 0.7 /* pixels */
#define PARTICLE_OPACITY 0.8
#define HAZE_DEPTH 3.0f /* eddies of flame that show as nearly white behind the particles */

typedef struct {
    vector light;
    float through; /* share of what is behind that still shows */
} gathered;

static void cross(gathered *so_far, smoke_sample met, float length) {
    const float stopped = 1 - expf(-met.extinction * length);
    so_far->light = vector_plus(so_far->light, met.light, so_far->through * stopped);
    so_far->through *= 1 - stopped;
}

/* Front to back. `jitter`, from 0 to 1, turns the bands of even strides into fine grain. */
static gathered march(const smoke *cloud, ray line, float far, float jitter) {
    gathered so_far = {.through = 1};
    float near = 0;
    if (!cloud->grid.slab && far > 0)
        cross(&so_far, smoke_at(cloud, ray_at(line, 1)), FLAT_DEPTH * cloud->eddy);
    if (!cloud->grid.slab || !ray_clip(line, cloud->size, &near, &far))
        return so_far;
    const float stride = fminf(fmaxf(FINE_STRIDE * cloud->eddy, cloud->cell / 4), cloud->cell);
    const float per_metre = 1 / stride;
    const int strides = (int)((far - near) * per_metre + 1 - jitter);
    for (int i = 0; i < strides && so_far.through > OPAQUE; i++) {
        const smoke_sample met = smoke_at(cloud, ray_at(line, near + ((float)i + jitter) * stride));
        if (met.extinction > 0)
            cross(&so_far, met, stride);
        else if (met.clear > 0)
            i += (int)(met.clear * per_metre);
    }
    return so_far;
}

/* Film's response and then the screen's, by the square root of the light, in which it is smooth. */
typedef struct {
    float shown[TONES + 1];
    float exposure;
} tones;

static void fill_tones(tones *target, float exposure) {
    target->exposure = exposure;
    for (int i = 0; i <= TONES; i++)
        target->shown[i] = powf(1 - expf(-WHITEOUT * (float)(i * i) / (TONES * TONES)), 1 / GAMMA);
}

/* Straight alpha cannot add light, so a pixel is at least as opaque as it is bright. */
static void develop(const tones *stock, gathered seen, uint8_t *pixel) {
    const float light[3] = {seen.light.x, seen.light.y, seen.light.z};
    float shown[3], alpha = seen.through > OPAQUE ? 1 - seen.through : 1;
    for (int i = 0; i < 3; i++) {
        const float share = stock->exposure * light[i] * (1 / WHITEOUT);
        shown[i] = stock->shown[share < 1 ? (int)(sqrtf(share) * TONES + 0.5f) : TONES];
        alpha = shown[i] > alpha ? shown[i] : alpha;
    }
    const float scale = alpha > 0 ? FULL / alpha : 0;
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(shown[i] * scale + 0.5f);
    pixel[IMAGE_ALPHA] = (uint8_t)(FULL * alpha + 0.5f);
}

/* What lies behind the particles: the temperature along a ray, in grey. */
static gathered heat_along(const smoke *cloud, ray line, float far) {
    const float flame = (float)(cloud->fire->raw.flame_temperature - FIREBALL_AMBIENT);
    float near = 0, depth = 0;
    if (!cloud->grid.slab && far > 0)
        depth = smoke_read(cloud, line.from)[SMOKE_HEAT] / flame;
    else if (cloud->grid.slab && ray_clip(line, cloud->size, &near, &far))
        for (int i = 0; i < (int)((far - near) / cloud->cell); i++)
            depth += smoke_read(cloud, ray_at(line, near + (float)i * cloud->cell))[SMOKE_HEAT] *
                     cloud->cell / (flame * HAZE_DEPTH * cloud->eddy);
    const float grey = 2 * depth * depth;
    return (gathered){{grey, grey, grey}, 1};
}

/* Also keeps how far each pixel's scenery is. */
static void draw_air(const smoke *cloud, const camera *view, image *result, float *distances) {
    const fireball_picture *picture = &cloud->fire->picture;
    const bool fire = picture->view == FIREBALL_FIRE_VIEW;
    tones stock;
    fill_tones(&stock, (float)picture->exposure);
#pragma omp parallel for schedule(dynamic)
    for (int row = 0; row < view->height; row++)
        for (int x = 0; x < view->width; x++) {
            const int pixel = row * view->width + x;
            const ray line = camera_ray(view, (float)x + 0.5f, (float)(view->height - row) - 0.5f);
            const scenery behind = scenery_along(cloud, line);
            gathered seen = fire ? march(cloud, line, behind.distance,
                                         (float)setup_random(0, (uint32_t)pixel, 0))
                                 : heat_along(cloud, line, behind.distance);
            seen.light = vector_plus(seen.light, behind.light, seen.through);
            seen.through = behind.opaque || !fire ? 0 : seen.through;
            develop(&stock, seen, image_pixel(result, x, row));
            distances[pixel] = behind.distance * vector_dot(line.way, view->forward);
        }
}

typedef struct {
    vector at; /* as camera_project gives it */
    int particle;
} spot;

static int farthest_first(const void *one, const void *other) {
    const spot *a = one, *b = other;
    return a->at.z != b->at.z ? (a->at.z < b->at.z ? 1 : -1) : a->particle - b->particle;
}

static colour colour_of_particle(const fireball_scene *fire, fireball_particle particle) {
    static const colour blue = {50, 110, 255}, dull = {130, 0, 0}, bright = {255, 40, 20},
                        grey = {120, 120, 120};
    if (particle.state == FIREBALL_BURNING)
        return colour_mix(dull, bright, particle.temperature / fire->raw.flame_temperature);
    return particle.state == FIREBALL_SPENT ? grey : blue;
}

static bool draw_particles(const fireball_cloud *cloud, const camera *view, image *result,
                           const float *distances, failure *why) {
    spot *spots = allocate((size_t)cloud->fire->particles, sizeof *spots, why);
    if (!spots)
        return false;
    size_t count = 0;
    for (int i = 0; i < cloud->fire->particles; i++) {
        const fireball_particle particle = fireball_particle_of(cloud, i);
        const vector at =
            camera_project(view, (vector){(float)particle.position[0], (float)particle.position[1],
                                          (float)particle.position[2]});
        if (!particle.escaped && at.x >= 0 && at.x < (float)view->width && at.y >= 0 &&
            at.y < (float)view->height &&
            at.z < distances[(view->height - 1 - (int)at.y) * view->width + (int)at.x])
            spots[count++] = (spot){at, i};
    }
    qsort(spots, count, sizeof *spots, farthest_first);
    for (size_t i = 0; i < count; i++)
        canvas_disc(result, (double)spots[i].at.x, (double)spots[i].at.y, PARTICLE_RADIUS,
                    colour_of_particle(cloud->fire, fireball_particle_of(cloud, spots[i].particle)),
                    PARTICLE_OPACITY);
    free(spots);
    return true;
}

bool frame_draw_fireball(const world *source, image *result, failure *why) {
    const fireball_scene *fire = source->scene->setup;
    const fireball_picture *picture = &fire->picture;
    smoke *cloud =
        smoke_create(fire, &source->plan, scene_seconds(source->scene, source->substep), why);
    if (!cloud)
        return false;
    const camera view =
        camera_framing(cloud->size, picture->pixels, picture->yaw, picture->pitch, picture->zoom);
    float *distances = allocate((size_t)view.width * (size_t)view.height, sizeof *distances, why);
    bool good = distances && canvas_create(result, view.width, view.height, why);
    if (good)
        draw_air(cloud, &view, result, distances);
    if (good && picture->view == FIREBALL_PARTICLE_VIEW) {
        const fireball_cloud particles = fireball_cloud_of(fire, &source->plan);
        good = draw_particles(&particles, &view, result, distances, why);
    }
    free(distances);
    smoke_destroy(cloud);
    return good;
}
