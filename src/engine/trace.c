#include "engine/trace.h"

#include "core/hash.h"
#include "engine/effects.h"
#include "engine/world_system.h"
#include "formats/json.h"

const event_kind *trace_kind(const scene *source, const event *happened) {
    static const event_kind unknown = {"unknown", "happens", NULL, "unknown events", NULL};
    return happened->kind < source->system->event_kind_count
               ? &source->system->event_kinds[happened->kind]
               : &unknown;
}

const char *trace_object(const scene *source, const event *happened) {
    event own = *happened;
    const scene *owner = event_owner(source, &own);
    return owner->system->object_name ? owner->system->object_name(owner->setup, own.object) : NULL;
}

json_t *trace_events(const world *source) {
    json_t *events = json_array();
    for (size_t i = 0; i < source->events.count; i++) {
        const event *happened = &source->events.items[i];
        event own = *happened;
        const scene *owner = event_owner(source->scene, &own);
        const event_kind *kind = trace_kind(owner, &own);
        json_t *position =
            json_pack("[oo]", json_figure((double)happened->x), json_figure((double)happened->y));
        if (owner->facts.dimensions == 3)
            position = json_with_item(position, json_figure((double)happened->z));
        json_t *entry = json_pack(
            "{sf sI ss ss ss? so}", "time", scene_seconds(source->scene, happened->time), "substep",
            (json_int_t)happened->time, "system", owner->system->name, "kind", kind->name, "object",
            trace_object(source->scene, happened), "position", position);
        if (kind->value_name)
            entry = json_with_member(entry, kind->value_name, json_figure((double)happened->value));
        const double size = effect_size(source->scene, happened);
        if (size > 0)
            entry = json_with_member(entry, "size", json_figure(size));
        events = json_with_item(events, entry);
    }
    return events;
}

static json_t *trace_effects(const world *source) {
    const effect_levels now = effects_now(source), peak = effects_peak(source);
    return json_pack("{si sf sf si sf sf}", "lights", now.lights, "flash", now.flash, "trauma",
                     now.trauma, "peak_lights", peak.lights, "peak_flash", peak.flash,
                     "peak_trauma", peak.trauma);
}

json_t *trace_result(const world *source) {
    const system_kind *system = source->scene->system;
    return json_pack(
        "{ss si so si sI sf so so so so}", "format", "brisance run", "version", 1, "scene",
        json_text(source->scene->name), "revision", system->revision, "steps",
        (json_int_t)source->substep, "time", scene_seconds(source->scene, source->substep), "hash",
        json_sprintf(HASH_FORMAT, world_hash(source)), "events", trace_events(source), "effects",
        trace_effects(source), "summary", scene_summaries(source->scene, &source->plan));
}
