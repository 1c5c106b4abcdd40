#include "cli/opening.h"

#include "cli/overwriting.h"
#include "formats/json.h"

#include <stdlib.h>

static bool open_backend(const options *given, opened_device *opened, world_options *chosen,
                         failure *why) {
    *chosen = options_for_world(given);
    if (given->backend != BACKEND_VULKAN) {
        if (given->device || given->icd || given->validate || given->math == MATH_NATIVE)
            return FAIL(why, FAILURE_INPUT,
                        "--device, --icd, --validate and --math native need --backend vulkan");
        return true;
    }
    if (!device_open(given->device, given->validate, opened, why))
        return false;
    if (!given->json)
        printf("on %s\n", json_text_at(opened->description, "label"));
    chosen->device = opened->device;
    return true;
}

static scene *load(const options *given, failure *why) {
    scene *loaded = scene_load(given->words[0], given->set, why);
    for (size_t part = 0; loaded && part < scene_system_count(loaded); part++)
        if (scene_part(loaded, part)->facts.warning)
            fprintf(stderr, "brisance: warning: %s\n", scene_part(loaded, part)->facts.warning);
    return loaded;
}

static bool read_saved(archive_format format, const char *path, opened_world *result,
                       failure *why) {
    size_t size = 0;
    result->file = os_read_file(path, ARCHIVE_MAX_BYTES, &size, why);
    if (result->file && archive_open(format, result->file, size, path, &result->rest, why))
        result->scene = snapshot_take_scene(&result->rest, path, why);
    return result->scene != NULL;
}

/* From the saved state if there is a `path`, and else from the scene's start. */
static bool create(const options *given, const char *path, opened_world *result, failure *why) {
    world_options chosen;
    if (result->scene && open_backend(given, &result->device, &chosen, why))
        result->world = path ? snapshot_take_world(&result->rest, path, result->scene, chosen, why)
                             : world_create(result->scene, chosen, why);
    if (result->world && result->world->from_earlier_model)
        fprintf(stderr,
                "brisance: warning: %s: saved under an earlier model revision, so what follows may "
                "differ from that release's\n",
                path);
    return result->world != NULL;
}

bool open_saved_world(const options *given, archive_format format, const char *path,
                      opened_world *result, failure *why) {
    *result = (opened_world){0};
    return read_saved(format, path, result, why) && create(given, path, result, why);
}

/* Says before the run, not after it, that a file could not be written. */
static bool has_room(const char *path, failure *why) {
    if (!path)
        return true;
    if (os_is_folder(path))
        return FAIL(why, FAILURE_INPUT, "%s: a folder; expected the name of a file", path);
    char *folder = text_format(why, "%.*s.", os_folder_length(path), path);
    const bool good = folder && os_make_folder(folder, why);
    free(folder);
    return good;
}

bool open_world(const options *given, opened_world *result, failure *why) {
    *result = (opened_world){0};
    if (!given->word_count && (!given->resume || *given->set))
        return FAIL(
            why, FAILURE_INPUT,
            "usage: brisance run SCENE, or view SCENE; only with --resume FILE and no --set may "
            "SCENE be left out");
    if (given->save && given->record && strcmp(given->save, given->record) == 0)
        return FAIL(why, FAILURE_INPUT, "--save and --record both name %s; give each its own file",
                    given->save);
    if (given->resume && !read_saved(SNAPSHOT_FORMAT, given->resume, result, why))
        return false;
    /* A scene that is named stands in for the saved one, so that it can give another duration. */
    if (given->word_count) {
        scene_destroy(result->scene);
        result->scene = load(given, why);
    }
    /* A new world shows what is due at time 0. */
    if (!create(given, given->resume, result, why) ||
        (!given->resume && !world_advance(result->world, 0, 0, why)) ||
        !has_room(given->save, why) || !has_room(given->record, why) ||
        !check_no_overwriting(given, result->scene, why))
        return false;
    result->recording = given->record ? recording_start(result->world, why) : NULL;
    return !given->record || result->recording;
}

bool save_world(const options *given, const opened_world *opened, failure *why) {
    return (!given->save || snapshot_save(opened->world, given->save, why)) &&
           (!given->record || recording_save(opened->recording, given->record, why));
}

void close_world(opened_world *opened) {
    recording_destroy(opened->recording);
    world_destroy(opened->world);
    device_close(&opened->device);
    scene_destroy(opened->scene);
    free(opened->file);
    *opened = (opened_world){0};
}
