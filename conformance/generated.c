#include "conformance/generated.h"

#include "engine/backends.h"

#include <stdlib.h>

/* Vulkan guarantees work groups of 128 invocations. No subgroup size divides 67 or 125.
 * The systems take turns to give each row its sample. In this order the forms that are slow to
 * compile fall to those with few or short shaders. */
const generated_form generated_forms[] = {
    {"group_64", GENERATE_GROUP_SHAPE, .shape = {64, 1, 1}},
    {"group_67", GENERATE_GROUP_SHAPE, .shape = {67, 1, 1}},
    {"pressure", .kind = GENERATE_PRESSURE},
    {"unoptimized", .kind = GENERATE_UNOPTIMIZED},
    {"robust", .binding = GPU_BIND_ROBUST},
    {"rewritten", .kind = GENERATE_REWRITES},
    {"addresses", .binding = GPU_BIND_ADDRESSES},
    {"group_5x5x5", GENERATE_GROUP_SHAPE, .shape = {5, 5, 5}},
    {0},
};

const generated_form *generated_form_named(const char *name) {
    for (const generated_form *form = generated_forms; name && form->name; form++)
        if (strcmp(form->name, name) == 0)
            return form;
    return NULL;
}

bool suite_form_check_name(const char *name, failure *why) {
    failure others;
    if (generated_form_named(name) || strcmp(name, EVERY_GENERATED_FORM) == 0 ||
        form_check_name(name, &others))
        return true;
    text names = {0};
    for (const generated_form *form = generated_forms; form->name; form++)
        text_add(&names, ", %s", form->name);
    failure_set(why, others.code, "%s (and for the suite alone: " EVERY_GENERATED_FORM "%s)",
                others.message, names.data ? names.data : "");
    free(names.data);
    return false;
}

void generated_shaders_free(embedded_file *table) {
    for (const embedded_file *file = table; file && file->name; file++)
        free((void *)file->data);
    free(table);
}
