/* A world as the command line asks for it: of a scene, a snapshot or a recording, on a back end. */
#ifndef CLI_OPENING_H
#define CLI_OPENING_H

#include "cli/options.h"
#include "engine/devices.h"
#include "engine/recording.h"

typedef struct {
    scene *scene;
    opened_device device;
    world *world;
    recording *recording; /* with --record */
    char *file;           /* a snapshot's or a recording's bytes */
    cursor rest;          /* of those, after the world */
} opened_world;

/* Close the result of either whether or not it succeeds. The first goes by SCENE and --resume. */
bool open_world(const options *given, opened_world *result, failure *why);
bool open_saved_world(const options *given, archive_format format, const char *path,
                      opened_world *result, failure *why);

/* Writes what --save and --record ask for. */
bool save_world(const options *given, const opened_world *opened, failure *why);
void close_world(opened_world *opened);

#endif
