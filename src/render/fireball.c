/* A fireball's picture: rays that march through its temperature and soot. */
#include "render/adaptive.h"
#include "render/fireball_view.h"
#include "render/scenery.h"
#include "render/smoke_sample.h"

#define FINE_STRIDE 0.11f  /* eddies */
#define OPAQUE 0.04f       /* share of light under which a ray ends in what it has last met */
#define FLAT_DEPTH 2.0f    /* eddies: how thick a 2D world is drawn */
#define THICK 0.1f         /* share of light that a stride may stop, and be crossed whole */
#define DARK 500.0f        /* K over the outside air, under which strides are long */
#define VEILED 0.3f        /* share of light under which they are too */
#define SMALLEST_SEEN 0.9f /* cells: the thinnest obstacle, at the far side of the world */
/* The share of a gap that is leapt, as the detail moves the next sample another way. */
#define WARY 0.8f
enum { PARTS = 3 };

#define SUNLIT ((quad){0.03f, 0.028f, 0.027f})
#define SHADED ((quad){0.004f, 0.004f, 0.005f})
#define HAZE_DEPTH 3.0f /* eddies of flame that show as nearly white behind the particles */

#define GAMMA 2.2f
#define WHITEOUT 16.0f /* light that exposes the film fully */
enum { TONES = 1024 };

typedef struct {
    quad light;
    float through; /* share of what is behind that still shows */
} gathered;

typedef struct {
    const smoke *cloud;
    scenery_bounds obstacles;
    camera view;
    float shown[TONES +
                1]; /* the screen's response, by the root of the light, in which it is smooth */
} painter;

/* What a voxel would show if it were opaque. */
static inline quad light_of(const smoke *cloud, quad voxel) {
    return SHADED + SUNLIT * voxel[SMOKE_SUNLIGHT] + smoke_glow(cloud, voxel[SMOKE_HEAT]);
}

static inline void cross(gathered *so_far, quad light, float optical_depth) {
    const float left = so_far->through / (1 + optical_depth * (1 + 0.5f * optical_depth));
    const float through = left > OPAQUE ? left : 0;
    so_far->light += light * (so_far->through - through);
    so_far->through = through;
}

static gathered cross_flat(const smoke *cloud, ray line) {
    gathered so_far = {.through = 1};
    const quad at = smoke_within(cloud, smoke_place_of(cloud, line.from));
    if (smoke_clearance(cloud, at) <= 0) {
        const quad voxel = smoke_sample(cloud, at);
        cross(&so_far, light_of(cloud, voxel), voxel[SMOKE_SOOT] * FLAT_DEPTH * cloud->eddy);
    }
    return so_far;
}

/* Between two samples the voxel changes evenly. Where that stops much light, it is crossed in a few
 * parts, as the glow is far from even: whole strides would show as rings. */
static inline void cross_between(const smoke *cloud, gathered *so_far, quad from, quad to,
                                 float length) {
    const float depth = (from[SMOKE_SOOT] + to[SMOKE_SOOT]) * 0.5f * length;
    if (depth * so_far->through < THICK) {
        const quad mean = (from + to) * 0.5f;
        cross(so_far, light_of(cloud, mean), depth);
        return;
    }
    for (int part = 0; part < PARTS; part++) {
        const quad voxel = quad_mix(from, to, ((float)part + 0.5f) / PARTS);
        cross(so_far, light_of(cloud, voxel), voxel[SMOKE_SOOT] * length * (1.0f / PARTS));
    }
}

static inline int hasty_strides(quad clear, float per_cell) {
    return 2 + (int)(held_between(clear[SMOKE_ROOM] - 1, 0, UINT8_MAX) * per_cell * WARY);
}

static inline int careful_strides(quad voxel, float through) {
    return voxel[SMOKE_SOOT] > 0 && (voxel[SMOKE_HEAT] < DARK || through < VEILED) ? 2 : 1;
}

/* Front to back. Samples lie whole strides from the eye, so that neighbouring rays agree. The
 * clear air beside smoke is crossed in haste, and a ray that then meets smoke goes back a stride.
 */
static gathered march(const smoke *cloud, ray line, float far) {
    const float stride = held_between(FINE_STRIDE * cloud->eddy, cloud->cell / 4, cloud->cell);
    gathered so_far = {.through = 1};
    float near = 0;
    if (!cloud->grid.slab)
        return far > 0 ? cross_flat(cloud, line) : so_far;
    if (!ray_clip(line, cloud->size, &near, &far))
        return so_far;
    const float per_cell = cloud->cell / stride, end = far / stride;
    const quad eye = smoke_place_of(cloud, line.from), step = quad_of(line.way, 0) / per_cell;
    quad before = {0};
    bool hasty = false;
    for (int i = (int)(near / stride) + 1, strides = 1; (float)i < end && so_far.through > 0;
         i += strides) {
        const quad at = smoke_within(cloud, eye + step * (float)i);
        const float clearance = smoke_clearance(cloud, at);
        if (clearance > 0 && before[SMOKE_SOOT] == 0) {
            strides = 1 + (int)(clearance * per_cell);
            hasty = false;
            continue;
        }
        const quad voxel = clearance > 0 ? (quad){0} : smoke_sample(cloud, at);
        if (voxel[SMOKE_SOOT] > 0 && hasty) {
            strides = -1;
            hasty = false;
            continue;
        }
        if (voxel[SMOKE_SOOT] + before[SMOKE_SOOT] > 0)
            cross_between(cloud, &so_far, before, voxel,
                          stride * (float)(before[SMOKE_SOOT] > 0 ? strides : 1));
        before = voxel;
        hasty = voxel[SMOKE_SOOT] == 0 && strides > 0;
        strides = hasty ? hasty_strides(voxel, per_cell) : careful_strides(voxel, so_far.through);
    }
    return so_far;
}

