#include "engine/backends.h"

#include "core/heap.h"
#include "engine/form_choice.h"
#include "engine/registry.h"

#include <string.h>

enum { MOST_FORM_NAMES = 16 };

static bool is_among(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

bool form_check_name(const char *name, failure *why) {
    const char *names[MOST_FORM_NAMES] = {"plain", "tuned", "auto"};
    size_t count = 3;
    for (const system_kind *const *system = systems; *system; system++)
        for (const form_tuning *way = (*system)->tunings; way && way->name; way++)
            if (count < MOST_FORM_NAMES && !is_among(way->name, names, count))
                names[count++] = way->name;
    return is_among(name, names, count) ||
           FAIL(why, FAILURE_INPUT, "there is no form \"%.40s\"; %s", name,
                text_advise(name, names, count).words);
}

static const form_tuning *tunings_of(const scene *source, size_t part) {
    return (source->part_count ? source->parts[part] : source)->system->tunings;
}

bool form_may_apply(const scene *source, const char *name, bool on_device) {
    for (size_t part = 0; part < scene_system_count(source); part++)
        for (const form_tuning *way = tunings_of(source, part); way && way->name; way++)
            if (way->on_device == on_device &&
                (strcmp(name, "tuned") == 0 || strcmp(name, way->name) == 0))
                return true;
    return false;
}

tuned_form *form_of(const world *source, const char *name, bool on_device, failure *why) {
    const form_tuning *tables[PLAN_MAX_PARTS];
    for (size_t part = 0; part < scene_system_count(source->scene); part++)
        tables[part] = tunings_of(source->scene, part);
    return form_create(&source->plan, tables, strcmp(name, "tuned") == 0 ? NULL : name, on_device,
                       why);
}

static bool open_backend(world *target, const world_options *options, failure *why) {
    const plan *source = target->form ? &target->form->plan : &target->plan;
    target->backend = options->device ? gpu_backend_create(options->device, source, options->math,
                                                           options->shaders, why)
                                      : ref_backend_create(source, options->ref, why);
    if (!target->backend || !target->form)
        return target->backend != NULL;
    const job first = {.upload = form_private_lanes(target->form), .deferred = true};
    return lane_set_is_empty(&first.upload) ||
           target->backend->execute(target->backend, &first, why);
}

static bool is_any_chosen(const tuned_form *source) {
    for (size_t i = 0; i < source->count; i++)
        if (source->substitutions[i].chosen)
            return true;
    return false;
}

static bool open_plain(world *target, const world_options *options, failure *why) {
    if (target->backend)
        target->backend->destroy(target->backend);
    form_destroy(target->form);
    target->form = NULL;
    return open_backend(target, options, why);
}

/* A device that cannot make or run the tuned form still has the plain one. */
static bool open_fastest(world *target, const world_options *options, failure *why) {
    const bool is_known = form_recall_choices(target->form, options->device);
    if (!is_any_chosen(target->form) || !open_backend(target, options, why) ||
        !(is_known || form_time_choices(target, options->device, why)))
        return open_plain(target, options, why);
    return true;
}

static bool open_chosen(world *target, const world_options *options, failure *why) {
    const char *name = options->form ? options->form : "plain";
    if (!form_check_name(name, why))
        return false;
    const bool chooses = strcmp(name, "auto") == 0;
    /* In native math the forms' bits may differ, and no result may hang on a timing. */
    const bool is_inexact = target->math == MATH_NATIVE;
    /* The tunings of `ref` are written in SIMD registers. */
    const bool is_scalar = !options->device && options->ref.simd == SIMD_OFF;
    if (strcmp(name, "plain") == 0 || (chooses && (is_inexact || is_scalar)))
        return open_backend(target, options, why);
    target->form = form_of(target, chooses ? "tuned" : name, options->device != NULL, why);
    if (!target->form)
        return false;
    if (!target->form->count)
        return open_plain(target, options, why);
    return chooses && options->device ? open_fastest(target, options, why)
                                      : open_backend(target, options, why);
}

/* A device may be shared, so what it keeps, such as pipelines, must outlast this world's heap. */
bool backend_create(world *target, const world_options *options, failure *why) {
    if (!options->device)
        return open_chosen(target, options, why);
    heap *own = heap_enter(NULL);
    const bool good = open_chosen(target, options, why);
    heap_enter(own);
    return good;
}
