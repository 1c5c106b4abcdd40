#include "cli/run_output.h"

#include "cli/progress.h"
#include "formats/npy.h"
#include "formats/output.h"
#include "render/frame.h"
#include "render/world_files.h"

#include <stdlib.h>

#define ANIMATION_PATH "%s/animation.webp"
#define LANES_PATH "%s/lanes"
enum { DEFAULT_QUALITY = 80 };

static bool remove_lanes(const char *folder, failure *why) {
    name_list old = {0};
    char *lanes = text_format(why, LANES_PATH, folder);
    bool good = lanes && (!os_is_folder(lanes) || os_list_folder(lanes, ".npy", &old, why));
    for (size_t i = 0; good && i < old.count; i++)
        good = output_remove(why, "%s/%s.npy", lanes, old.names[i]);
    name_list_release(&old);
    free(lanes);
    return good;
}

bool run_output_check_usage(const options *given, failure *why) {
    return given->out || (!given->npy && given->fps == NOT_GIVEN && given->quality == NOT_GIVEN) ||
           FAIL(why, FAILURE_INPUT, "--fps, --quality and --npy need --out DIR");
}

/* An earlier run's last frames, or its events, would pass for part of a run that ends sooner. */
bool run_output_open(const options *given, run_output *result, failure *why) {
    *result = (run_output){.given = given};
    const char *folder = given->out;
    if (!folder)
        return true;
    return os_make_folder(folder, why) && output_remove(why, "%s/" EVENTS_FILE, folder) &&
           output_remove(why, ANIMATION_PATH, folder) &&
           (!given->npy || remove_lanes(folder, why)) &&
           frame_remove_series(FRAME_PATH, folder, why);
}

void run_output_release(run_output *opened) {
    webp_destroy(opened->animation);
}

static double seconds_into(const run_output *opened, const world *source) {
    return scene_seconds(source->scene, source->substep - opened->first_substep);
}

static bool start_animation(run_output *opened, const world *source, failure *why) {
    opened->first_substep = source->substep;
    if (!webp_is_available()) {
        fputs(
            "brisance: warning: this build has no libwebp, so it writes frames and no animation\n",
            stderr);
        return true;
    }
    opened->animation = webp_start((int)given_or(opened->given->quality, DEFAULT_QUALITY), why);
    return opened->animation != NULL;
}

static void warn_once(run_output *opened, const world *source) {
    char words[FRAME_WARNING_SIZE];
    if (opened->warned || !frame_warn(source, words))
        return;
    opened->warned = true;
    progress_clear();
    fprintf(stderr, "brisance: warning: %s\n", words);
}

bool run_output_add_frame(run_output *opened, const world *source, failure *why) {
    if (opened->frames == 0 && !start_animation(opened, source, why))
        return false;
    warn_once(opened, source);
    image picture = {0};
    const bool good =
        frame_draw(source, &picture, why) &&
        canvas_save(&picture, why, FRAME_PATH, opened->given->out, opened->frames++) &&
        (!opened->animation ||
         webp_add(opened->animation, &picture, seconds_into(opened, source), why));
    free(picture.pixels);
    return good;
}

static bool write_animation(const run_output *opened, const world *source, failure *why) {
    const double last_shown = 1 / (double)given_or(opened->given->fps, DEFAULT_FPS);
    char *path = text_format(why, ANIMATION_PATH, opened->given->out);
    const bool good = path && webp_finish(opened->animation,
                                          seconds_into(opened, source) + last_shown, path, why);
    free(path);
    return good;
}

/* Transient lanes mean nothing between substeps. */
static bool write_lanes(const plan *state, const char *folder, failure *why) {
    char *lanes = text_format(why, LANES_PATH, folder);
    bool good = lanes && os_make_folder(lanes, why);
    for (const lane *own = state->lanes; good && own < state->lanes + state->lane_count; own++) {
        if (!(own->kind & LANE_LASTING))
            continue;
        char *path = text_format(why, "%s/%s.npy", lanes, own->name);
        good = path && npy_write_lane(path, own, why);
        free(path);
    }
    free(lanes);
    return good;
}

static bool write_world_files(const world *source, const char *folder, failure *why) {
    name_list warnings = {0};
    const bool good = world_files_write(source, folder, &warnings, why);
    progress_clear();
    for (size_t i = 0; good && i < warnings.count; i++)
        fprintf(stderr, "brisance: warning: %s\n", warnings.names[i]);
    name_list_release(&warnings);
    return good;
}

bool run_output_finish(run_output *opened, const world *source, failure *why) {
    const char *folder = opened->given->out;
    return (!folder || write_world_files(source, folder, why)) &&
           (!opened->animation || write_animation(opened, source, why)) &&
           (!opened->given->npy || write_lanes(&source->plan, folder, why));
}
