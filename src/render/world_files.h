/* The files of a run's last state that other programs edit further: a crater's carved world. */
#ifndef RENDER_WORLD_FILES_H
#define RENDER_WORLD_FILES_H

#include "engine/world.h"

/* Takes the host's copy of the state. `warnings` gains a line for whatever could not be kept. */
bool world_files_write(const world *source, const char *folder, name_list *warnings, failure *why);

#endif
