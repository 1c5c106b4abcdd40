/* The lab's picture: a concrete test cell, lit by its own fires and blasts. Surfaces are painted
 * first, then lit, and then what glows is added. Lengths in constants are in cells. */
#include "render/lab.h"
#include "core/hash.h"
#include "render/blasts.h"
#include "render/frame.h"
#include "render/lab_ground.h"

#include <stdlib.h>
#include <string.h>

#define GROUND_DEPTH 5.0
#define PANEL_WIDTH 32.0f
#define PANEL_HEIGHT 16.0f
#define PARTICLE_RADIUS 0.37f
#define SHUTTER 0.004f /* s: how long a fragment's streak is */

#define SILHOUETTE 0.6f /* how much of a flame a particle in front of it hides */
#define BACKLIT 0.25f   /* of the light there, what falls on its near side */

#define FIRST_GLOW 130.0f /* K over the air outside */
#define FULL_GLOW 470.0f
#define FIRST_SMOKE 12.0f
#define EDDY 3.6f
#define EDDY_RISE 3.0f /* eddies a second */
#define FIRELIGHT 6.0f
#define FIRELIGHT_REACH 7.0f
#define BRIGHTEST_FIRELIGHT 0.7f /* as a glow; more would bleach a close view */
#define LARGEST_BLAST 0.11f      /* of the picture's width, for the same reason */

enum { MOST_BLASTS = 128 }; /* older ones lose their decals */

static const vector concrete = {0.11f, 0.12f, 0.14f}, charred = {0.07f, 0.065f, 0.06f},
                    smoke_colour = {0.17f, 0.16f, 0.16f}, night = {0.06f, 0.085f, 0.15f},
                    footlight = {0.24f, 0.27f, 0.33f};

typedef struct {
    const lab_scene *lab;
    const plan *state;
    lab_framing frame;
    const float *heat, *distance; /* the air's lane, and the terrain's if there is any */
    int pitch;                    /* of the air */
    blast_list blasts;
    film picture, clearance, shade, light, haze; /* all but the first are coarse */
} easel;

lab_framing lab_framing_of(const lab_scene *lab) {
    const double scale = lab->picture.pixels / fmax(lab->cells[0], lab->cells[1] + GROUND_DEPTH);
    const int ground = (int)ceil(GROUND_DEPTH * scale);
    return (lab_framing){(int)fmax(round(lab->cells[0] * scale), 1),
                         (int)(lab->cells[1] * scale) + ground, ground, (float)scale};
}

/* The middle of a pixel that is `side` of the picture's wide, in cells. */
static vector cell_at(const easel *work, int x, int y, float side) {
    return (vector){((float)x + 0.5f) * side / work->frame.scale,
                    (((float)y + 0.5f) * side - (float)work->frame.ground) / work->frame.scale, 0};
}

static float bilinear(const float *values, int pitch, float x, float y) {
    const int left = (int)x, low = (int)y;
    const float *lower = values + (ptrdiff_t)low * pitch + left, *upper = lower + pitch;
    const float right = x - (float)left, up = y - (float)low;
    return (lower[0] + (lower[1] - lower[0]) * right) * (1 - up) +
           (upper[0] + (upper[1] - upper[0]) * right) * up;
}

static float heat_at(const easel *work, vector at) {
    const int *cells = work->lab->cells;
    return bilinear(work->heat, work->pitch, held_between(at.x + 0.5f, 1, (float)cells[0]),
                    held_between(at.y + 0.5f, 1, (float)cells[1]));
}

/* To the terrain or the ground, and negative within them. */
static float clearance_at(const easel *work, vector at) {
    const int *cells = work->lab->cells;
    if (!work->distance)
        return at.y;
    const float terrain = bilinear(work->distance, lab_node_pitch(work->lab),
                                   held_between(at.x, 0, (float)cells[0]) + 1,
                                   held_between(at.y, 0, (float)cells[1]) + 1) -
                          LAB_SKIN / 2;
    return terrain < at.y ? terrain : at.y;
}

/* Of a body that is `glow` of the way from dull red to yellow. */
static vector fire_colour(float glow) {
    glow = held_between(glow, 0, 1.4f);
    const float squared = glow * glow;
    return (vector){3.6f * squared, 0.25f * squared + 1.1f * squared * squared,
                    0.22f * squared * squared * glow};
}

static float glow_of(float kelvin) {
    return (kelvin - FIRST_GLOW) / (FULL_GLOW - FIRST_GLOW);
}

