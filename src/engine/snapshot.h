/* Snapshots: a whole world, with its scene and the files that the scene names. Either back end
 * writes and opens them. docs/formats.md has the format. */
#ifndef ENGINE_SNAPSHOT_H
#define ENGINE_SNAPSHOT_H

#include "engine/world.h"
#include "formats/archive.h"

#define SNAPSHOT_FORMAT ((archive_format){"snapshot", 1})

/* The whole file, for the caller to free. */
char *snapshot_make(world *source, size_t *size, failure *why);
bool snapshot_save(world *source, const char *path, failure *why);

/* The two halves of a body, which a recording starts with too. `path` names it in messages. */
bool snapshot_put(text *body, world *source, failure *why);
scene *snapshot_take_scene(cursor *body, const char *path, failure *why);
world *snapshot_take_world(cursor *body, const char *path, const scene *source,
                           world_options options, failure *why);

/* Always false: what a reader says of a body that has overrun. */
bool snapshot_damaged(const char *path, failure *why);

#endif
