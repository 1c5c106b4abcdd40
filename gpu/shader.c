/* The built-in SPIR-V, and the one change made to it at run time. */
#include "gpu/context.h"
#include "gpu/spirv.h"

extern const embedded_file embedded_exact_shaders[], embedded_native_shaders[];

#define FLOAT_CONTROLS "SPV_KHR_float_controls"
enum { NAME_WORDS = (sizeof FLOAT_CONTROLS + 3) / 4, ADDED_WORDS = 2 + 1 + NAME_WORDS + 4 };

/* Copies a module, adding the capability, extension and execution mode of RoundingModeRTE. */
static size_t declare_rounding(spirv_module module, uint32_t *out) {
    uint32_t *next = out + SPIRV_HEADER_WORDS;
    bool declared = false, moded = false;
    memcpy(out, module.words, SPIRV_HEADER_WORDS * sizeof *out);
    FOR_EACH_INSTRUCTION (at, module) {
        const uint32_t *instruction = module.words + at;
        if (!declared && spirv_opcode(*instruction) != SpvOpCapability) {
            *next++ = spirv_first_word(SpvOpCapability, 2);
            *next++ = SpvCapabilityRoundingModeRTE;
            *next++ = spirv_first_word(SpvOpExtension, 1 + NAME_WORDS);
            memcpy(next, FLOAT_CONTROLS, sizeof FLOAT_CONTROLS);
            next += NAME_WORDS;
            declared = true;
        }
        memcpy(next, instruction, spirv_length(*instruction) * sizeof *out);
        next += spirv_length(*instruction);
        if (!moded && spirv_opcode(*instruction) == SpvOpEntryPoint &&
            spirv_length(*instruction) > 2) {
            moded = true;
            *next++ = spirv_first_word(SpvOpExecutionMode, 4);
            *next++ = instruction[2];
            *next++ = SpvExecutionModeRoundingModeRTE;
            *next++ = 32;
        }
    }
    return (size_t)(next - out) * sizeof *out;
}

const embedded_file *shader_find(const embedded_file *shaders, const char *stage_name,
                                 math_mode math, failure *why) {
    const embedded_file *file = shaders ? embedded_find(shaders, stage_name) : NULL;
    if (!file)
        file = embedded_find(math == MATH_EXACT ? embedded_exact_shaders : embedded_native_shaders,
                             stage_name);
    if (!file)
        failure_set(why, FAILURE_INTERNAL, "there is no shader %s", stage_name);
    return file;
}

uint32_t *shader_code_of(const embedded_file *file, math_mode math, bool rounds_to_even,
                         size_t *bytes, failure *why) {
    const spirv_module module = {file->data, file->size / sizeof(uint32_t)};
    uint32_t *code = allocate(module.count + ADDED_WORDS, sizeof *code, why);
    if (!code)
        return NULL;
    *bytes = file->size;
    if (math == MATH_EXACT && rounds_to_even)
        *bytes = declare_rounding(module, code);
    else
        memcpy(code, file->data, file->size);
    return code;
}

uint32_t *gpu_shader_code(const char *stage_name, math_mode math, bool rounds_to_even,
                          size_t *bytes, failure *why) {
    const embedded_file *file = shader_find(NULL, stage_name, math, why);
    return file ? shader_code_of(file, math, rounds_to_even, bytes, why) : NULL;
}
