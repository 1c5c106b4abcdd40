/* The faults that change a shader. */
#ifndef TESTS_LAYER_REWRITE_H
#define TESTS_LAYER_REWRITE_H

#include "gpu/spirv.h"
#include "settings.h"

/* A module that grows. Start from {0}, and free `words`. */
typedef struct {
    uint32_t *words;
    size_t count;
} new_module;

void module_append(new_module *target, const uint32_t *words, size_t count);

/* The module as the bad driver will compile it. */
new_module rewritten(spirv_module module, const settings *chosen);

new_module with_products_rounded_to_zero(spirv_module module);

#endif
