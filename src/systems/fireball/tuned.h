#ifndef SYSTEMS_FIREBALL_TUNED_H
#define SYSTEMS_FIREBALL_TUNED_H

#include "core/form.h"

extern const form_tuning fireball_tunings[];

size_t fireball_skip_when_unlit(tuned_form *target, dispatch_run rest);
size_t fireball_widen(tuned_form *target, dispatch_run rest);

#endif
