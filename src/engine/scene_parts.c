/* What the engine asks of the systems in a scene. */
#include "engine/scene.h"

#include "formats/json.h"

#include <string.h>

bool scene_find_part(const scene *source, const char *system, size_t *part, failure *why) {
    const size_t count = scene_system_count(source);
    const char *names[PLAN_MAX_PARTS];
    for (*part = 0; *part < count; ++*part) {
        names[*part] = scene_part(source, *part)->system->name;
        if (system ? text_same_word(system, names[*part]) : count == 1)
            return true;
    }
    const advice hint = text_advise(system ? system : "", names, count);
    return system ? FAIL(why, FAILURE_INPUT, "the scene has no system \"%.60s\"; %s", system,
                         hint.words)
                  : FAIL(why, FAILURE_INPUT, "the scene has several systems, so name one; %s",
                         hint.words);
}

bool scene_read_part(const scene *source, const node *name, size_t *part, failure *why) {
    failure cause;
    if (scene_find_part(source, name->text, part, &cause))
        return true;
    refuse_for(name->at, &cause, why);
    return false;
}

uint32_t scene_blast_kind(const scene *source) {
    uint32_t kind = 0;
    while (kind < source->system->event_kind_count &&
           strcmp(source->system->event_kinds[kind].name, "blast") != 0)
        kind++;
    return kind;
}

bool scene_apply_command(const scene *source, queue *target, uint32_t substep, command *given,
                         failure *why) {
    if (!source->system->apply)
        return command_refuse(source->system->name, given, why);
    const size_t count = target->count;
    os_float_mode saved;
    os_default_float_mode(&saved);
    const bool good = source->system->apply(source->setup, target, substep, given, why) &&
                      queue_check(target, why);
    os_restore_float_mode(&saved);
    if (!good) {
        target->count = count;
        target->trouble.code = FAILURE_NONE;
    }
    return good;
}

json_t *scene_summaries(const scene *source, const plan *state) {
    json_t *summaries = json_object();
    for (size_t part = 0; part < scene_system_count(source); part++) {
        const scene *own = scene_part(source, part);
        const plan *own_state = source->part_count ? state->parts[part].own : state;
        summaries = json_with_member(
            summaries, own->system->name,
            own->system->summarize ? own->system->summarize(own->setup, own_state) : json_object());
    }
    return summaries;
}
