#include "bench/agenda.h"

#include "engine/catalog.h"
#include "engine/registry.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { NAME_SIZE = 128 };
#define LARGEST_SIZE 1e9

static const uint64_t sweep_sizes[] = {500, 1000, 3000, 10000, 30000, 100000, 300000, 1000000};
/* Even the slowest device is swept over a factor of more than 100. */
enum { LARGEST_REQUIRED_SIZE = 100000 };

typedef struct {
    agenda *list;
    const char *const *assignments;
    size_t matches;
    bool is_stock_name; /* then it means that scene alone, though a family may have the name too */
    name_list known;    /* what a word could have named, for advice */
} reading;

/* Takes the scene and its source, whether or not it succeeds. */
static bool add(reading *state, trial added, failure *why) {
    agenda *list = state->list;
    bool good = added.scene != NULL, repeated = false;
    for (size_t i = 0; good && i < list->count; i++) {
        const scene *other = list->trials[i].scene;
        if (strcmp(other->name, added.scene->name) != 0)
            continue;
        repeated = true;
        if (other->hash != added.scene->hash || list->trials[i].family != added.family)
            good = FAIL(why, FAILURE_INPUT,
                        "two benchmarks would be named %s; rename one, or run them apart",
                        other->name);
    }
    state->matches++;
    trial *all = good && !repeated ? grow(list->trials, list->count, sizeof *all, why) : NULL;
    if (!all) {
        trial_release(&added);
        return good && repeated;
    }
    list->trials = all;
    all[list->count++] = added;
    return true;
}

static bool add_named(reading *state, const char *name, failure *why) {
    scene *loaded = scene_load(name, state->assignments, why);
    if (loaded && loaded->system->judge) {
        scene_destroy(loaded);
        return FAIL(why, FAILURE_INPUT, "%s probes a device's arithmetic, and is not a benchmark",
                    name);
    }
    return add(state, (trial){.scene = loaded}, why);
}

static bool add_sized(reading *state, const char *name, const scene_family *family, uint64_t size,
                      bool in_sweep, failure *why) {
    char path[2 * NAME_SIZE];
    snprintf(path, sizeof path, "%s@%" PRIu64, name, size);
    text written = {0};
    family->write(&written, size);
    trial added = {.family = in_sweep ? family : NULL,
                   .optional = in_sweep && size > LARGEST_REQUIRED_SIZE,
                   .source = text_finish(&written, why)};
    if (added.source)
        added.scene =
            scene_parse(added.source, strlen(added.source), path, state->assignments, why);
    return add(state, added, why);
}

/* With `size` at 0, the whole sweep. */
static bool add_families(reading *state, const char *pattern, uint64_t size, failure *why) {
    bool good = true;
    for (const system_kind *const *kind = systems; *kind; kind++)
        for (const scene_family *family = (*kind)->families; good && family && family->name;
             family++) {
            char name[NAME_SIZE];
            snprintf(name, sizeof name, "%s.%s", (*kind)->name, family->name);
            good = name_list_add(&state->known, name, strlen(name), why);
            if (!os_matches(pattern, name))
                continue;
            for (size_t i = 0; good && i < (size ? 1 : COUNT_OF(sweep_sizes)); i++)
                good = add_sized(state, name, family, size ? size : sweep_sizes[i], !size, why);
        }
    return good;
}

static bool is_probe(const char *stock_name) {
    const size_t length = strcspn(stock_name, ".");
    for (const system_kind *const *kind = systems; *kind; kind++)
        if (strlen((*kind)->name) == length && strncmp((*kind)->name, stock_name, length) == 0)
            return (*kind)->judge != NULL;
    return false;
}

static bool add_stock(reading *state, const char *pattern, failure *why) {
    const catalog stock = stock_scenes();
    name_list names;
    if (!catalog_list(&stock, &names, why))
        return false;
    bool good = true;
    for (size_t i = 0; good && i < names.count; i++) {
        const char *name = names.names[i];
        if (is_probe(name) && strcmp(name, pattern) != 0)
            continue;
        state->is_stock_name |= strcmp(name, pattern) == 0;
        good = name_list_add(&state->known, name, strlen(name), why) &&
               (!os_matches(pattern, name) || add_named(state, name, why));
    }
    name_list_release(&names);
    return good;
}

static bool add_by_size(reading *state, const char *word, const char *at_sign, failure *why) {
    double size = 0;
    if (strcmp(at_sign + 1, "sweep") != 0 &&
        (!text_to_number(at_sign + 1, &size) || size != floor(size) || size < 1 ||
         size > LARGEST_SIZE))
        return FAIL(why, FAILURE_INPUT,
                    "%s: no such file, and the size after @ is not a whole number from 1 to %.0f, "
                    "or \"sweep\"",
                    word, LARGEST_SIZE);
    char pattern[NAME_SIZE];
    snprintf(pattern, sizeof pattern, "%.*s", (int)(at_sign - word), word);
    return add_families(state, pattern, (uint64_t)size, why);
}

static bool add_word(agenda *list, const char *word, const char *const *assignments, failure *why) {
    reading state = {list, .assignments = assignments};
    const char *at_sign = strrchr(word, '@');
    bool good = false;
    if (os_is_file(word))
        good = add_named(&state, word, why);
    else if (at_sign)
        good = add_by_size(&state, word, at_sign, why);
    else
        good = add_stock(&state, word, why) &&
               (state.is_stock_name || add_families(&state, word, 0, why));
    if (good && !state.matches)
        good = FAIL(
            why, FAILURE_INPUT, "%s: no such file, stock scene or family; %s", word,
            text_advise(word, (const char *const *)state.known.names, state.known.count).words);
    name_list_release(&state.known);
    return good;
}

/* Every system's yardsticks, and one sweep: a software driver takes minutes over them all. */
static bool add_defaults(agenda *list, const char *const *assignments, failure *why) {
    char first_family[NAME_SIZE];
    snprintf(first_family, sizeof first_family, "%s.%s", systems[0]->name,
             systems[0]->families->name);
    reading state = {list, .assignments = assignments};
    bool good = true;
    for (const system_kind *const *kind = systems; *kind; kind++)
        for (const char *const *name = (*kind)->yardsticks; good && name && *name; name++)
            good = add_named(&state, *name, why);
    /* For native math, a software driver would compile every system's shaders again. */
    for (size_t i = 1; i < list->count; i++)
        list->trials[i].brief = true;
    good = good && add_families(&state, first_family, 0, why);
    name_list_release(&state.known);
    return good;
}

bool agenda_read(const char *const *words, const char *const *assignments, agenda *result,
                 failure *why) {
    *result = (agenda){0};
    if (!*words)
        return add_defaults(result, assignments, why);
    for (; *words; words++)
        if (!add_word(result, *words, assignments, why))
            return false;
    return true;
}

void agenda_release(agenda *target) {
    for (size_t i = 0; i < target->count; i++)
        trial_release(&target->trials[i]);
    free(target->trials);
    *target = (agenda){0};
}

size_t agenda_sweep_length(const agenda *source, size_t first) {
    const scene_family *family = source->trials[first].family;
    size_t end = first;
    while (family && end < source->count && source->trials[end].family == family)
        end++;
    return end - first;
}
