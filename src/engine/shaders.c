#include "engine/shaders.h"

#include "engine/registry.h"
#include "ref/backend.h"

#include <string.h>

enum { MOST_TUNED_STAGES = 64 };

typedef struct {
    const stage *items[MOST_TUNED_STAGES];
    uint32_t count;
} stage_list;

static void add_once(stage_list *list, const stage *added) {
    for (uint32_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i]->name, added->name) == 0)
            return;
    if (list->count < MOST_TUNED_STAGES)
        list->items[list->count++] = added;
}

const stage *shader_stage_at(uint32_t index) {
    uint32_t plain = 0;
    while (plain < index && ref_stage_at(plain))
        plain++;
    if (ref_stage_at(plain))
        return ref_stage_at(plain);
    stage_list tuned = {0};
    for (const system_kind *const *system = systems; *system; system++)
        for (const form_tuning *way = (*system)->tunings; way && way->name; way++)
            for (size_t i = 0; i < TUNING_MAX_STAGES && way->stages[i]; i++)
                add_once(&tuned, way->stages[i]());
    return index - plain < tuned.count ? tuned.items[index - plain] : NULL;
}

uint32_t shader_stage_index(const char *name) {
    uint32_t index = 0;
    while (shader_stage_at(index) && strcmp(shader_stage_at(index)->name, name) != 0)
        index++;
    return index;
}
