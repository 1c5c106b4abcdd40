#include "conformance/subjects.h"

#include "conformance/check.h"
#include "engine/registry.h"
#include "engine/shaders.h"

#include <stdlib.h>

scene *subject_load(subject_origin origin, const char *name, const char *source, failure *why) {
    return origin == SUBJECT_RANDOM ? scene_parse(source, strlen(source), name, NULL, why)
                                    : scene_load(source, NULL, why);
}

static const subject *find(const subject_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0)
            return &list->items[i];
    return NULL;
}

static void release(subject *item) {
    scene_destroy(item->scene);
    free(item->name);
    free(item->source);
}

static bool add(subject_list *list, subject_origin origin, const char *name, const char *source,
                failure *why) {
    const bool has_scene = origin != SUBJECT_ORPHAN && origin != SUBJECT_STAGE;
    subject item = {origin, .scene = has_scene ? subject_load(origin, name, source, why) : NULL};
    if (has_scene && !item.scene)
        return false;
    item.name = text_copy(item.scene ? item.scene->name : name, why);
    item.source = text_copy(source, why);
    const subject *twin = item.name && item.source ? find(list, item.name) : NULL;
    subject *items =
        item.name && item.source && !twin ? grow(list->items, list->count, sizeof item, why) : NULL;
    if (items) {
        list->items = items;
        items[list->count++] = item;
        return true;
    }
    /* A user's scene hides a stock scene of its name, but two of the user's may not share one. */
    const bool harmless = twin && (origin != SUBJECT_FILE || strcmp(twin->source, source) == 0);
    if (twin && !harmless)
        failure_set(why, FAILURE_INPUT, "%s and %s would both be called %s; rename one",
                    twin->source, source, item.name);
    release(&item);
    return harmless;
}

bool subjects_add_file(subject_list *list, const char *path, failure *why) {
    return add(list, SUBJECT_FILE, path, path, why);
}

bool subjects_add_stock(subject_list *list, failure *why) {
    const catalog stock = stock_scenes();
    name_list names;
    bool good = catalog_list(&stock, &names, why);
    for (size_t i = 0; good && i < names.count; i++)
        good = add(list, SUBJECT_STOCK, names.names[i], names.names[i], why);
    name_list_release(&names);
    return good;
}

bool subjects_add_stages(subject_list *list, failure *why) {
    bool good = true;
    for (uint32_t i = 0; good && shader_stage_at(i); i++) {
        char *name = text_format(why, COMPILE_PREFIX "%s", shader_stage_at(i)->name);
        good = name && add(list, SUBJECT_STAGE, name, shader_stage_at(i)->name, why);
        free(name);
    }
    return good;
}

static bool add_random(subject_list *list, const system_kind *system, uint32_t seed, failure *why) {
    text written = {0};
    system->write_random_scene(&written, seed);
    char *source = text_finish(&written, why),
         *name = text_format(why, "%s.random_%u", system->name, seed);
    const bool good = source && name && add(list, SUBJECT_RANDOM, name, source, why);
    free(name);
    free(source);
    return good;
}

bool subjects_add_random(subject_list *list, uint32_t count, uint32_t first_seed, failure *why) {
    const system_kind *able[MAX_SYSTEMS];
    size_t able_count = 0;
    for (size_t i = 0; systems[i]; i++)
        if (systems[i]->write_random_scene)
            able[able_count++] = systems[i];
    for (uint32_t seed = first_seed; able_count && seed < first_seed + count; seed++)
        if (!add_random(list, able[seed % able_count], seed, why))
            return false;
    return true;
}

static bool add_from_golden(subject_list *list, const catalog *goldens, const char *name,
                            failure *why) {
    failure unread;
    golden *trace = golden_read(goldens, name, &unread);
    const catalog stock = stock_scenes();
    const bool of_file = trace && *trace->file;
    char *source =
        of_file ? text_format(why, "%s/%s", goldens->folder, trace->file) : text_copy(name, why);
    subject_origin origin = of_file ? SUBJECT_FILE : SUBJECT_STOCK;
    if (source && !(of_file ? os_is_file(source) : catalog_has(&stock, name)))
        origin = SUBJECT_ORPHAN;
    const bool good = source && add(list, origin, name, source, why) &&
                      (find(list, name) || add(list, SUBJECT_ORPHAN, name, source, why));
    free(source);
    golden_destroy(trace);
    return good;
}

bool subjects_add_from_goldens(subject_list *list, const catalog *goldens, failure *why) {
    name_list names;
    bool good = catalog_list(goldens, &names, why);
    for (size_t i = 0; good && i < names.count; i++)
        good = find(list, names.names[i]) || add_from_golden(list, goldens, names.names[i], why);
    name_list_release(&names);
    return good;
}

const subject *subjects_sample(const subject_list *list, size_t turn) {
    const subject *firsts[MAX_SYSTEMS];
    size_t count = 0;
    for (const system_kind *const *system = systems; *system; system++)
        for (const subject *item = list->items; item < list->items + list->count; item++)
            if (item->origin == SUBJECT_STOCK && !item->scene->part_count &&
                item->scene->system == *system && !(*system)->judge && !item->scene->full_only) {
                firsts[count++] = item;
                break;
            }
    return count ? firsts[turn % count] : NULL;
}

void subjects_release(subject_list *list) {
    for (size_t i = 0; i < list->count; i++)
        release(&list->items[i]);
    free(list->items);
    *list = (subject_list){0};
}
