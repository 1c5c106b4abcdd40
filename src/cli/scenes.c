#include "cli/commands.h"
#include "engine/catalog.h"

enum { LISTING_VERSION = 1 };

static json_t *describe(const scene *loaded) {
    return json_pack("{ss sI sI ss ss}", "name", loaded->name, "elements",
                     (json_int_t)loaded->facts.elements, "steps", (json_int_t)loaded->substeps,
                     "suite", loaded->full_only ? "full" : "default", "about",
                     loaded->about ? loaded->about : "");
}

exit_status command_scenes(const options *given) {
    failure why;
    const catalog stock = stock_scenes();
    name_list names;
    if (!catalog_list(&stock, &names, &why))
        return complain(&why);
    json_t *list = json_array(), *report = json_pack("{ss si so}", "format", "brisance scenes",
                                                     "version", LISTING_VERSION, "scenes", list);
    bool good = true;
    if (!given->json)
        printf("%-20s %9s %9s\n", "scene", "elements", "substeps");
    for (size_t i = 0; good && i < names.count; i++) {
        scene *loaded = scene_load(names.names[i], NULL, &why);
        good = loaded != NULL;
        if (good && given->json)
            json_array_append_new(list, describe(loaded));
        else if (good)
            printf("%-20s %9llu %9u  %s\n", loaded->name,
                   (unsigned long long)loaded->facts.elements, loaded->substeps,
                   loaded->about ? loaded->about : "");
        scene_destroy(loaded);
    }
    if (good && given->json)
        print_json(report);
    json_decref(report);
    name_list_release(&names);
    return good ? EXIT_GOOD : complain(&why);
}
