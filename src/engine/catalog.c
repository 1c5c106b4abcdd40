#include "engine/catalog.h"

#include "core/text.h"
#include "formats/yaml.h"

#include <stdio.h>
#include <stdlib.h>

#define CHECKOUT_MARK "conformance/golden.c"

extern const embedded_file embedded_scenes[], embedded_goldens[];

static catalog stock(const char *subfolder, const char *suffix, const embedded_file *embedded) {
    catalog found = {.suffix = suffix, .embedded = embedded};
    failure ignored;
    char *folder = os_absolute_path(".", &ignored);
    for (char *end = folder ? folder + strlen(folder) : NULL; end; end = strrchr(folder, '/')) {
        *end = '\0';
        char mark[CATALOG_PATH_SIZE];
        snprintf(mark, sizeof mark, "%s/" CHECKOUT_MARK, folder);
        if (os_is_file(mark)) {
            snprintf(found.folder, sizeof found.folder, "%s/%s", folder, subfolder);
            break;
        }
    }
    free(folder);
    return found;
}

catalog built_in_scenes(void) {
    return (catalog){.suffix = ".yaml", .embedded = embedded_scenes};
}

catalog stock_scenes(void) {
    return stock("scenes", ".yaml", embedded_scenes);
}

catalog stock_goldens(void) {
    return stock("golden", ".golden", embedded_goldens);
}

catalog goldens_in(const char *folder) {
    catalog chosen = {.suffix = ".golden", .embedded = embedded_goldens};
    snprintf(chosen.folder, sizeof chosen.folder, "%s", folder);
    return chosen;
}

const char *catalog_describe(const catalog *source) {
    return *source->folder ? source->folder : "the binary";
}

bool catalog_list(const catalog *source, name_list *names, failure *why) {
    if (*source->folder)
        return os_list_folder(source->folder, source->suffix, names, why);
    *names = (name_list){0};
    for (const embedded_file *file = source->embedded; file->name; file++)
        if (!name_list_add(names, file->name, strlen(file->name), why)) {
            name_list_release(names);
            return false;
        }
    return true;
}

char *catalog_path(const catalog *source, const char *name, failure *why) {
    return text_format(why, "%s%s%s%s", source->folder, *source->folder ? "/" : "", name,
                       source->suffix);
}

bool catalog_has(const catalog *source, const char *name) {
    if (!*source->folder)
        return embedded_find(source->embedded, name) != NULL;
    failure ignored;
    char *path = catalog_path(source, name, &ignored);
    const bool found = path && os_is_file(path);
    free(path);
    return found;
}

char *catalog_read(const catalog *source, const char *name, size_t *size, failure *why) {
    const embedded_file *file = *source->folder ? NULL : embedded_find(source->embedded, name);
    if (file) {
        *size = file->size;
        return text_copy(file->data, why);
    }
    char *path = catalog_path(source, name, why);
    char *content = path ? os_read_file(path, YAML_MAX_BYTES, size, why) : NULL;
    free(path);
    return content;
}
