/* One picture of a crater and of all that stands on it, lit by the sky, the sun and the fire. */
#include "render/adaptive.h"
#include "render/fireball_view.h"
#include "render/ground_scene.h"
#include "render/scenery.h"

#include <stdlib.h>

#define NO_END 1e30f
#define GAMMA 2.2f
#define LIFT 0.02f        /* voxels off a surface, from where its shadow rays start */
#define GRAIN 0.16f       /* by which one block's colour differs from the next one's */
#define CRANNY 0.22f      /* of the sky's light that each block around a corner takes */
#define SKY_FADE 3.0f     /* over the sine of the angle under the top of the picture */
#define FAINTEST 0.003f   /* a lamp that adds less is not worth a shadow ray */
#define LAMP_GAIN 1.5f    /* a flame's light is drawn stronger on surfaces than it is */
#define BOUNCE 0.06f      /* of a lamp's light that reaches its shadows */
#define CLICK_RADIUS 0.08 /* of the width in view */
#define LEAST_CLICK 4.0   /* voxels: a smaller blast may break nothing */
#define CRATE ((vector){0.8f, 0.45f, 0.14f}) /* albedos */
#define FIXED ((vector){0.2f, 0.22f, 0.26f})

typedef struct {
    vector sun, sky, zenith, horizon;
} daylight;

static const daylight lights[] = {
    [CRATER_DAY] = {{1.5f, 1.38f, 1.15f},
                    {0.5f, 0.58f, 0.75f},
                    {0.25f, 0.5f, 1.2f},
                    {1.1f, 1.3f, 1.6f}},
    [CRATER_NIGHT] = {{0.15f, 0.19f, 0.3f},
                      {0.06f, 0.075f, 0.13f},
                      {0.002f, 0.003f, 0.009f},
                      {0.01f, 0.014f, 0.03f}},
};

typedef struct {
    float distance; /* NO_END for the sky */
    vector normal, albedo;
    float openness; /* to the sky */
    int shape;
} surface;

static vector albedo_of(const ground_scene *seen, uint32_t block, uint32_t variety) {
    const uint32_t packed = seen->colours[block];
    const vector shown =
        vector_scaled((vector){(float)(packed >> 16), (float)(packed >> 8 & UINT8_MAX),
                               (float)(packed & UINT8_MAX)},
                      1.0f / UINT8_MAX);
    variety *= 0x9e3779b9u;
    variety = (variety ^ variety >> 15) * 0x85ebca6bu;
    return vector_scaled(vector_times(shown, shown),
                         1 - GRAIN + 2 * GRAIN * (float)(variety >> 24) / UINT8_MAX);
}

static bool is_block(const voxel_grid *grid, const int at[3]) {
    return box_holds(grid_box(grid), voxel_from(at)) && grid_at(grid, voxel_from(at)) != GRID_AIR;
}

/* Ambient occlusion: each block that stands beside the face darkens the part next to it. */
static float openness_at(const ground_scene *seen, const voxel_hit *hit, vector point) {
    const vector in_voxels = vector_scaled(vector_plus(point, seen->origin, -1), 1 / seen->voxel);
    const float spot[3] = {in_voxels.x, in_voxels.y, in_voxels.z};
    const int u = (hit->axis + 1) % 3, v = (hit->axis + 2) % 3;
    const float along_u = spot[u] - (float)hit->at[u], along_v = spot[v] - (float)hit->at[v];
    const float near_u[3] = {1 - along_u, 1, along_u}, near_v[3] = {1 - along_v, 1, along_v};
    float openness = 1;
    for (int beside = 0; beside < 9; beside++) {
        int at[3] = {hit->at[0], hit->at[1], hit->at[2]};
        at[hit->axis] += hit->outward;
        at[u] += beside % 3 - 1;
        at[v] += beside / 3 - 1;
        if (is_block(&seen->blocks.carved, at))
            openness *= 1 - CRANNY * near_u[beside % 3] * near_v[beside / 3];
    }
    return openness;
}

static surface surface_of_shape(const ground_scene *seen, const sighting *met) {
    const int slot = met->shape - 1 - seen->bodies.shape_count;
    surface found = {met->distance, met->normal, CRATE, 1, met->shape};
    if (slot >= 0)
        found.albedo = albedo_of(seen, seen->debris[slot].block, (uint32_t)slot);
    else if (seen->bodies.traits[seen->bodies.shapes[met->shape - 1].body].role == BODIES_STATIC)
        found.albedo = FIXED;
    return found;
}

static surface surface_along(const ground_scene *seen, ray line, const sighting *met) {
    surface found = met->shape ? surface_of_shape(seen, met) : (surface){.distance = NO_END};
    const voxel_hit hit = ground_scene_hit(seen, line, found.distance);
    if (hit.block != GRID_AIR) {
        float normal[3] = {0};
        normal[hit.axis] = (float)hit.outward;
        found = (surface){hit.distance,
                          {normal[0], normal[1], normal[2]},
                          albedo_of(seen, hit.block,
                                    (uint32_t)grid_place(&seen->blocks.carved, voxel_from(hit.at))),
                          .openness = openness_at(seen, &hit, ray_at(line, hit.distance))};
    }
    if (!seen->cloud || !seen->cloud->fire->solid_count)
        return found;
    const float obstacle = scenery_distance(seen->cloud, scenery_bounds_of(seen->cloud), line);
    return obstacle < found.distance
               ? (surface){obstacle, scenery_normal(seen->cloud, line, obstacle), FIXED,
                           .openness = 1}
               : found;
}

