/* Rewrites a golden, once `ref` has been seen to agree with itself. */
#include "conformance/golden.h"

#include <stdio.h>
#include <stdlib.h>

/* An odd count, so that the shares are uneven. */
enum { OTHER_THREADS = 3 };

static bool ref_agrees(const scene *source, const golden *fresh, ref_options options,
                       heartbeat sign, failure *why) {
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

/* From an absolute folder, which ends in a slash, to an absolute file. */
static char *way_between(const char *folder, const char *file, failure *why) {
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == file[i]; i++)
        shared = folder[i] == '/' ? i + 1 : shared;
    text way = {0};
    for (size_t i = shared; folder[i]; i++)
        text_add(&way, "%s", folder[i] == '/' ? "../" : "");
    text_add(&way, "%s", file + shared);
    return text_finish(&way, why);
}

/* The path is relative, so that goldens and scenes can move together. */
static bool note_scene_file(golden *fresh, const char *folder, const char *path, failure *why) {
    char *from = os_absolute_path(folder, why), *to = from ? os_absolute_path(path, why) : NULL;
    char *start = to ? text_format(why, "%s/", strcmp(from, "/") == 0 ? "" : from) : NULL;
    char *way = start ? way_between(start, to, why) : NULL;
    const bool good = way && ((strlen(way) < sizeof fresh->file && !strpbrk(way, "\r\n")) ||
                              FAIL(why, FAILURE_INPUT,
                                   "%s: a golden cannot hold a path that has a line break or is "
                                   "over %zu bytes; move the scene",
                                   path, sizeof fresh->file - 1));
    if (good)
        snprintf(fresh->file, sizeof fresh->file, "%s", way);
    free(way);
    free(start);
    free(to);
    free(from);
    return good;
}

bool golden_update(const catalog *goldens, const scene *source, const char *scene_file,
                   golden *fresh, ref_options options, heartbeat sign, failure *why) {
    if (!ref_agrees(source, fresh, options, sign, why) || !os_make_folder(goldens->folder, why) ||
        (scene_file && !note_scene_file(fresh, goldens->folder, scene_file, why)))
        return false;
    char *path = catalog_path(goldens, source->name, why),
         *content = golden_format(fresh, source->name, why);
    const bool good = path && content && os_write_file(path, content, strlen(content), why);
    free(content);
    free(path);
    return good;
}
