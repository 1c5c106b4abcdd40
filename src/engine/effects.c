/* Trauma is Squirrel Eiserloh's, from "Juicing Your Cameras With Math" (GDC 2016). */
#include "engine/effects.h"

#include "engine/trace.h"
#include "engine/world_system.h"
#include "systems/common/blast.h"

#include <math.h>
#include <string.h>

#define MOST_POWER 2.0

double effect_size(const scene *source, const event *happened) {
    event own = *happened;
    const scene *owner = event_owner(source, &own);
    if (own.kind != scene_blast_kind(owner))
        return 0;
    const char *unit = trace_kind(owner, &own)->value_unit;
    /* Strengths in other units span too many scales to have a usual one. */
    return unit && strcmp(unit, "K") == 0 ? fmax((double)own.value, 0) / USUAL_BLAST_KELVIN : 0;
}

double effect_power(const scene *source, const event *happened) {
    event own = *happened;
    const scene *owner = event_owner(source, &own);
    if (own.kind != scene_blast_kind(owner) || !(own.value > 0))
        return 0;
    const double size = effect_size(source, happened);
    return size > 0 ? fmin(sqrt(size), MOST_POWER) : 1;
}

double effect_fade(double age, double life) {
    const double left = fmax(1 - age / life, 0);
    return left * left;
}

/* At that substep, of the first `count` events. */
static effect_levels levels_at(const world *source, size_t count, uint32_t substep) {
    effect_levels sum = {0};
    while (count--) {
        const event *happened = &source->events.items[count];
        const double age = scene_seconds(source->scene, substep - happened->time);
        if (age >= TRAUMA_SECONDS)
            break;
        const double power = effect_power(source->scene, happened);
        sum.lights += power > 0 && age < EFFECT_LIGHT_SECONDS;
        sum.flash += FLASH_PER_BLAST * power * effect_fade(age, FLASH_SECONDS);
        sum.trauma += TRAUMA_PER_BLAST * power * (1 - age / TRAUMA_SECONDS);
    }
    return (effect_levels){sum.lights, fmin(sum.flash, 1), fmin(sum.trauma, 1)};
}

effect_levels effects_now(const world *source) {
    os_float_mode saved;
    os_default_float_mode(&saved);
    const effect_levels now = levels_at(source, source->events.count, source->substep);
    os_restore_float_mode(&saved);
    return now;
}

/* Levels rise only at an event. */
effect_levels effects_peak(const world *source) {
    os_float_mode saved;
    os_default_float_mode(&saved);
    effect_levels peak = {0};
    for (size_t i = 0; i < source->events.count; i++) {
        const effect_levels then = levels_at(source, i + 1, source->events.items[i].time);
        peak = (effect_levels){then.lights > peak.lights ? then.lights : peak.lights,
                               fmax(then.flash, peak.flash), fmax(then.trauma, peak.trauma)};
    }
    os_restore_float_mode(&saved);
    return peak;
}
