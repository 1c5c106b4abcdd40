/* Reads a reproducer, and runs it. */
#include "conformance/reproducer.h"
#include "conformance/verdict.h"
#include "core/list.h"
#include "formats/json.h"
#include "formats/packed.h"
#include "formats/spirv.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_STAGES = 512,
    MAX_DISPATCHES = 1 << 20,
    MAX_PLANES = 64,
    MAX_SHADER_BYTES = 4 << 20,
    MAX_LANE_WORDS = 32 << 20
};

struct reproducer {
    json_t *file; /* owns the stages' names */
    const char *path;
    plan actual, expected;
    stage stages[MAX_STAGES];
    embedded_file shaders[MAX_STAGES + 1];
    size_t stage_count;
    task *tasks;
    lane_set compared, unchecked;
    gpu_binding binding;
    divergence watched;
};

static bool damaged(const reproducer *loaded, const char *part, const char *name, failure *why) {
    return FAIL(why, FAILURE_INPUT, "%s: damaged reproducer: %s %.60s is missing or out of range",
                loaded->path, part, name);
}

static bool read_word(const json_t *value, uint32_t least, uint32_t most, uint32_t *word) {
    *word = (uint32_t)json_integer_value(value);
    return json_is_integer(value) && json_integer_value(value) >= least &&
           json_integer_value(value) <= most;
}

static bool read_choice(const json_t *value, const char *const *names, int count, int *chosen) {
    for (*chosen = 0; json_is_string(value) && *chosen < count; ++*chosen)
        if (strcmp(json_string_value(value), names[*chosen]) == 0)
            return true;
    return false;
}

static bool read_lane(reproducer *loaded, const char *name, const json_t *entry, failure *why) {
    uint32_t count = 0, planes = 0;
    int type = 0;
    if (!read_choice(json_object_get(entry, "type"), lane_type_names, LANE_STRUCT + 1, &type) ||
        !read_word(json_object_get(entry, "planes"), 1, MAX_PLANES, &planes) ||
        !read_word(json_object_get(entry, "count"), 1, MAX_LANE_WORDS / planes, &count))
        return damaged(loaded, "lane", name, why);
    const lane_kind kind =
        json_is_true(json_object_get(entry, "transient")) ? LANE_TRANSIENT : LANE_STATE;
    const lane *input = plan_add_lane(&loaded->actual, name, kind, (lane_type)type, count, planes);
    const lane *output =
        plan_add_lane(&loaded->expected, name, kind, (lane_type)type, count, planes);
    if (!input || !output || !packed_get(entry, "input", input->data, lane_bytes(input)))
        return damaged(loaded, "the input of lane", name, why);
    if (json_is_true(json_object_get(entry, "unchecked")))
        lane_set_add(&loaded->unchecked, loaded->actual.lane_count - 1);
    if (!json_object_get(entry, "expected"))
        return true;
    lane_set_add(&loaded->compared, loaded->actual.lane_count - 1);
    return packed_get(entry, "expected", output->data, lane_bytes(output)) ||
           damaged(loaded, "the output of lane", name, why);
}

static bool read_stage(reproducer *loaded, const char *name, const json_t *entry, failure *why) {
    const json_t *accesses = json_object_get(entry, "access");
    uint32_t argument_bytes = 0, bytes = 0;
    if (loaded->stage_count == MAX_STAGES || json_array_size(accesses) > STAGE_MAX_SLOTS ||
        !read_word(json_object_get(entry, "argument_bytes"), 0, STAGE_MAX_ARGUMENT_BYTES,
                   &argument_bytes) ||
        !read_word(json_object_get(entry, "spirv_bytes"), 1, MAX_SHADER_BYTES, &bytes) ||
        (argument_bytes | bytes) % sizeof(uint32_t))
        return damaged(loaded, "stage", name, why);
    stage *declared = &loaded->stages[loaded->stage_count];
    *declared = (stage){name, argument_bytes, .slot_count = json_array_size(accesses)};
    for (size_t slot = 0; slot < declared->slot_count; slot++) {
        int access = 0;
        if (!read_choice(json_array_get(accesses, slot), access_names, ACCESS_ATOMIC + 1, &access))
            return damaged(loaded, "an access of stage", name, why);
        declared->slots[slot].access = (stage_access)access;
    }
    void *code = allocate(bytes, 1, why);
    loaded->shaders[loaded->stage_count++] = (embedded_file){name, code, bytes};
    return code && ((packed_get(entry, "spirv", code, bytes) &&
                     spirv_is_well_formed((spirv_module){code, bytes / sizeof(uint32_t)})) ||
                    damaged(loaded, "the shader of stage", name, why));
}

