/* The carved world as files for other programs. */
#ifndef SYSTEMS_CRATER_EXPORT_H
#define SYSTEMS_CRATER_EXPORT_H

#include "systems/crater/crater.h"

/* Writes world.schem and world.vox. The one of the kind that the scene read is that file again, but
 * where blocks differ. `warnings` gains a line for whatever could not be kept. */
bool crater_export(const crater_scene *crater, const plan *state, const char *folder,
                   name_list *warnings, failure *why);

#endif