/* Cast panels, with seams and the holes that the formwork's ties leave. */
static vector wall_at(vector at, float pixel) {
    const int column = (int)(at.x / PANEL_WIDTH), row = (int)(at.y / PANEL_HEIGHT);
    const float across = fabsf(at.x - ((float)column + 0.5f) * PANEL_WIDTH),
                up = fabsf(at.y - ((float)row + 0.5f) * PANEL_HEIGHT);
    const vector tie = {across - PANEL_WIDTH / 3, up - PANEL_HEIGHT / 4, 0};
    const float groove = ramp(across, PANEL_WIDTH / 2 - 2 * pixel, PANEL_WIDTH / 2) +
                         ramp(up, PANEL_HEIGHT / 2 - 2 * pixel, PANEL_HEIGHT / 2) +
                         ramp(vector_dot(tie, tie), 0.2f, 0.05f);
    const float tone = 0.9f + 0.2f * chance_of((uint32_t)column, (uint32_t)row) +
                       0.12f * noise_at(at.x / 5, at.y / 14);
    return vector_scaled(concrete, tone * (1 - 0.5f * held_between(groove, 0, 1)));
}

static void paint_surfaces(easel *work) {
    const float pixel = 1 / work->frame.scale;
    const lab_ground_view ground = lab_ground_view_of(work->lab, work->state);
#pragma omp parallel for
    for (int y = 0; y < work->picture.height; y++)
        for (int x = 0; x < work->picture.width; x++) {
            const vector at = cell_at(work, x, y, 1);
            const float clear = clearance_at(work, at);
            /* The wall darkens toward a solid, and a solid is brightest at its edge. */
            const vector wall = vector_scaled(wall_at(at, pixel), 0.6f + 0.4f * ramp(clear, -1, 3));
            const vector stone = lab_ground_colour(&ground, at, clear);
            const float edge = 0.25f + 0.45f * ramp(clear, -6, 0) + 0.7f * ramp(clear, -0.5f, 0);
            *film_at(&work->picture, x, y) =
                vector_mix(wall, vector_scaled(stone, edge), ramp(clear, pixel / 2, -pixel / 2));
        }
}

static bool survey(easel *work, failure *why) {
    for (int y = 0; y < work->light.height; y++)
        for (int x = 0; x < work->light.width; x++) {
            const vector at = cell_at(work, x, y, COARSENESS);
            const float clear = clearance_at(work, at);
            film_at(&work->clearance, x, y)->x = clear * work->frame.scale;
            film_at(&work->shade, x, y)->x = 0.6f * ramp(clear, 0.3f, -0.3f);
            if (clear > 0)
                *film_at(&work->light, x, y) = vector_scaled(
                    fire_colour(fminf(glow_of(heat_at(work, at)), BRIGHTEST_FIRELIGHT)), FIRELIGHT);
        }
    return film_blur(&work->light, 1 + (int)(FIRELIGHT_REACH * work->frame.scale / COARSENESS),
                     why);
}

static vector material_colour(const lab_material *material) {
    static const struct {
        const char *name;
        vector paint;
    } palette[] = {{"firecracker", {2.2f, 0.1f, 0.12f}}, {"reactive_burn", {0.3f, 1.3f, 0.15f}},
                   {"sealed_charge", {0.12f, 0.5f, 2}},  {"flammable_fluid", {0.2f, 1.6f, 1.3f}},
                   {"tinder", {2.2f, 1.6f, 0.6f}},       {"peat", {0.9f, 0.45f, 0.17f}},
                   {"ember", {1.4f, 0.4f, 0.17f}}};
    for (size_t i = 0; i < COUNT_OF(palette); i++)
        if (strcmp(palette[i].name, material->name) == 0)
            return palette[i].paint;
    return (vector){1.3f, 1.3f, 1.35f};
}

static vector planes_at(const float *planes, int stride, int particle) {
    return (vector){planes[particle], planes[stride + particle], 0};
}

/* The middle of an object's particles, with their root-mean-square distance from it as z. */
static vector spread_of(const float *position, int stride, const lab_object *object) {
    vector middle = {0};
    for (int i = 0; i < object->count; i++)
        middle =
            vector_mix(middle, planes_at(position, stride, object->first + i), 1 / (float)(i + 1));
    float squared = 0;
    for (int i = 0; i < object->count; i++) {
        const vector offset =
            vector_plus(planes_at(position, stride, object->first + i), middle, -1);
        squared += vector_dot(offset, offset) / (float)object->count;
    }
    return (vector){middle.x, middle.y, sqrtf(squared) + 1};
}

