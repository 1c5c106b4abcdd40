/* A reproducer as a script for Amber (github.com/google/amber), which driver teams already run.
 * Every buffer is uint32, because Amber compares floats with a hidden epsilon. */
#include "conformance/reproducer.h"

#include "gpu/shader.h"

#include <stdio.h>
#include <stdlib.h>

enum { WORDS_PER_LINE = 16, BYTES_PER_LINE = 32 };

static void add_buffer(text *script, const char *role, const char *name, const uint32_t *words,
                       size_t bytes) {
    text_add(script, "BUFFER %s.%s DATA_TYPE uint32 DATA", role, name);
    for (size_t i = 0; i < bytes / sizeof *words; i++)
        text_add(script, "%c%u", i % WORDS_PER_LINE ? ' ' : '\n', words[i]);
    text_add(script, "\nEND\n");
}

static bool add_shader(text *script, const reproducer_source *source, const stage *declared,
                       failure *why) {
    size_t bytes = 0;
    uint32_t *code = gpu_shader_code_in(source->shaders, declared->name, source->math,
                                        source->rounds_to_even, &bytes, why);
    if (!code)
        return false;
    text_add(script, "SHADER compute %s SPIRV-HEX TARGET_ENV spv1.3", declared->name);
    for (size_t i = 0; i < bytes; i++)
        text_add(script, "%c0x%02x", i % BYTES_PER_LINE ? ' ' : '\n',
                 ((const unsigned char *)code)[i]);
    /* Amber's reader of hex never ends if white space follows the last byte. */
    text_add(script, "END\n");
    free(code);
    return true;
}

static const dispatch *dispatch_of(const reproducer_source *source, size_t index) {
    return &source->before->dispatches[source->tasks[index].dispatch];
}

static bool add_shaders(text *script, const reproducer_source *source, failure *why) {
    for (size_t i = 0; i < source->task_count; i++) {
        const stage *declared = dispatch_of(source, i)->stage;
        size_t first = 0;
        while (strcmp(dispatch_of(source, first)->stage->name, declared->name) != 0)
            first++;
        if (first == i && !add_shader(script, source, declared, why))
            return false;
    }
    return true;
}

static void add_pipeline(text *script, const reproducer_source *source, size_t index) {
    const dispatch *call = dispatch_of(source, index);
    const push_constants constants = push_constants_of(source->tasks[index]);
    uint32_t words[WORDS_OF(push_constants)];
    memcpy(words, &constants, sizeof words);
    char number[24];
    snprintf(number, sizeof number, "%zu", index);
    add_buffer(script, "arguments", number, words, push_constant_bytes(call->stage));
    text_add(script,
             "PIPELINE compute dispatch.%zu\n  ATTACH %s ENTRY_POINT %s\n  BIND BUFFER "
             "arguments.%zu AS push_constant\n",
             index, call->stage->name, entry_point_of(call->stage).name, index);
    for (size_t slot = 0; slot < call->stage->slot_count; slot++)
        text_add(script, "  BIND BUFFER lane.%s AS storage DESCRIPTOR_SET 0 BINDING %zu\n",
                 source->before->lanes[call->lanes[slot]].name, slot);
    text_add(script, "END\n");
}

char *amber_script(const reproducer_source *source, failure *why) {
    const plan *before = source->before;
    const lane_set used = plan_touched(before, source->tasks, source->task_count, false);
    const lane_set written = plan_touched(before, source->tasks, source->task_count, true);
    text script = {0};
    text_add(&script, "#!amber\n# From Brisance " BRISANCE_VERSION
                      ". Run with: amber -v 1.1 -t spv1.3 FILE\n# ");
    if (source->found)
        divergence_describe(&script, before, source->found);
    else
        text_add(&script, "the driver did not finish this");
    text_add(&script, "\n");
    if (source->math == MATH_EXACT && source->rounds_to_even)
        text_add(&script, "DEVICE_EXTENSION VK_KHR_shader_float_controls\n");
    if (!add_shaders(&script, source, why)) {
        free(script.data);
        return NULL;
    }
    for (size_t i = 0; i < before->lane_count; i++) {
        const lane *input = &before->lanes[i];
        if (lane_set_has(&used, i))
            add_buffer(&script, "lane", input->name, input->data, lane_bytes(input));
        if (lane_set_has(&written, i))
            add_buffer(&script, "expected", input->name, source->after->lanes[i].data,
                       lane_bytes(input));
    }
    for (size_t i = 0; i < source->task_count; i++)
        add_pipeline(&script, source, i);
    /* Amber has no indirect dispatch. A list runs at its capacity, which gives the same result. */
    for (size_t i = 0; i < source->task_count; i++) {
        const group_counts groups = groups_of(source->one_group ? 1 : source->tasks[i].count);
        text_add(&script, "RUN dispatch.%zu %u %u 1\n", i, groups.x, groups.y);
    }
    for (size_t i = 0; i < before->lane_count; i++)
        if (lane_set_has(&written, i))
            text_add(&script, "EXPECT lane.%s EQ_BUFFER expected.%s\n", before->lanes[i].name,
                     before->lanes[i].name);
    return text_finish(&script, why);
}