quad fireball_light_along(const smoke *cloud, ray line, float far) {
    const gathered seen = march(cloud, line, far);
    return quad_of(quad_vector(seen.light), seen.through);
}

/* What lies behind the particles: the temperature along a ray, in grey. */
static gathered heat_along(const smoke *cloud, ray line, float far) {
    const float flame = (float)(cloud->fire->raw.flame_temperature - FIREBALL_AMBIENT);
    float near = 0, depth = 0;
    const bool deep = cloud->grid.slab != 0;
    const int samples = !deep ? far > 0
                        : ray_clip(line, cloud->size, &near, &far)
                            ? (int)((far - near) / cloud->cell)
                            : 0;
    for (int i = 0; i < samples; i++) {
        const quad at = smoke_place_of(cloud, ray_at(line, near + (float)i * cloud->cell));
        depth += smoke_read(cloud, cloud->voxels, smoke_within(cloud, at))[SMOKE_HEAT] / flame;
    }
    depth *= deep ? cloud->cell / (HAZE_DEPTH * cloud->eddy) : 1;
    const float grey = 2 * depth * depth;
    return (gathered){{grey, grey, grey}, 1};
}

/* The film's response, 1 - e^-light, and then the screen's. Straight alpha cannot add light, so a
 * pixel is at least as opaque as it is bright. The alpha is divided out while the light is still
 * linear, which gives thin smoke the colour of thick smoke. */
static quad develop(const painter *own, gathered seen) {
    const quad light = quad_least(seen.light * (float)own->cloud->fire->picture.exposure,
                                  (quad){WHITEOUT, WHITEOUT, WHITEOUT});
    const quad grown = light * (1 + light * (1.0f / 2 + light * (1.0f / 6 + light * (1.0f / 24))));
    quad exposed = grown / (1 + grown);
    exposed[IMAGE_ALPHA] = 1 - seen.through;
    const float alpha = quad_largest(exposed);
    if (alpha <= 0)
        return (quad){0};
    exposed /= alpha;
    quad shown = {0, 0, 0, 1};
    for (int i = 0; i < IMAGE_ALPHA; i++)
        shown[i] = own->shown[(int)(sqrtf(held_between(exposed[i], 0, 1)) * TONES + 0.5f)];
    return shown * alpha;
}

static quad shade(const void *context, int x, int row) {
    const painter *own = context;
    const bool fire = own->cloud->fire->picture.view == FIREBALL_FIRE_VIEW;
    const ray line = fireball_ray(&own->view, x, row);
    const float far = scenery_distance(own->cloud, own->obstacles, line);
    gathered seen = fire ? march(own->cloud, line, far) : heat_along(own->cloud, line, far);
    if (seen.through > 0) {
        const scenery behind = scenery_along(own->cloud, own->obstacles, line, far);
        seen.light += quad_of(behind.light, 0) * seen.through;
        seen.through = behind.opaque || !fire ? 0 : seen.through;
    }
    return develop(own, seen);
}

static void draw_air(const smoke *cloud, const camera *view, image *result) {
    painter own = {cloud, scenery_bounds_of(cloud), .view = *view};
    for (int i = 0; i <= TONES; i++)
        own.shown[i] = powf((float)i / TONES, 2 / GAMMA);
    const float away = camera_project(view, vector_scaled(cloud->size, 0.5f)).z;
    adaptive_fill(result, SMALLEST_SEEN * cloud->cell * view->focal / away, shade, &own);
}

bool frame_draw_fireball(const world *source, image *result, failure *why) {
    const fireball_scene *fire = source->scene->setup;
    const camera view = fireball_camera(fire);
    smoke *cloud = smoke_create(fire, &source->plan, source->substep,
                                (smoke_options){fire->picture.detail, true, view.forward}, why);
    bool good = cloud && canvas_create(result, view.width, view.height, why);
    if (good) {
        smoke_light(cloud);
        draw_air(cloud, &view, result);
    }
    if (good && fire->picture.view == FIREBALL_PARTICLE_VIEW)
        good = fireball_draw_particles(cloud, &source->plan, &view, result, why);
    smoke_destroy(cloud);
    return good;
}