/* A highlight above and left of the middle makes a disc look like a ball. */
static float roundness(vector at, vector spread) {
    const vector offset = {(at.x - spread.x) / spread.z + 0.3f, (at.y - spread.y) / spread.z - 0.4f,
                           0};
    return 0.08f + 1.1f / (1 + 3 * vector_dot(offset, offset));
}

static vector light_at(const easel *work, float x, float y) {
    return vector_plus(vector_plus(night, footlight, ramp(y, (float)work->picture.height, 0)),
                       film_sample(&work->light, (x + 0.5f) / COARSENESS, (y + 0.5f) / COARSENESS),
                       1);
}

/* Surfaces also cast shade. What is whole is drawn again, already lit, in front of the flames. */
typedef enum { AS_SURFACES, AS_SILHOUETTES, AS_GLOW } particle_pass;

static void draw_particles(easel *work, particle_pass pass) {
    const plan *state = work->state;
    const float *position = plan_values(state, "lab.position", 0),
                *kick = plan_values(state, "lab.kick", 0),
                *velocity = plan_values(state, "lab.velocity", 0),
                *fuse = plan_values(state, "lab.damage", 0),
                *crack = plan_values(state, "lab.jp", 0),
                *temperature = plan_values(state, "lab.temperature", 0),
                *seed = plan_values(state, "lab.traits", LAB_SEED);
    const uint32_t *status = plan_values(state, "lab.status", 0);
    const lab_object *objects = plan_values(state, "lab.objects", 0);
    const int stride = PLANE_STRIDE(work->lab->capacity);
    const float scale = work->frame.scale, streak = SHUTTER * scale / (float)work->lab->cell;
    for (const lab_object *object = objects; object < objects + lab_slot_count(work->lab);
         object++) {
        const vector fresh = material_colour(lab_material_at(object->material)),
                     spread = spread_of(position, stride, object);
        for (int i = object->first; i < object->first + object->count; i++) {
            if (status[i] & LAB_GONE)
                continue;
            const vector at = vector_plus((vector){0, (float)work->frame.ground, 0},
                                          planes_at(position, stride, i), scale);
            const vector tail = vector_plus(
                at, vector_plus(planes_at(velocity, stride, i), planes_at(kick, stride, i), 1),
                -streak);
            const bool vented = status[i] & LAB_VENTED,
                       fragment = vented && crack[i] > object->forget_above;
            const float radius = PARTICLE_RADIUS * scale * (fragment ? 0.3f + 0.4f * seed[i] : 1);
            const float glow = glow_of(temperature[i] - (float)work->lab->air.temperature);
            if (pass == AS_GLOW && glow > 0)
                film_shine(&work->picture,
                           (stroke){at.x, at.y, tail.x, fmaxf(tail.y, (float)work->frame.ground),
                                    (fragment ? 0.7f : 1) * radius},
                           vector_scaled(fire_colour(glow), fragment ? 1 : 0.35f));
            const stroke dot = {at.x, at.y, at.x, at.y, radius};
            const vector tint =
                vector_scaled(vector_mix(fresh, charred, ramp(fuse[i], 0, 0.7f)),
                              (0.9f + 0.1f * seed[i]) *
                                  (vented ? 1 : roundness(planes_at(position, stride, i), spread)));
            if (pass == AS_SILHOUETTES && !fragment && object->choking == 0)
                film_cover(&work->picture, dot,
                           vector_times(tint, vector_scaled(light_at(work, at.x, at.y), BACKLIT)),
                           SILHOUETTE);
            if (pass != AS_SURFACES)
                continue;
            film_cover(&work->picture, dot, tint, 1);
            const vector coarse = vector_scaled(at, 1.0f / COARSENESS);
            film_cover(&work->shade,
                       (stroke){coarse.x, coarse.y, coarse.x, coarse.y, radius / COARSENESS},
                       (vector){0.5f, 0, 0}, 0.5f);
        }
    }
}