/* Only a list has one. Its lane must start as a true extent, within the dispatch's capacity. */
static bool read_extent_slot(const plan *source, const json_t *value, dispatch *call) {
    uint32_t slot = 0;
    if (!value)
        return true;
    if (!read_word(value, 0, STAGE_MAX_SLOTS, &slot) || slot >= call->stage->slot_count)
        return false;
    call->extent_slot = (uint8_t)(slot + 1);
    const lane *counter = plan_extent_lane(source, call);
    if (counter->count != WORDS_OF(list_extent))
        return false;
    const list_extent *given = counter->data, most = extent_of(call->count);
    return given->groups_x <= most.groups_x && given->groups_y <= most.groups_y &&
           given->groups_z <= 1;
}

static bool read_dispatch(reproducer *loaded, uint32_t index, const json_t *entry, failure *why) {
    const char *name = json_text_at(entry, "stage");
    const embedded_file *shader = embedded_find(loaded->shaders, name);
    dispatch *call = &loaded->actual.dispatches[index];
    uint32_t substep = 0;
    if (!shader || !read_word(json_object_get(entry, "count"), 1, INT32_MAX, &call->count) ||
        !read_word(json_object_get(entry, "substep"), 0, UINT32_MAX, &substep))
        return damaged(loaded, "a dispatch of", name, why);
    loaded->tasks[index] = plan_task(&loaded->actual, index, substep);
    call->stage = &loaded->stages[shader - loaded->shaders];
    for (size_t slot = 0; slot < call->stage->slot_count; slot++) {
        const char *lane_name =
            json_string_value(json_array_get(json_object_get(entry, "lanes"), slot));
        const lane *bound = lane_name ? plan_find_lane(&loaded->actual, lane_name) : NULL;
        if (!bound)
            return damaged(loaded, "a lane of", name, why);
        call->lanes[slot] = (uint16_t)(bound - loaded->actual.lanes);
        if (call->stage->slots[slot].access != ACCESS_READ &&
            !lane_set_has(&loaded->compared, call->lanes[slot]) &&
            !lane_set_has(&loaded->unchecked, call->lanes[slot]))
            return damaged(loaded, "the output of lane", lane_name, why);
    }
    for (size_t word = 0; word < call->stage->argument_bytes / sizeof(uint32_t); word++)
        if (!read_word(json_array_get(json_object_get(entry, "arguments"), word), 0, UINT32_MAX,
                       &call->arguments[word]))
            return damaged(loaded, "an argument of", name, why);
    return read_extent_slot(&loaded->actual, json_object_get(entry, "extent_slot"), call) ||
           damaged(loaded, "the extent of", name, why);
}

static bool read_dispatches(reproducer *loaded, failure *why) {
    const json_t *list = json_object_get(loaded->file, "dispatches");
    const size_t count = json_array_size(list);
    if (!json_is_array(list) || count > MAX_DISPATCHES || (!count && loaded->stage_count != 1))
        return damaged(loaded, "the list of", "dispatches", why);
    loaded->actual.dispatches = allocate(count, sizeof(dispatch), why);
    loaded->actual.dispatch_count = count;
    loaded->tasks = allocate(count, sizeof(task), why);
    bool good = loaded->actual.dispatches && loaded->tasks;
    for (uint32_t i = 0; good && i < count; i++)
        good = read_dispatch(loaded, i, json_array_get(list, i), why);
    return good;
}

/* A fault found by tolerance is one value's: the others may differ a little by right. */
static bool read_watched(reproducer *loaded, failure *why) {
    const json_t *found = json_object_get(loaded->file, "divergence");
    const lane *watched = plan_find_lane(&loaded->actual, json_text_at(found, "lane"));
    if (!json_object_get(found, "tolerance"))
        return true;
    loaded->watched.allowed = json_figure_at(found, "tolerance");
    if (!watched || !(loaded->watched.allowed > 0) ||
        !read_word(json_object_get(found, "element"), 0, watched->count - 1,
                   &loaded->watched.element) ||
        !read_word(json_object_get(found, "component"), 0, watched->planes - 1,
                   &loaded->watched.plane))
        return damaged(loaded, "the", "divergence", why);
    loaded->watched.lane = (size_t)(watched - loaded->actual.lanes);
    return true;
}

