#include "cli/overwriting.h"

#include <stdlib.h>

/* What --out writes or clears away, in its folder and in that of each system. */
static const char *const written_names[] = {
    "events.json", "animation.webp", "frame_*.png",  "flipbook*",   "volume_*.vdb",
    "particles_*", "rays.png",       "damage.png",   "world.schem", "world.vox",
    "*_above.png", "*_section.png",  "*_camera.png",
};

/* With links followed, and for a file that is not there yet too, in a folder that is. */
static char *resolved(const char *path, failure *why) {
    if (os_is_file(path)) {
        char *whole = os_absolute_path(path, why);
        /* A pipe, such as /dev/stdin, leads to no path. */
        return whole || why->code == FAILURE_MEMORY ? whole : text_copy(path, why);
    }
    const char *name = path + os_folder_length(path);
    char *given = text_format(why, "%.*s.", os_folder_length(path), path);
    char *folder = given ? os_absolute_path(given, why) : NULL;
    char *whole = folder ? text_format(why, "%s/%s", folder, name) : NULL;
    free(folder);
    free(given);
    return whole;
}

static bool protect(name_list *kept, const char *path, failure *why) {
    if (!path)
        return true;
    char *whole = resolved(path, why);
    const bool good = whole && name_list_add(kept, whole, strlen(whole), why);
    free(whole);
    return good;
}

static bool protect_scene(name_list *kept, const scene *loaded, failure *why) {
    const attachments *files = &loaded->files;
    if (!files->folder) /* it came in a snapshot */
        return true;
    const char *own = loaded->origins.names[0]; /* no file, if it is built in */
    bool good = !os_is_file(own) || protect(kept, own, why);
    for (size_t i = 0; good && i < files->count; i++) {
        const char *name = files->items[i].name;
        char *path = text_format(why, "%s%s", os_is_absolute(name) ? "" : files->folder, name);
        good = path && protect(kept, path, why);
        free(path);
    }
    return good;
}

static bool check_path(const name_list *kept, const char *option, const char *path, failure *why) {
    if (!path)
        return true;
    char *whole = resolved(path, why);
    bool good = whole != NULL;
    for (size_t i = 0; good && i < kept->count; i++)
        good = strcmp(whole, kept->names[i]) != 0 ||
               FAIL(why, FAILURE_INPUT,
                    "%s: %s would overwrite this file, which the run also uses; give it another "
                    "path",
                    path, option);
    free(whole);
    return good;
}

static bool is_written(const char *name) {
    for (size_t i = 0; i < COUNT_OF(written_names); i++)
        if (os_matches(written_names[i], name))
            return true;
    return false;
}

static bool check_folder(const name_list *kept, const char *folder, failure *why) {
    name_list present = {0};
    bool good = !os_is_folder(folder) || os_list_folder(folder, "", &present, why);
    for (size_t i = 0; good && i < present.count; i++) {
        if (!is_written(present.names[i]))
            continue;
        char *path = text_format(why, "%s/%s", folder, present.names[i]);
        good = path && check_path(kept, "--out", path, why);
        free(path);
    }
    name_list_release(&present);
    return good;
}

static bool check_out(const name_list *kept, const char *folder, const scene *loaded,
                      failure *why) {
    bool good = os_make_folder(folder, why) && check_folder(kept, folder, why);
    for (size_t part = 0; good && part < loaded->part_count; part++) {
        char *inner = text_format(why, "%s/%s", folder, loaded->parts[part]->system->name);
        good = inner && check_folder(kept, inner, why);
        free(inner);
    }
    return good;
}

bool check_no_overwriting(const options *given, const scene *loaded, failure *why) {
    if (!given->save && !given->record && !given->out)
        return true;
    name_list kept = {0};
    const bool good =
        protect_scene(&kept, loaded, why) && check_path(&kept, "--save", given->save, why) &&
        protect(&kept, given->resume, why) &&
        (!given->out || check_out(&kept, given->out, loaded, why)) &&
        protect(&kept, given->save, why) && check_path(&kept, "--record", given->record, why);
    name_list_release(&kept);
    return good;
}
