/* `auto`: which of a form's substitutions are faster on a device than what they stand for. */
#ifndef ENGINE_FORM_CHOICE_H
#define ENGINE_FORM_CHOICE_H

#include "engine/world.h"

/* Takes the choices that were made before on this device and for runs of about that size. Any
 * other stays chosen, and makes the result false. */
bool form_recall_choices(tuned_form *target, const gpu_device *device);

/* Times those others on the world's first substep, chooses, and remembers. It spoils the device's
 * lanes, and leaves the host's alone. */
bool form_time_choices(world *target, gpu_device *device, failure *why);

#endif