static vector light_on(const ground_scene *seen, vector point, const surface *lit) {
    const daylight *own = &lights[seen->crater->picture.light];
    const vector above = vector_plus(point, lit->normal, LIFT * seen->voxel);
    vector light = vector_scaled(own->sky, 0.75f + 0.25f * lit->normal.y);
    const float sunlit =
        exposure_light_on(&seen->sun, point, &(sighting){0, lit->normal, lit->shape});
    if (sunlit > 0 && ground_scene_hit(seen, (ray){above, SMOKE_SUNWARD}, NO_END).block == GRID_AIR)
        light = vector_plus(light, own->sun, sunlit);
    for (const lamp *next = seen->lamps; next < seen->lamps + seen->lamp_count; next++) {
        const vector to_lamp = vector_plus(next->at, above, -1), way = vector_unit(to_lamp);
        const float squared = vector_dot(to_lamp, to_lamp);
        const float spread = LAMP_GAIN / (squared + next->radius * next->radius),
                    facing = vector_dot(lit->normal, way);
        const bool shines =
            facing * spread * next->light.x > FAINTEST &&
            ground_scene_hit(seen, (ray){above, way}, sqrtf(squared)).block == GRID_AIR;
        light = vector_plus(light, next->light, spread * (BOUNCE + (shines ? facing : 0)));
    }
    return vector_scaled(light, lit->openness);
}

static quad shade(const void *context, int x, int row) {
    const ground_scene *seen = context;
    const camera *view = &seen->eye.view;
    const daylight *own = &lights[seen->crater->picture.light];
    x = x < view->width ? x : view->width - 1;
    row = row < view->height ? row : view->height - 1;
    const ray line = fireball_ray(view, x, row);
    const surface met =
        surface_along(seen, line, &seen->eye.seen[(view->height - 1 - row) * view->width + x]);
    const quad fire =
        seen->cloud ? fireball_light_along(seen->cloud, line, met.distance) : (quad){0, 0, 0, 1};
    vector behind =
        vector_mix(own->horizon, own->zenith, expf(-SKY_FADE * (float)row / (float)view->height));
    if (met.distance < NO_END && fire[IMAGE_ALPHA] > 0)
        behind = vector_times(met.albedo, light_on(seen, ray_at(line, met.distance), &met));
    const float exposure_time = seen->cloud ? (float)seen->cloud->fire->picture.exposure : 1;
    quad shown = fire * exposure_time + quad_of(behind, 0) * fire[IMAGE_ALPHA];
    for (int i = 0; i < IMAGE_ALPHA; i++)
        shown[i] = powf(1 - expf(-shown[i]), 1 / GAMMA);
    shown[IMAGE_ALPHA] = 1;
    return shown;
}

static void shrink(const image *fine, image *result) {
    enum { COUNT = GROUND_SAMPLES * GROUND_SAMPLES };
    for (int y = 0; y < result->height; y++)
        for (int x = 0; x < result->width; x++)
            for (int channel = 0; channel < IMAGE_CHANNELS; channel++) {
                int sum = COUNT / 2;
                for (int i = 0; i < COUNT; i++)
                    sum += image_pixel(fine, x * GROUND_SAMPLES + i % GROUND_SAMPLES,
                                       y * GROUND_SAMPLES + i / GROUND_SAMPLES)[channel];
                image_pixel(result, x, y)[channel] = (uint8_t)(sum / COUNT);
            }
}

bool frame_draw_ground(const world *source, image *result, failure *why) {
    ground_scene seen;
    image fine = {0};
    const bool good =
        ground_scene_open(source, &seen, why) &&
        canvas_create(&fine, seen.eye.view.width, seen.eye.view.height, why) &&
        canvas_create(result, fine.width / GROUND_SAMPLES, fine.height / GROUND_SAMPLES, why);
    if (good) {
        adaptive_fill(&fine, 2 * GROUND_SAMPLES, shade, &seen);
        shrink(&fine, result);
    }
    free(fine.pixels);
    ground_scene_close(&seen);
    return good;
}

/* A blast is the crater's, in the air before the block that is clicked. Heat is the fire's. */
static bool aim(const ground_scene *seen, picture_point at, command *click, failure *why) {
    const camera *view = &seen->eye.view;
    const ray line = camera_ray(view, (float)(at.x * view->width), (float)(at.y * view->height));
    voxel_hit hit = ground_scene_hit(seen, line, NO_END);
    if (hit.block == GRID_AIR)
        return FAIL(why, FAILURE_INPUT, "the click met only sky; click on a block");
    const double radius = CLICK_RADIUS * (double)(hit.distance * (float)view->width / view->focal);
    const vector point = ray_at(line, hit.distance);
    hit.at[hit.axis] += hit.outward;
    if (click->kind == COMMAND_HEAT && seen->cloud)
        *click = (command){COMMAND_HEAT,
                           {point.x, point.y, point.z},
                           (float)radius,
                           (float)seen->cloud->fire->raw.flame_temperature,
                           .system = fireball_system.name};
    else
        *click = (command){click->kind,
                           {(float)hit.at[0], (float)hit.at[1], (float)hit.at[2]},
                           (float)fmin(ceil(fmax(radius / (double)seen->voxel, LEAST_CLICK)),
                                       seen->crater->max_radius),
                           1,
                           .system = crater_system.name};
    return true;
}

bool frame_aim_ground(const world *source, picture_point at, command *click, failure *why) {
    ground_scene seen;
    const bool good = ground_scene_open(source, &seen, why) && aim(&seen, at, click, why);
    ground_scene_close(&seen);
    return good;
}
