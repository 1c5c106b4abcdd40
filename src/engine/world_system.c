#include "engine/world_system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Raised when an unchanged scene is meant to couple otherwise. Each part's revision adds to it. */
enum { COUPLING_REVISION = 1 };

event world_system_event(const world_system *coupled, size_t part, event own) {
    const uint32_t *first = &coupled->first_kind[part];
    own.kind = own.kind < first[1] - first[0] ? first[0] + own.kind : UINT32_MAX;
    return own;
}

const scene *event_owner(const scene *source, event *happened) {
    const world_system *coupled = world_system_of(source);
    for (size_t part = 0; part < source->part_count; part++)
        if (happened->kind < coupled->first_kind[part + 1]) {
            happened->kind -= coupled->first_kind[part];
            return source->parts[part];
        }
    return source;
}

static bool list_event_kinds(world_system *coupled, failure *why) {
    const scene *whole = coupled->whole;
    uint32_t *first = coupled->first_kind;
    for (size_t part = 0; part < whole->part_count; part++)
        first[part + 1] = first[part] + (uint32_t)whole->parts[part]->system->event_kind_count;
    coupled->kind.event_kind_count = first[whole->part_count] + 1;
    event_kind *next = allocate(coupled->kind.event_kind_count, sizeof *next, why);
    coupled->kind.event_kinds = coupled->kinds = next;
    for (size_t part = 0; next && part < whole->part_count; part++) {
        const system_kind *system = whole->parts[part]->system;
        for (size_t i = 0; i < system->event_kind_count; i++) {
            *next = system->event_kinds[i];
            next->name = name_list_format(&coupled->names, why, "%s.%s", system->name, next->name);
            if (!next++->name)
                return false;
        }
    }
    if (next)
        *next = (event_kind){"dropped", "is dropped", "coupling", "dropped blasts", ""};
    return next != NULL;
}

static void gather_facts(world_system *coupled, double tick_seconds, system_facts *facts) {
    const scene *whole = coupled->whole;
    *facts = (system_facts){.substep = INT64_MAX, .dimensions = 3};
    for (size_t part = 0; part < whole->part_count; part++) {
        const scene *own = whole->parts[part];
        facts->substep = own->facts.substep < facts->substep ? own->facts.substep : facts->substep;
        tick_seconds = fmax(tick_seconds, scene_seconds(own, 1));
        facts->elements += own->facts.elements;
        facts->large |= own->facts.large;
        coupled->kind.revision += own->system->revision - 1;
    }
    coupled->tick = (uint32_t)fmax(round(tick_seconds / scene_seconds(whole, 1)), 1);
    facts->longest_batch = coupled->tick;
    for (size_t part = 0; part < whole->part_count; part++) {
        const system_facts *own = &whole->parts[part]->facts;
        const int64_t longest = own->longest_batch * own->substep / facts->substep;
        if (longest && longest < facts->longest_batch)
            facts->longest_batch = (uint32_t)longest;
    }
}

static void release(void *setup) {
    world_system *coupled = setup;
    free(coupled->kinds);
    free(coupled->tolerances);
    name_list_release(&coupled->names);
    free(coupled);
}

bool world_system_create(scene *whole, double tick_seconds, const node *list, failure *why) {
    world_system *coupled = allocate(1, sizeof *coupled, why);
    if (!coupled)
        return false;
    coupled->whole = whole;
    coupled->kind = (system_kind){"world", COUPLING_REVISION, "element", .release = release};
    whole->system = &coupled->kind;
    whole->setup = coupled;
    gather_facts(coupled, tick_seconds, &whole->facts);
    return list_event_kinds(coupled, why) && couplings_read(coupled, list, why) &&
           world_system_prepare_checks(coupled, why);
}
