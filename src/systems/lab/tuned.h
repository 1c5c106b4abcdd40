#ifndef SYSTEMS_LAB_TUNED_H
#define SYSTEMS_LAB_TUNED_H

#include "core/form.h"

extern const form_tuning lab_tunings[];

#endif
