#include "conformance/perturb.h"

#include "conformance/divergence.h"

#include <string.h>

enum { PATTERN_LENGTH = 251, PATTERN_STRIDE = 127, LARGEST_GARBAGE_INTEGER = 15 };
#define GARBAGE_FLOAT_UNIT 1e5f

lane_tolerance tolerance_of(const scene *source, const lane *compared) {
    for (const lane_tolerance *row = source->system->tolerances; row && row->lane; row++)
        if (strcmp(row->lane, compared->name) == 0)
            return *row;
    return (lane_tolerance){compared->name, NO_TOLERANCE, 0};
}

lane_set inexact_lanes(const world *source) {
    lane_set chosen = {0};
    for (size_t i = 0; i < source->plan.lane_count; i++) {
        const lane *next = &source->plan.lanes[i];
        if (next->type == LANE_FLOAT &&
            (next->kind == LANE_TRANSIENT ||
             tolerance_of(source->scene, next).absolute != NO_TOLERANCE))
            lane_set_add(&chosen, i);
    }
    return chosen;
}

/* Any mixing will do, if it vectorises: a rerun nudges every value after every substep. */
static uint32_t mixed(uint32_t x) {
    x = (x ^ (x >> 15)) * 0x9e3779b1u;
    return (x ^ (x >> 13)) * 0x85ebca6bu;
}

void nudge_lanes(const plan *target, lane_set chosen, nudge *how) {
    enum { SIZE_BITS = INT32_MAX, ONE_BITS = 0x3f800000, HALF_WORD = 16 };
    const uint32_t choices = (uint32_t)(how->most - how->least + 1), least = (uint32_t)how->least;
    for (size_t i = 0; i < target->lane_count; i++) {
        if (!lane_set_has(&chosen, i))
            continue;
        uint32_t *words = target->lanes[i].data;
        const uint32_t count = (uint32_t)(lane_bytes(&target->lanes[i]) / sizeof *words),
                       seed = how->seed = mixed(how->seed + 1);
        for (uint32_t k = 0; k < count; k++) {
            const uint32_t size = words[k] & SIZE_BITS;
            const uint32_t ulps = least + ((mixed(seed + k) >> HALF_WORD) * choices >> HALF_WORD);
            words[k] += size < SMALLEST_STORED_BITS || size == ONE_BITS ? 0 : ulps;
        }
    }
}

/* Integers stay small, since a stage that wrongly read one might index or loop by it. The pattern
 * repeats, so that reproducers still compress. */
static void spoil_plane(const lane *spoilt, void *values, size_t start) {
    for (size_t k = spoilt->border[0]; k < spoilt->count - spoilt->border[1]; k++) {
        const uint32_t step = (uint32_t)((k + start) * PATTERN_STRIDE % PATTERN_LENGTH);
        if (spoilt->type == LANE_FLOAT)
            ((float *)values)[k] = ((float)step - 0.5f * PATTERN_LENGTH) * GARBAGE_FLOAT_UNIT;
        else
            ((uint32_t *)values)[k] = 1 + step % LARGEST_GARBAGE_INTEGER;
    }
}

void spoil_transients(world *target, uint32_t seed) {
    for (size_t i = 0; i < target->plan.lane_count; i++) {
        const lane *spoilt = &target->plan.lanes[i];
        for (uint32_t plane = 0; spoilt->kind == LANE_TRANSIENT && plane < spoilt->planes; plane++)
            spoil_plane(spoilt, lane_plane(spoilt, plane), i + plane + seed);
    }
    world_mark_edited(target, plan_select(&target->plan, LANE_TRANSIENT));
}