/* Warm air shows as smoke and hot air as flame. Noise frays both, finer than the cells are. */
static vector seen_through_air(const easel *work, vector at, vector surface, vector light) {
    const float smooth = heat_at(work, at);
    if (smooth < FIRST_SMOKE / 2)
        return surface;
    const float clear = clearance_at(work, at), rise = EDDY_RISE * work->blasts.seconds;
    const float bend = noise_at(at.x / EDDY + 50, at.y / EDDY - 0.6f * rise);
    const float fray = rough_noise_at(at.x / EDDY + 0.6f * bend, at.y / EDDY - rise);
    const vector shifted = vector_plus(at, (vector){bend, fray, 0}, held_between(clear / 2, 0, 2));
    /* Folding the noise gives round billows with dark creases between them. */
    const float billow = fabsf(fray + 0.3f * bend), inside = ramp(clear, 0, 0.2f);
    const float heat = heat_at(work, shifted) * (0.72f + 0.85f * billow) * inside;
    const float thickness = 0.8f * ramp(heat, FIRST_SMOKE, 1.5f * FIRST_GLOW) *
                            ramp(smooth, FIRST_SMOKE / 2, FIRST_SMOKE);
    return vector_plus(
        vector_mix(surface, vector_scaled(vector_times(smoke_colour, light), 0.4f + 2 * billow),
                   thickness),
        fire_colour(glow_of(heat)), 1);
}

static void light_up(easel *work) {
#pragma omp parallel for schedule(dynamic, 8)
    for (int y = 0; y < work->picture.height; y++) {
        for (int x = 0; x < work->picture.width; x++) {
            const vector light = light_at(work, (float)x, (float)y);
            vector *pixel = film_at(&work->picture, x, y);
            *pixel =
                seen_through_air(work, cell_at(work, x, y, 1), vector_times(*pixel, light), light);
        }
    }
}

static size_t find_blasts(const easel *work, const world *source, blast *found) {
    const float per_metre = work->frame.scale / (float)work->lab->cell;
    const float size =
        fminf(LAB_BIN_SIDE * work->frame.scale, LARGEST_BLAST * (float)work->frame.width);
    size_t count = 0;
    for (size_t i = source->events.count; i-- && count < MOST_BLASTS;) {
        const event *happened = &source->events.items[i];
        const float power = (float)effect_power(source->scene, happened);
        if (power > 0)
            found[count++] =
                (blast){happened->x * per_metre,
                        happened->y * per_metre + (float)work->frame.ground,
                        size * (work->lab->wave ? power : sqrtf(power)),
                        (float)scene_seconds(source->scene, source->substep - happened->time),
                        power,
                        (uint32_t)hash_word(work->lab->seed, i)};
    }
    return count;
}

static bool paint(easel *work, image *result, failure *why) {
    if (!survey(work, why))
        return false;
    paint_surfaces(work);
    blasts_draw_decals(&work->blasts, &work->picture);
    draw_particles(work, AS_SURFACES);
    blasts_draw_debris_and_foam(&work->blasts, &work->picture);
    blasts_shine(&work->blasts, &work->shade, &work->light, &work->haze);
    light_up(work);
    if (work->lab->wave)
        draw_particles(work, AS_SILHOUETTES);
    lab_draw_dirt(work->lab, work->state, work->frame, &work->picture);
    draw_particles(work, AS_GLOW);
    blasts_draw_sparks(&work->blasts, &work->picture);
    return blasts_photograph(&work->blasts, &work->picture, &work->haze, result, why);
}

bool frame_draw_lab(const world *source, image *result, failure *why) {
    const lab_scene *lab = source->scene->setup;
    easel work = {.lab = lab,
                  .state = &source->plan,
                  .frame = lab_framing_of(lab),
                  .heat = plan_values(&source->plan, "air.temperature", 0),
                  .distance =
                      lab->has_terrain ? plan_values(&source->plan, "lab.distance", 0) : NULL,
                  .pitch = air_grid_of(lab->cells[0], lab->cells[1]).pitch};
    blast found[MOST_BLASTS];
    work.blasts = (blast_list){found, 0, lab->picture.rings == LAB_SEDOV_RINGS,
                               (float)scene_seconds(source->scene, source->substep),
                               .clearance = &work.clearance};
    if (lab->picture.effects) {
        work.blasts.count = find_blasts(&work, source, found);
        work.blasts.levels = effects_now(source);
    }
    film *const coarse[] = {&work.clearance, &work.shade, &work.light, &work.haze};
    bool good = film_create(&work.picture, work.frame.width, work.frame.height, why);
    for (size_t i = 0; good && i < COUNT_OF(coarse); i++)
        good = film_create(coarse[i], (work.frame.width + COARSENESS - 1) / COARSENESS,
                           (work.frame.height + COARSENESS - 1) / COARSENESS, why);
    good = good && paint(&work, result, why);
    for (size_t i = 0; i < COUNT_OF(coarse); i++)
        free(coarse[i]->pixels);
    free(work.picture.pixels);
    return good;
}
