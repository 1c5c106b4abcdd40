/* A stage's module in a generated form, and the GLSL that it came from. */
#ifndef CONFORMANCE_SPIRV_GENERATE_H
#define CONFORMANCE_SPIRV_GENERATE_H

#include "conformance/generated.h"
#include "conformance/spirv/transforms.h"
#include "core/text.h"

#include <jansson.h>

#define ALL_REWRITES UINT64_MAX

/* With descriptors, however the form binds lanes. `drawn` is filled only in a seeded form. */
word_list generated_module(form_choice form, const char *stage_name, uint64_t kept,
                           drawn_rewrite drawn[MOST_REWRITES]);

/* Takes such a module, and makes it bind its lanes as the form does. */
word_list generated_binding(form_choice form, word_list code);

/* Of the invocations in a work group of a module that the form made. */
uint32_t generated_group_size(form_choice form, const spirv_index *index);

/* Adds "file", "line" and "text" for an id of a stage's exact module. They are null for one that
 * the compiler or a form added. */
void source_add_place(json_t *target, form_choice form, const char *stage_name, uint32_t id);

/* The stage's GLSL with what it includes, so that it compiles alone. The caller frees it. */
char *source_glsl(const char *stage_name, failure *why);

#endif