static bool read_binding(reproducer *loaded, failure *why) {
    const json_t *name = json_object_get(loaded->file, "binding");
    int binding = GPU_BIND_PLAIN;
    if (name && !read_choice(name, binding_names, GPU_BINDING_COUNT, &binding))
        return damaged(loaded, "the", "binding", why);
    loaded->binding = (gpu_binding)binding;
    return true;
}

static bool read_members(reproducer *loaded, const char *member,
                         bool (*read)(reproducer *, const char *, const json_t *, failure *),
                         failure *why) {
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach (json_object_get(loaded->file, member), name, entry) {
        if (!read(loaded, name, entry, why))
            return false;
    }
    return true;
}

reproducer *reproducer_read(const char *path, failure *why) {
    reproducer *loaded = allocate(1, sizeof *loaded, why);
    if (!loaded)
        return NULL;
    loaded->path = path;
    loaded->file = json_read_format(path, REPRODUCER_FORMAT, REPRODUCER_VERSION, why);
    if (loaded->file && read_members(loaded, "lanes", read_lane, why) &&
        read_members(loaded, "stages", read_stage, why) && read_dispatches(loaded, why) &&
        read_watched(loaded, why) && read_binding(loaded, why))
        return loaded;
    reproducer_destroy(loaded);
    return NULL;
}

void reproducer_destroy(reproducer *loaded) {
    if (!loaded)
        return;
    for (size_t i = 0; i < loaded->stage_count; i++)
        free((void *)loaded->shaders[i].data);
    plan_release(&loaded->actual);
    plan_release(&loaded->expected);
    json_decref(loaded->file);
    free(loaded->tasks);
    free(loaded);
}

static math_mode math_of(const reproducer *loaded) {
    return strcmp(json_text_at(loaded->file, "math"), "native") == 0 ? MATH_NATIVE : MATH_EXACT;
}

static divergence difference_in(const reproducer *loaded) {
    const plan *actual = &loaded->actual;
    if (loaded->watched.allowed > 0)
        return watched_difference(&loaded->expected, actual, loaded->watched);
    /* Inexact dispatches that a driver did not finish have only to finish. */
    if (math_of(loaded) == MATH_NATIVE && json_is_null(json_object_get(loaded->file, "divergence")))
        return (divergence){0};
    return first_difference(&loaded->expected, actual, loaded->compared);
}

static json_t *judge(const reproducer *loaded) {
    const plan *actual = &loaded->actual;
    const size_t count = actual->dispatch_count;
    divergence found = difference_in(loaded);
    found.substep = count ? loaded->tasks[count - 1].substep : 0;
    found.stage = count == 1 ? actual->dispatches[0].stage->name : NULL;
    text words = {0};
    if (found.count)
        divergence_describe(&words, actual, &found);
    else
        text_add(&words, "as expected; dispatches run: %zu", count);
    json_t *result = json_pack("{ss ss so so?}", "name", json_text_at(loaded->file, "case"),
                               "status", status_names[found.count ? STATUS_FAIL : STATUS_PASS],
                               "detail", json_text(words.data ? words.data : ""), "divergence",
                               found.count ? divergence_json(actual, &found) : NULL);
    free(words.data);
    return result;
}

static json_t *replay_on(reproducer *loaded, gpu_device *device, failure *why) {
    const math_mode math = math_of(loaded);
    if (!loaded->actual.dispatch_count)
        return gpu_compile_stage(device, loaded->stages, math, loaded->shaders, why) ? judge(loaded)
                                                                                     : NULL;
    backend *runner = gpu_backend_create(device, &loaded->actual, math, loaded->shaders, why);
    if (!runner)
        return NULL;
    const job work = {plan_select(&loaded->actual, LANE_ANY_KIND), loaded->tasks,
                      loaded->actual.dispatch_count, .download = loaded->compared};
    const bool ran = runner->execute(runner, &work, why);
    runner->destroy(runner);
    return ran ? judge(loaded) : NULL;
}

json_t *reproducer_replay(reproducer *loaded, gpu_device *device, failure *why) {
    gpu_device *bound = loaded->binding == GPU_BIND_PLAIN
                            ? gpu_device_retain(device)
                            : gpu_device_reopen(device, loaded->binding, why);
    json_t *result = bound ? replay_on(loaded, bound, why) : NULL;
    gpu_device_close(bound);
    return result;
}
