/* Generated forms: mechanical rewrites of the plain stages' exact SPIR-V, or of how it is bound.
 * They give the same bits, by other paths through a driver. */
#ifndef CONFORMANCE_GENERATED_H
#define CONFORMANCE_GENERATED_H

#include "engine/world.h"

#define EVERY_GENERATED_FORM "generated" /* as --form takes it */

typedef enum {
    GENERATE_NOTHING,
    GENERATE_GROUP_SHAPE,
    GENERATE_UNOPTIMIZED,
    GENERATE_PRESSURE,
    GENERATE_REWRITES,
} generation;

typedef struct {
    const char *name; /* NULL ends the table */
    generation kind;
    uint32_t shape[3]; /* of a work group */
    gpu_binding binding;
} generated_form;

extern const generated_form generated_forms[];
const generated_form *generated_form_named(const char *name); /* or NULL */

/* As form_check_name, for the suite, which has these too. */
bool suite_form_check_name(const char *name, failure *why);

typedef struct {
    const generated_form *generated; /* NULL for the built-in shaders */
    uint32_t seed;
} form_choice;

static inline generation form_generation(form_choice form) {
    return form.generated ? form.generated->kind : GENERATE_NOTHING;
}

static inline gpu_binding form_binding(form_choice form) {
    return form.generated ? form.generated->binding : GPU_BIND_PLAIN;
}

/* Every plain stage in a generated form, as world_options takes them. */
embedded_file *generated_shaders(form_choice form, failure *why);
void generated_shaders_free(embedded_file *table);

#endif
