/* Walking a SPIR-V module. Shared by the build's tool, the Vulkan host and the tests. */
#ifndef FORMATS_SPIRV_H
#define FORMATS_SPIRV_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SPIRV_HEADER_WORDS = 5, SPIRV_BOUND_WORD = 3, SPIRV_LENGTH_SHIFT = 16 };
enum { SPIRV_MAGIC = 0x07230203 };

typedef struct {
    const uint32_t *words;
    size_t count;
} spirv_module;

static inline uint32_t spirv_length(uint32_t first_word) {
    return first_word >> SPIRV_LENGTH_SHIFT;
}

/* Runs over the offsets of a well-formed module's instructions. */
#define FOR_EACH_INSTRUCTION(at, module)                        \
    for (size_t at = SPIRV_HEADER_WORDS; (at) < (module).count; \
         (at) += spirv_length((module).words[at]))

/* Whether it has the header, and instructions that end where it does. */
static inline bool spirv_is_well_formed(spirv_module module) {
    if (module.count <= SPIRV_HEADER_WORDS || module.words[0] != SPIRV_MAGIC)
        return false;
    FOR_EACH_INSTRUCTION (at, module)
        if (!spirv_length(module.words[at]) || spirv_length(module.words[at]) > module.count - at)
            return false;
    return true;
}

#endif
