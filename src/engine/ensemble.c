#include "engine/ensemble.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Raised when an unchanged scene is meant to couple otherwise. Each part's revision adds to it. */
enum { COUPLING_REVISION = 1 };

event ensemble_event(const ensemble *joined, size_t part, event own) {
    const uint32_t *first = &joined->first_kind[part];
    own.kind = own.kind < first[1] - first[0] ? first[0] + own.kind : UINT32_MAX;
    return own;
}

const scene *event_owner(const scene *source, event *happened) {
    const ensemble *joined = ensemble_of(source);
    for (size_t part = 0; part < source->part_count; part++)
        if (happened->kind < joined->first_kind[part + 1]) {
            happened->kind -= joined->first_kind[part];
            return source->parts[part];
        }
    return source;
}

static bool list_event_kinds(ensemble *joined, failure *why) {
    const scene *whole = joined->whole;
    uint32_t *first = joined->first_kind;
    for (size_t part = 0; part < whole->part_count; part++)
        first[part + 1] = first[part] + (uint32_t)whole->parts[part]->system->event_kind_count;
    joined->kind.event_kind_count = first[whole->part_count] + 1;
    event_kind *next = allocate(joined->kind.event_kind_count, sizeof *next, why);
    joined->kind.event_kinds = joined->kinds = next;
    for (size_t part = 0; next && part < whole->part_count; part++) {
        const system_kind *system = whole->parts[part]->system;
        for (size_t i = 0; i < system->event_kind_count; i++) {
            *next = system->event_kinds[i];
            next->name = name_list_format(&joined->names, why, "%s.%s", system->name, next->name);
            if (!next++->name)
                return false;
        }
    }
    if (next)
        *next = (event_kind){"dropped", "is dropped", "coupling", "dropped blasts", ""};
    return next != NULL;
}

static void gather_facts(ensemble *joined, double tick_seconds, system_facts *facts) {
    const scene *whole = joined->whole;
    *facts = (system_facts){.substep = INT64_MAX, .dimensions = 3};
    for (size_t part = 0; part < whole->part_count; part++) {
        const scene *own = whole->parts[part];
        facts->substep = own->facts.substep < facts->substep ? own->facts.substep : facts->substep;
        tick_seconds = fmax(tick_seconds, scene_seconds(own, 1));
        facts->elements += own->facts.elements;
        facts->large |= own->facts.large;
        joined->kind.revision += own->system->revision - 1;
    }
    joined->tick = (uint32_t)fmax(round(tick_seconds / scene_seconds(whole, 1)), 1);
    facts->longest_batch = joined->tick;
    for (size_t part = 0; part < whole->part_count; part++) {
        const system_facts *own = &whole->parts[part]->facts;
        const int64_t longest = own->longest_batch * own->substep / facts->substep;
        if (longest && longest < facts->longest_batch)
            facts->longest_batch = (uint32_t)longest;
    }
}

static void release(void *setup) {
    ensemble *joined = setup;
    free(joined->kinds);
    free(joined->tolerances);
    name_list_release(&joined->names);
    free(joined);
}

bool ensemble_create(scene *whole, double tick_seconds, const node *list, failure *why) {
    ensemble *joined = allocate(1, sizeof *joined, why);
    if (!joined)
        return false;
    joined->whole = whole;
    joined->kind = (system_kind){"world", COUPLING_REVISION, "element", .release = release};
    whole->system = &joined->kind;
    whole->setup = joined;
    gather_facts(joined, tick_seconds, &whole->facts);
    return list_event_kinds(joined, why) && couplings_read(joined, list, why) &&
           ensemble_prepare_checks(joined, why);
}
