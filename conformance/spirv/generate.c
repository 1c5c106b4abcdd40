#include "conformance/spirv/generate.h"

#include "core/hash.h"
#include "engine/world.h"

#include <stdlib.h>

extern const embedded_file embedded_exact_shaders[], embedded_unoptimized_shaders[];

static word_list unchanged(spirv_module module) {
    uint32_t *words = malloc(module.count * sizeof *words);
    if (words)
        memcpy(words, module.words, module.count * sizeof *words);
    return (word_list){words, module.count, module.count};
}

word_list generated_module(form_choice form, const char *stage_name, uint64_t kept,
                           drawn_rewrite drawn[MOST_REWRITES]) {
    const generation kind = form_generation(form);
    const embedded_file *file = embedded_find(
        kind == GENERATE_UNOPTIMIZED ? embedded_unoptimized_shaders : embedded_exact_shaders,
        stage_name);
    const spirv_module module = {file->data, file->size / sizeof(uint32_t)};
    switch (kind) {
    case GENERATE_GROUP_SHAPE:
        return with_group_shape(module, form.generated->shape);
    case GENERATE_PRESSURE:
        return with_register_pressure(module);
    case GENERATE_REWRITES:
        return with_rewrites(module, hash_text(form.seed, stage_name), kept, drawn);
    default:
        return unchanged(module);
    }
}

word_list generated_binding(form_choice form, word_list code) {
    if (!code.words || form_binding(form) != GPU_BIND_ADDRESSES)
        return code;
    const word_list bound = with_addresses((spirv_module){code.words, code.count});
    free(code.words);
    return bound;
}

uint32_t generated_group_size(form_choice form, const spirv_index *index) {
    const uint32_t size = built_in_id(index, SpvBuiltInWorkgroupSize);
    if (form_generation(form) != GENERATE_GROUP_SHAPE ||
        defined_by(index, size) != SpvOpSpecConstantComposite)
        return GROUP_SIZE;
    return form.generated->shape[0] * form.generated->shape[1] * form.generated->shape[2];
}

embedded_file *generated_shaders(form_choice form, failure *why) {
    uint32_t count = 0;
    while (ref_stage_at(count))
        count++;
    embedded_file *table = allocate(count + 1, sizeof *table, why);
    for (uint32_t i = 0; table && i < count; i++) {
        const char *name = ref_stage_at(i)->name;
        drawn_rewrite drawn[MOST_REWRITES];
        const word_list code =
            generated_binding(form, generated_module(form, name, ALL_REWRITES, drawn));
        table[i] = (embedded_file){name, code.words, code.count * sizeof *code.words};
        if (!code.words) {
            generated_shaders_free(table);
            failure_set(why, FAILURE_MEMORY, "out of memory while rewriting %s", name);
            return NULL;
        }
    }
    return table;
}
