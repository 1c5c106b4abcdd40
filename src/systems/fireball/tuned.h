#ifndef SYSTEMS_FIREBALL_TUNED_H
#define SYSTEMS_FIREBALL_TUNED_H

#include "core/form.h"

extern const form_tuning fireball_tunings[];

#endif
