/* What is told and left of a crash, a hang or a failed call. It needs no driver. */
#ifndef CONFORMANCE_MISHAP_H
#define CONFORMANCE_MISHAP_H

#include "conformance/activity.h"
#include "conformance/generated.h"
#include "engine/world.h"

typedef struct {
    activity blamed;
    const scene *scene; /* NULL in a case that only compiles */
    ref_options ref;
    bool rounds_to_even; /* as the device does */
    const char *reproducer_stem;
    form_choice form;
} mishap;

/* Adds the stage and the substep to a case's result and to its detail, and writes the SPIR-V and a
 * reproducer. What cannot be written is told of in the detail. */
void mishap_record(const mishap *what, json_t *result);

#endif
