/* A blast is felt by its scaled distance, as in Hopkinson's law: the distance over its size, which
 * grows as the cube root of its energy. */
#include "engine/camera_effects.h"

#include "core/numeric.h"
#include "engine/world_system.h"

#include <math.h>
#include <string.h>

#define HALF_AT_SIZES 4.0 /* the scaled distance at which the effects are halved */
#define DIMMEST_LIGHT 0.01

/* Events carry no radius, so a size is told from the value: `size` at `usual`, in the units of
 * positions. A camera counts as being `nearest` away at least, so that a tiny blast is a weak one.
 */
typedef struct {
    const char *system;
    double usual, size, exponent, nearest;
} blast_scale;

static const blast_scale scales[] = {
    {"crater", 1, 1, 1, 4},            /* the value is the radius */
    {"fireball", 1, 1, 1.0 / 3, 1},    /* kg of fuel */
    {"blocks", 5e5, 30, 1.0 / 2, 4},   /* energy, spread over a plane */
    {"bodies", 100, 2, 1.0 / 3, 1},    /* N s/m^2 */
    {NULL, 175, 0.25, 1.0 / 2, 0.125}, /* the lab's kelvin, and any other */
};

static double weight_of(const scene *owner, const event *blast, const float position[3]) {
    const blast_scale *scale = scales;
    while (scale->system && strcmp(scale->system, owner->system->name) != 0)
        scale++;
    const double half = HALF_AT_SIZES * scale->size *
                        setup_exp(scale->exponent * setup_log((double)blast->value / scale->usual));
    const float at[3] = {blast->x, blast->y, blast->z};
    double squared = scale->nearest * scale->nearest;
    for (int axis = 0; axis < owner->facts.dimensions && axis < 3; axis++) {
        const double apart = (double)at[axis] - (double)position[axis];
        squared += apart * apart;
    }
    return 1 / (1 + squared / (half * half));
}

effect_levels effects_at(const world *source, size_t part, const float position[3]) {
    const scene *owner = scene_part(source->scene, part);
    effect_levels sum = {0};
    for (size_t i = source->events.count; i-- > 0;) {
        const event *happened = &source->events.items[i];
        const double age = scene_seconds(source->scene, source->substep - happened->time);
        if (age >= TRAUMA_SECONDS)
            break;
        event own = *happened;
        double power = effect_power(source->scene, happened);
        if (power <= 0 || event_owner(source->scene, &own) != owner)
            continue;
        power *= weight_of(owner, happened, position);
        sum.lights += power >= DIMMEST_LIGHT && age < EFFECT_LIGHT_SECONDS;
        sum.flash += FLASH_PER_BLAST * power * effect_fade(age, FLASH_SECONDS);
        sum.trauma += TRAUMA_PER_BLAST * power * (1 - age / TRAUMA_SECONDS);
    }
    return (effect_levels){sum.lights, fmin(sum.flash, 1), fmin(sum.trauma, 1)};
}
