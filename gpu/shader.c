/* The built-in SPIR-V, what is read from it, and the one change made to it at run time. */
#include "gpu/shader.h"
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

/* The words of the instructions that are looked into, each after its first. */
enum { RESULT_ID = 2, STORAGE_CLASS = 3, CONSTANT_VALUE = 3, CHAIN_BASE = 3, CHAIN_INDEX = 4 };
enum { SUBSTEP_MEMBER = offsetof(push_constants, substep) / sizeof(uint32_t) };

static bool is_another_member(spirv_module module, uint32_t index_id) {
    FOR_EACH_INSTRUCTION (at, module) {
        const uint32_t *words = module.words + at;
        if (spirv_opcode(*words) == SpvOpConstant && spirv_length(*words) > CONSTANT_VALUE &&
            words[RESULT_ID] == index_id)
            return words[CONSTANT_VALUE] != SUBSTEP_MEMBER;
    }
    return false;
}

/* Any use of the block counts, but for an access chain to another member. With logical addressing,
 * only these instructions can be given a pointer to push constants. */
static bool may_use_substep(spirv_module module, const uint32_t *words, uint32_t block) {
    const SpvOp opcode = spirv_opcode(*words);
    const uint32_t length = spirv_length(*words);
    const bool is_chain = opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain;
    if (is_chain && length > CHAIN_INDEX)
        return words[CHAIN_BASE] == block && !is_another_member(module, words[CHAIN_INDEX]);
    const bool takes_pointer = is_chain || opcode == SpvOpLoad || opcode == SpvOpCopyMemory ||
                               opcode == SpvOpCopyObject || opcode == SpvOpFunctionCall;
    for (uint32_t i = 1; takes_pointer && i < length; i++)
        if (words[i] == block)
            return true;
    return false;
}

bool shader_may_read_substep(const embedded_file *file) {
    const spirv_module module = {file->data, file->size / sizeof(uint32_t)};
    uint32_t block = 0;
    FOR_EACH_INSTRUCTION (at, module) {
        const uint32_t *words = module.words + at;
        if (spirv_opcode(*words) == SpvOpVariable && spirv_length(*words) > STORAGE_CLASS &&
            words[STORAGE_CLASS] == SpvStorageClassPushConstant) {
            if (block)
                return true;
            block = words[RESULT_ID];
        } else if (block && may_use_substep(module, words, block)) {
            return true;
        }
    }
    return false;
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
    return gpu_shader_code_in(NULL, stage_name, math, rounds_to_even, bytes, why);
}

uint32_t *gpu_shader_code_in(const embedded_file *shaders, const char *stage_name, math_mode math,
                             bool rounds_to_even, size_t *bytes, failure *why) {
    const embedded_file *file = shader_find(shaders, stage_name, math, why);
    return file ? shader_code_of(file, math, rounds_to_even, bytes, why) : NULL;
}
