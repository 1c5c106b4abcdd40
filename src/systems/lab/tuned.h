#ifndef SYSTEMS_LAB_TUNED_H
#define SYSTEMS_LAB_TUNED_H

#include "core/form.h"

/* Substeps from one sort of the particles to the next. A bursting charge's fragments leave their
 * tile in one or two, but few particles are so fast, and not for long. */
enum { LAB_SORT_PERIOD = 8 };

extern const form_tuning lab_tunings[];

size_t lab_skip_when_cold(tuned_form *target, dispatch_run rest);
size_t lab_widen(tuned_form *target, dispatch_run rest);

#endif
