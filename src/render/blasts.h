/* The effects of a flat world's blasts. Each is worked out afresh from a blast's place, age and
 * key, so a picture needs no earlier one. Lengths are pixels. */
#ifndef RENDER_BLASTS_H
#define RENDER_BLASTS_H

#include "engine/effects.h"
#include "formats/png.h"
#include "render/film.h"
#include "render/noise.h"

typedef struct {
    float x, y;
    float size; /* the length that its effects are measured in */
    float age;  /* s */
    float power;
    uint32_t key; /* of its random numbers */
} blast;

typedef struct {
    const blast *items;
    size_t count;
    bool sedov;
    float seconds;
    effect_levels levels;
    const film *clearance; /* coarse; x is the distance to the nearest solid */
} blast_list;

static inline float blast_roll(const blast *own, uint32_t use, uint32_t item, float least,
                               float most) {
    return least + (most - least) * chance_of(own->key + use, item);
}

static inline float blast_fade(const blast *own, double life) {
    return (float)effect_fade((double)own->age, life);
}

/* blast_matter.c. The first two paint surfaces, before they are lit; the last adds light. */
void blasts_draw_decals(const blast_list *all, film *surfaces);
void blasts_draw_debris_and_foam(const blast_list *all, film *surfaces);
void blasts_draw_sparks(const blast_list *all, film *target);

/* blast_light.c. All three films are coarse. `shade` has in x how much of the light a pixel stops;
 * `light` gains what falls on surfaces, and `haze` the god rays. */
void blasts_shine(const blast_list *all, const film *shade, film *light, film *haze);

/* blast_camera.c. What the camera makes of it all: rings, bloom, flash and shake. It uses `haze`
 * up. */
bool blasts_photograph(const blast_list *all, film *lit, film *haze, image *result, failure *why);

#endif
