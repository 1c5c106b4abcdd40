/* Rewrites a golden, once `ref` has been seen to agree with itself. */
#include "conformance/golden.h"

#include <stdio.h>
#include <stdlib.h>

/* An odd count, so that the shares are uneven. */
enum { OTHER_THREADS = 3 };

static bool ref_agrees(const scene *source, const golden *fresh, ref_options options, pulse sign,
                       failure *why) {
    const int threads = options.threads ? options.threads : ref_default_threads();
    options.threads = threads == 1 ? OTHER_THREADS : 1;
    options.divide_all = true;
    golden *other = golden_record(source, options, sign, why);
    const bool good =
        other && (other->running_hash == fresh->running_hash ||
                  FAIL(why, FAILURE_INTERNAL,
                       "%s: ref disagrees with itself on %d and %d threads, so its golden is left "
                       "alone; look for a stage that reads what another element writes",
                       source->name, threads, options.threads));
    golden_destroy(other);
    return good;
}

/* The way from a folder to a file, so that goldens and scenes can move together. */
static bool note_scene_file(golden *fresh, const char *folder, const char *path, failure *why) {
    char *from = os_absolute_path(folder, why), *to = from ? os_absolute_path(path, why) : NULL;
    char *start = to ? text_format(why, "%s/", strcmp(from, "/") == 0 ? "" : from) : NULL;
    size_t shared = 0;
    for (size_t i = 0; start && start[i] && start[i] == to[i]; i++)
        shared = start[i] == '/' ? i + 1 : shared;
    text way = {0};
    for (size_t i = shared; start && start[i]; i++)
        text_add(&way, "%s", start[i] == '/' ? "../" : "");
    if (start)
        snprintf(fresh->file, sizeof fresh->file, "%s%s", way.data ? way.data : "", to + shared);
    const bool good = start != NULL;
    free(way.data);
    free(start);
    free(to);
    free(from);
    return good;
}

bool golden_update(const shelf *goldens, const scene *source, const char *scene_file, golden *fresh,
                   ref_options options, pulse sign, failure *why) {
    if (!ref_agrees(source, fresh, options, sign, why) || !os_make_folder(goldens->folder, why) ||
        (scene_file && !note_scene_file(fresh, goldens->folder, scene_file, why)))
        return false;
    char *path = shelf_path(goldens, source->name, why),
         *content = golden_format(fresh, source->name, why);
    const bool good = path && content && os_write_file(path, content, strlen(content), why);
    free(content);
    free(path);
    return good;
}
