#include "render/world_files.h"

#include "systems/crater/export.h"

#include <stdlib.h>

bool world_files_write(const world *source, const char *folder, name_list *warnings, failure *why) {
    if (source->scene->system == &crater_system)
        return crater_export(source->scene->setup, &source->plan, folder, warnings, why);
    bool good = true;
    for (size_t part = 0; good && part < source->scene->part_count; part++) {
        const world *own = source->parts[part];
        char *inner = text_format(why, "%s/%s", folder, own->scene->system->name);
        good = inner && world_files_write(own, inner, warnings, why);
        free(inner);
    }
    return good;
}
