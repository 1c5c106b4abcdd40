/* Writes a reproducer. */
#include "conformance/reproducer.h"

#include "conformance/examine.h"
#include "formats/json.h"
#include "formats/packed.h"

#include <stdlib.h>

const char *const access_names[] = {"read", "write", "update", "sum", "atomic"};
const char *const binding_names[] = {"plain", "robust", "addresses"};
const char *const lane_type_names[] = {"float", "int", "uint", "struct"};

static bool add_lanes(const reproducer_source *source, json_t *lanes, failure *why) {
    const lane_set used = plan_touched(source->before, source->tasks, source->task_count, false);
    const lane_set written = plan_touched(source->before, source->tasks, source->task_count, true);
    for (size_t i = 0; i < source->before->lane_count; i++) {
        if (!lane_set_has(&used, i))
            continue;
        const lane *input = &source->before->lanes[i];
        json_t *entry = json_pack("{ss sI sI}", "type", lane_type_names[input->type], "count",
                                  (json_int_t)input->count, "planes", (json_int_t)input->planes);
        json_object_set_new(lanes, input->name, entry);
        if (input->kind == LANE_TRANSIENT)
            json_object_set_new(entry, "transient", json_true());
        const bool unchecked = lane_set_has(&source->unchecked, i);
        if (unchecked)
            json_object_set_new(entry, "unchecked", json_true());
        if (!packed_set(entry, "input", input->data, lane_bytes(input), why) ||
            (lane_set_has(&written, i) && !unchecked &&
             !packed_set(entry, "expected", source->after->lanes[i].data, lane_bytes(input), why)))
            return false;
    }
    return true;
}

static bool add_stage(const reproducer_source *source, const stage *declared, json_t *stages,
                      failure *why) {
    if (json_object_get(stages, declared->name))
        return true;
    json_t *accesses = json_array(), *entry = json_pack("{so}", "access", accesses);
    json_object_set_new(stages, declared->name, entry);
    for (size_t slot = 0; slot < declared->slot_count; slot++)
        json_array_append_new(accesses, json_string(access_names[declared->slots[slot].access]));
    size_t bytes = 0;
    uint32_t *code =
        gpu_shader_code_in(source->shaders, declared->name, source->math, false, &bytes, why);
    const bool good = code && packed_set(entry, "spirv", code, bytes, why);
    json_object_set_new(entry, "spirv_bytes", json_integer((json_int_t)bytes));
    json_object_set_new(entry, "argument_bytes",
                        json_integer((json_int_t)declared->argument_bytes));
    free(code);
    return good;
}

static json_t *describe_task(const plan *source, task work) {
    const dispatch *call = &source->dispatches[work.dispatch];
    json_t *lanes = json_array(), *arguments = json_array();
    for (size_t slot = 0; slot < call->stage->slot_count; slot++)
        json_array_append_new(lanes, json_string(source->lanes[call->lanes[slot]].name));
    for (size_t word = 0; word < call->stage->argument_bytes / sizeof(uint32_t); word++)
        json_array_append_new(arguments, json_integer(work.arguments[word]));
    json_t *extent_slot = call->extent_slot ? json_integer(call->extent_slot - 1) : NULL;
    return json_pack("{ss sI sI so* so so}", "stage", call->stage->name, "substep",
                     (json_int_t)work.substep, "count", (json_int_t)work.count, "extent_slot",
                     extent_slot, "lanes", lanes, "arguments", arguments);
}

static bool write_json(const reproducer_source *source, const char *path, failure *why) {
    json_t *dispatches = json_array(), *stages = json_object(), *lanes = json_object();
    json_t *whole = json_pack(
        "{ss si ss ss ss ss si ss ss so? so so so}", "format", REPRODUCER_FORMAT, "version",
        REPRODUCER_VERSION, "brisance", BRISANCE_VERSION, "case",
        json_text_at(source->about, "name"), "device", json_text_at(source->about, "device"),
        "driver", json_text_at(source->about, "driver"), "revision",
        source->scene ? source->scene->system->revision : 0, "math", math_names[source->math],
        "binding", binding_names[form_binding(source->form)], "divergence",
        source->found ? divergence_json(source->before, source->found) : NULL, "dispatches",
        dispatches, "stages", stages, "lanes", lanes);
    if (!whole)
        return FAIL(why, FAILURE_MEMORY, "out of memory while writing %s", path);
    bool good = source->scene ? add_lanes(source, lanes, why)
                              : add_stage(source, source->compiled, stages, why);
    for (size_t i = 0; good && i < source->task_count; i++) {
        json_array_append_new(dispatches, describe_task(source->before, source->tasks[i]));
        good = add_stage(source, source->before->dispatches[source->tasks[i].dispatch].stage,
                         stages, why);
    }
    good = good && json_write_file(path, whole, why);
    json_decref(whole);
    return good;
}

static bool write_amber(const reproducer_source *source, const char *stem, json_t *result,
                        failure *why) {
    char *path = text_format(why, "%s.amber", stem), *script = amber_script(source, why);
    const bool good = path && script && os_write_file(path, script, strlen(script), why);
    if (good)
        json_object_set_new(result, "amber", json_text(path));
    free(script);
    free(path);
    return good;
}

static bool write_spirv(const reproducer_source *source, const char *stem, json_t *result,
                        failure *why) {
    size_t bytes = 0;
    char *path = text_format(why, "%s.spv", stem);
    uint32_t *code = gpu_shader_code_in(source->shaders, json_text_at(result, "stage"),
                                        source->math, source->rounds_to_even, &bytes, why);
    const bool good = path && code && os_write_file(path, code, bytes, why);
    if (good)
        json_object_set_new(result, "spirv", json_text(path));
    free(code);
    free(path);
    return good && examine_write_glsl(json_text_at(result, "stage"), stem, result, why);
}

/* Our scripts declare buffers and no more, and compare whole lanes. */
static bool suits_amber(const reproducer_source *source) {
    const lane_set none = {0};
    bool suits = form_binding(source->form) == GPU_BIND_PLAIN &&
                 memcmp(&source->unchecked, &none, sizeof none) == 0;
    for (size_t i = 0; suits && i < source->task_count; i++)
        suits = gpu_shader_is_basic(
            source->shaders, source->before->dispatches[source->tasks[i].dispatch].stage->name,
            source->math);
    return suits;
}

bool reproducer_write(const reproducer_source *source, const char *stem, json_t *result,
                      failure *why) {
    char *folder = text_copy(stem, why), *path = text_format(why, "%s.repro.json", stem);
    char *slash = folder ? strrchr(folder, '/') : NULL;
    if (slash)
        *slash = '\0';
    const bool good =
        folder && path && (!slash || os_make_folder(folder, why)) && write_json(source, path, why);
    if (good)
        json_object_set_new(result, "reproducer", json_text(path));
    free(path);
    free(folder);
    const bool has_equal_bits =
        source->found ? source->found->allowed == 0 : source->scene && source->math == MATH_EXACT;
    return good && (!json_object_get(result, "stage") || write_spirv(source, stem, result, why)) &&
           (!has_equal_bits || !suits_amber(source) || write_amber(source, stem, result, why));
}
