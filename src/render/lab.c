/* The lab's picture: a concrete test cell, lit by its own fires and blasts. Surfaces are painted
 * first, then lit, and then what glows is added. */
#include "render/lab.h"
#include "core/hash.h"
#include "render/frame.h"
#include "render/lab_easel.h"

#include <stdlib.h>

#define GROUND_DEPTH 5.0    /* cells */
#define LARGEST_BLAST 0.11f /* of the picture's width; more would bleach a close view */

enum { MOST_BLASTS = 128 }; /* older ones lose their decals */

lab_framing lab_framing_of(const lab_scene *lab) {
    const double scale = lab->picture.pixels / fmax(lab->cells[0], lab->cells[1] + GROUND_DEPTH);
    const int ground = (int)ceil(GROUND_DEPTH * scale);
    return (lab_framing){(int)fmax(round(lab->cells[0] * scale), 1),
                         (int)(lab->cells[1] * scale) + ground, ground, (float)scale};
}

static size_t find_blasts(const lab_easel *work, const world *source, blast *found) {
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

static bool paint(lab_easel *work, image *result, failure *why) {
    if (!lab_survey(work, why))
        return false;
    lab_paint_surfaces(work);
    blasts_draw_decals(&work->blasts, &work->picture);
    lab_draw_particles(work, AS_SURFACES);
    blasts_draw_debris_and_foam(&work->blasts, &work->picture);
    blasts_shine(&work->blasts, &work->shade, &work->light, &work->haze);
    lab_light_up(work);
    if (work->lab->wave)
        lab_draw_particles(work, AS_SILHOUETTES);
    lab_draw_dirt(work);
    lab_draw_particles(work, AS_GLOW);
    blasts_draw_sparks(&work->blasts, &work->picture);
    return blasts_photograph(&work->blasts, &work->picture, &work->haze, result, why);
}

bool frame_draw_lab(const world *source, image *result, failure *why) {
    const lab_scene *lab = source->scene->setup;
    lab_easel work = {.lab = lab,
                      .state = &source->plan,
                      .frame = lab_framing_of(lab),
                      .distance =
                          lab->has_terrain ? plan_values(&source->plan, "lab.distance", 0) : NULL};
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
        free(coarse[i]->values);
    free(work.picture.values);
    return good;
}
