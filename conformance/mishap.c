#include "conformance/mishap.h"

#include "conformance/check.h"
#include "conformance/perturb.h"
#include "conformance/reproducer.h"
#include "engine/shaders.h"
#include "formats/json.h"

#include <stdlib.h>

static void add_place(json_t *result, const char *stage_name, json_t *words) {
    if (stage_name)
        json_object_set_new(result, "stage", json_string(stage_name));
    json_object_set_new(
        result, "detail",
        json_sprintf("%s: %s", json_string_value(words), json_text_at(result, "detail")));
    json_decref(words);
}

static void describe_tasks(const mishap *what, const reproducer_source *source, json_t *result) {
    const task last = source->tasks[source->task_count - 1];
    const char *name = source->before->dispatches[last.dispatch].stage->name;
    const substep_range submit = what->blamed.substeps;
    const bool narrowed = what->blamed.kind == ACTIVITY_TASKS;
    json_object_set_new(result, "substep", json_integer(narrowed ? last.substep : submit.first));
    if (!narrowed)
        add_place(result, NULL,
                  json_sprintf("in a submit of substeps %u to %u, though not when its dispatches "
                               "were run again (try --repeat)",
                               submit.first, submit.first + submit.length - 1));
    else if (source->task_count > 1)
        add_place(result, name,
                  json_sprintf("substep %u, stage %s, as the last of %zu dispatches in a submit",
                               last.substep, name, source->task_count));
    else
        add_place(result, name, json_sprintf("substep %u, stage %s", last.substep, name));
}

static bool record_tasks(const mishap *what, world *before, world *after, reproducer_source source,
                         json_t *result, failure *why) {
    const activity *blamed = &what->blamed;
    spoil_transients(before, 0);
    size_t count = 0;
    task *tasks = reach_substep(before, blamed->substeps.first, (heartbeat){0}, why)
                      ? world_tasks(before, blamed->substeps.length, &count, why)
                      : NULL;
    const size_t end = blamed->kind == ACTIVITY_TASKS ? blamed->end : count;
    bool good = tasks && (end || FAIL(why, FAILURE_DEVICE, "the submit held no dispatch")) &&
                world_execute(before, (job){.tasks = tasks, .task_count = blamed->begin}, why);
    if (good) {
        source.before = &before->plan;
        source.after = &after->plan;
        source.tasks = tasks + blamed->begin;
        source.task_count = end - blamed->begin;
        describe_tasks(what, &source, result);
        world_adopt(after, before, LANE_ANY_KIND);
        good = world_execute(after, (job){.tasks = source.tasks, .task_count = source.task_count},
                             why) &&
               reproducer_write(&source, what->reproducer_stem, result, why);
    }
    free(tasks);
    return good;
}

static bool record(const mishap *what, const embedded_file *shaders, json_t *result, failure *why) {
    reproducer_source source = {.shaders = shaders,
                                .form = what->form,
                                .math = what->blamed.math,
                                .rounds_to_even = what->rounds_to_even,
                                .about = result};
    if (what->blamed.kind == ACTIVITY_COMPILING) {
        source.compiled = shader_stage_at(what->blamed.stage);
        add_place(result, source.compiled->name,
                  json_sprintf("while stage %s was compiled with %s math", source.compiled->name,
                               math_names[source.math]));
        return reproducer_write(&source, what->reproducer_stem, result, why);
    }
    source.scene = what->scene;
    const world_options on_ref = {.ref = what->ref};
    world *before = world_create(what->scene, on_ref, why),
          *after = before ? world_create(what->scene, on_ref, why) : NULL;
    const bool good = after && record_tasks(what, before, after, source, result, why);
    world_destroy(before);
    world_destroy(after);
    return good;
}

void mishap_record(const mishap *what, json_t *result) {
    failure why;
    embedded_file *shaders = what->form.generated ? generated_shaders(what->form, &why) : NULL;
    const bool good = (shaders || !what->form.generated) && record(what, shaders, result, &why);
    generated_shaders_free(shaders);
    if (good)
        return;
    json_t *cause = json_text(why.message);
    json_object_set_new(result, "detail",
                        json_sprintf("%s; no reproducer: %s", json_text_at(result, "detail"),
                                     json_string_value(cause)));
    json_decref(cause);
}
