/* SPIR-V's opcodes. They need Khronos's header, which a build without Vulkan does not have. */
#ifndef GPU_SPIRV_H
#define GPU_SPIRV_H

#include "formats/spirv.h"

#include <spirv/unified1/spirv.h>

static inline SpvOp spirv_opcode(uint32_t first_word) {
    return (SpvOp)(first_word & SpvOpCodeMask);
}

static inline uint32_t spirv_first_word(SpvOp opcode, uint32_t length) {
    return length << SpvWordCountShift | opcode;
}

#endif
