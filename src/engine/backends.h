/* Makes the back end and the form that a world's options ask for. */
#ifndef ENGINE_BACKENDS_H
#define ENGINE_BACKENDS_H

#include "engine/world.h"

/* Sets the `backend` and the `form` of a world that has been built. */
bool backend_create(world *target, const world_options *options, failure *why);

/* Whether `world_options.form` may be that. */
bool form_check_name(const char *name, failure *why);

/* These two take "tuned" or the name of one tuning. The first goes by the scene's systems alone. */
bool form_may_apply(const scene *source, const char *name, bool on_device);
tuned_form *form_of(const world *source, const char *name, bool on_device, failure *why);

#endif
