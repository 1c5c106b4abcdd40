/* A world of several systems: tolerances and bounds: each part's own, widened by what its couplings
 * let in. */
#include "engine/world_system.h"

#include <math.h>
#include <string.h>

static bool list_tolerances(world_system *coupled, failure *why) {
    lane_tolerance *next = allocate(MAX_LANES + 1, sizeof *next, why);
    coupled->kind.tolerances = coupled->tolerances = next;
    for (size_t part = 0; next && part < coupled->whole->part_count; part++) {
        const system_kind *system = coupled->whole->parts[part]->system;
        for (const lane_tolerance *row = system->tolerances; row && row->lane; row++) {
            char name[LANE_NAME_SIZE];
            world_lane_name(system->name, row->lane, name);
            *next = *row;
            next->lane = name_list_format(&coupled->names, why, "%s", name);
            if (!next++->lane)
                return false;
        }
    }
    return next != NULL;
}

static void move_thresholds(const void *setup, const plan *state, double share) {
    const scene *whole = ((const world_system *)setup)->whole;
    for (size_t part = 0; part < whole->part_count; part++) {
        const scene *own = whole->parts[part];
        if (own->system->move_thresholds)
            own->system->move_thresholds(own->setup, state->parts[part].own, share);
    }
}

static event_bound bound_in_part(const world_system *coupled, size_t part, uint32_t kind) {
    const scene *own = coupled->whole->parts[part];
    const event_bound slack = coupled->slack[part];
    const event_bound bound =
        own->system->event_bound ? own->system->event_bound(own->setup, kind) : (event_bound){0};
    return (event_bound){bound.seconds + slack.seconds, bound.metres + slack.metres,
                         bound.value + slack.value};
}

static event_bound bound_of(const void *setup, uint32_t kind) {
    const world_system *coupled = setup;
    for (size_t part = 0; part < coupled->whole->part_count; part++)
        if (kind < coupled->first_kind[part + 1])
            return bound_in_part(coupled, part, kind - coupled->first_kind[part]);
    return (event_bound){0};
}

/* A blast that comes a little late may miss a tick, and then a substep of its target. */
static void widen(world_system *coupled, const coupling *link) {
    const scene *whole = coupled->whole;
    const event_bound fed =
        bound_in_part(coupled, link->from, scene_blast_kind(whole->parts[link->from]));
    const double stretch =
        fmax(fmax(fabs(link->scale[0]), fabs(link->scale[1])), fabs(link->scale[2]));
    event_bound *slack = &coupled->slack[link->to];
    slack->seconds = fmax(slack->seconds, fed.seconds + scene_seconds(whole, coupled->tick) +
                                              scene_seconds(whole->parts[link->to], 1));
    slack->metres = fmax(slack->metres, fed.metres * stretch);
    if (link->full_at > 0)
        slack->value = fmax(slack->value, fabs(link->strength) * fed.value / link->full_at);
}

/* A part's bounds on its final figures assume that its blasts came when and where ref's did. So a
 * part that is fed is judged by its events alone. */
static void measure(const void *setup, const plan *state, measurement_sink *sink, void *context) {
    const world_system *coupled = setup;
    for (size_t part = 0; part < coupled->whole->part_count; part++) {
        const scene *own = coupled->whole->parts[part];
        if (own->system->measure && coupled->slack[part].seconds == 0)
            own->system->measure(own->setup, state->parts[part].own, sink, context);
    }
}

bool world_system_prepare_checks(world_system *coupled, failure *why) {
    coupled->kind.move_thresholds = move_thresholds;
    coupled->kind.event_bound = bound_of;
    coupled->kind.measure = measure;
    for (size_t hop = 1; hop < coupled->whole->part_count; hop++)
        for (size_t i = 0; i < coupled->coupling_count; i++)
            widen(coupled, &coupled->couplings[i]);
    return list_tolerances(coupled, why);
}
