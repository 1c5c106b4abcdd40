/* The build's two steps on an exact shader's SPIR-V.
 *
 *   spirv_exact seal IN OUT   readies it for spirv-opt: marks every float operation NoContraction,
 *                             spells out each vector times a scalar, and fails on what the
 *                             optimiser would get wrong
 *   spirv_exact lint IN       fails on anything whose bits Vulkan leaves to the driver
 */
#include "gpu/spirv.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 1 << 20, EXIT_USAGE = 2 };

/* Places in an instruction. */
enum { TYPE_WORD = 1, RESULT_WORD = 2, VECTOR_WORD = 3, SCALAR_WORD = 4 };
enum { EXTENDED_OPCODE_WORD = 4, COMPONENT_COUNT_WORD = 3 };
enum { DECLARED_WORD = 1, WIDTH_WORD = 2, COMPONENT_WORD = 2, SIGNEDNESS_WORD = 3 };
enum { DECORATED_WORD = 1, DECORATION_WORD = 2, ENTRY_NAME_WORD = 3 };

#define LISTED(list, value) listed(list, sizeof(list) / sizeof *(list), value)

static const uint32_t rounded_operations[] = {SpvOpFAdd, SpvOpFSub, SpvOpFMul,
                                              SpvOpVectorTimesScalar};

/* clang-format off */
static const uint32_t exact_operations[] = {
    /* Declarations. */
    SpvOpCapability, SpvOpExtension, SpvOpExtInstImport, SpvOpMemoryModel, SpvOpEntryPoint,
    SpvOpExecutionMode, SpvOpSource, SpvOpSourceExtension, SpvOpName, SpvOpMemberName,
    SpvOpDecorate, SpvOpMemberDecorate, SpvOpTypeVoid, SpvOpTypeBool, SpvOpTypeInt, SpvOpTypeFloat,
    SpvOpTypeVector, SpvOpTypeArray, SpvOpTypeRuntimeArray, SpvOpTypeStruct, SpvOpTypePointer,
    SpvOpTypeFunction, SpvOpConstant, SpvOpConstantTrue, SpvOpConstantFalse, SpvOpConstantNull,
    SpvOpConstantComposite, SpvOpUndef, SpvOpVariable,
    /* Control flow and memory. */
    SpvOpFunction, SpvOpFunctionParameter, SpvOpFunctionCall, SpvOpFunctionEnd, SpvOpLabel,
    SpvOpBranch, SpvOpBranchConditional, SpvOpSwitch, SpvOpSelectionMerge, SpvOpLoopMerge, SpvOpPhi,
    SpvOpReturn, SpvOpReturnValue, SpvOpUnreachable, SpvOpLoad, SpvOpStore, SpvOpAccessChain,
    SpvOpCopyObject, SpvOpCompositeConstruct, SpvOpCompositeExtract, SpvOpCompositeInsert,
    SpvOpVectorShuffle, SpvOpSelect, SpvOpControlBarrier, SpvOpMemoryBarrier,
    SpvOpAtomicIAdd, SpvOpAtomicSMin, SpvOpAtomicUMin, SpvOpAtomicSMax, SpvOpAtomicUMax,
    SpvOpAtomicOr,
    /* Integers and booleans. */
    SpvOpIAdd, SpvOpISub, SpvOpIMul, SpvOpSNegate, SpvOpUDiv, SpvOpSDiv, SpvOpUMod, SpvOpSMod,
    SpvOpUMulExtended, SpvOpShiftLeftLogical, SpvOpShiftRightLogical, SpvOpShiftRightArithmetic,
    SpvOpBitwiseAnd, SpvOpBitwiseOr, SpvOpBitwiseXor, SpvOpNot, SpvOpIEqual, SpvOpINotEqual,
    SpvOpULessThan, SpvOpULessThanEqual, SpvOpUGreaterThan, SpvOpUGreaterThanEqual,
    SpvOpSLessThan, SpvOpSLessThanEqual, SpvOpSGreaterThan, SpvOpSGreaterThanEqual,
    SpvOpLogicalAnd, SpvOpLogicalOr, SpvOpLogicalNot, SpvOpLogicalEqual, SpvOpLogicalNotEqual,
    /* Floats. */
    SpvOpFNegate, SpvOpBitcast, SpvOpConvertFToS, SpvOpConvertSToF,
    SpvOpFOrdEqual, SpvOpFOrdNotEqual, SpvOpFUnordNotEqual, SpvOpFOrdLessThan,
    SpvOpFOrdLessThanEqual, SpvOpFOrdGreaterThan, SpvOpFOrdGreaterThanEqual,
};

static const uint32_t exact_builtins[] = {
    GLSLstd450Floor, GLSLstd450SAbs, GLSLstd450SMin, GLSLstd450SMax, GLSLstd450SClamp,
    GLSLstd450UMin, GLSLstd450UMax, GLSLstd450UClamp,
};

/* These are exact too, but only a probe may use them: they need a feature or care with operands. */
static const uint32_t probed_operations[] = {
    SpvOpBitFieldInsert, SpvOpBitFieldSExtract, SpvOpBitFieldUExtract, SpvOpBitReverse,
    SpvOpBitCount, SpvOpSConvert, SpvOpUConvert, SpvOpVectorExtractDynamic,
    SpvOpVectorInsertDynamic, SpvOpAtomicCompareExchange, SpvOpAtomicExchange, SpvOpAtomicAnd,
    SpvOpAtomicXor, SpvOpTypeImage, SpvOpImageRead, SpvOpImageWrite, SpvOpImageTexelPointer,
    SpvOpGroupNonUniformElect, SpvOpGroupNonUniformAll, SpvOpGroupNonUniformBallot,
    SpvOpGroupNonUniformBallotBitExtract, SpvOpGroupNonUniformBallotBitCount,
    SpvOpGroupNonUniformShuffle, SpvOpGroupNonUniformIAdd, SpvOpGroupNonUniformUMin,
    SpvOpGroupNonUniformUMax, SpvOpGroupNonUniformBitwiseXor,
};

static const uint32_t probed_builtins[] = {
    GLSLstd450FindILsb, GLSLstd450FindSMsb, GLSLstd450FindUMsb, GLSLstd450PackSnorm4x8,
    GLSLstd450PackUnorm4x8, GLSLstd450PackSnorm2x16, GLSLstd450PackUnorm2x16,
    GLSLstd450PackHalf2x16, GLSLstd450UnpackSnorm4x8, GLSLstd450UnpackUnorm4x8,
    GLSLstd450UnpackSnorm2x16, GLSLstd450UnpackUnorm2x16, GLSLstd450UnpackHalf2x16,
};
/* clang-format on */

static bool listed(const uint32_t *list, size_t count, uint32_t value) {
    for (size_t i = 0; i < count; i++)
        if (list[i] == value)
            return true;
    return false;
}

static bool is_sealed(spirv_module module, uint32_t result) {
    FOR_EACH_INSTRUCTION (at, module)
        if (module.words[at] == spirv_first_word(SpvOpDecorate, 3) &&
            module.words[at + DECORATED_WORD] == result &&
            module.words[at + DECORATION_WORD] == SpvDecorationNoContraction)
            return true;
    return false;
}

static void write_seals(spirv_module module, FILE *out) {
    FOR_EACH_INSTRUCTION (at, module) {
        if (!LISTED(rounded_operations, spirv_opcode(module.words[at])) ||
            is_sealed(module, module.words[at + RESULT_WORD]))
            continue;
        const uint32_t seal[] = {spirv_first_word(SpvOpDecorate, 3), module.words[at + RESULT_WORD],
                                 SpvDecorationNoContraction};
        fwrite(seal, sizeof seal, 1, out);
    }
}

static uint32_t component_count(spirv_module module, uint32_t type) {
    FOR_EACH_INSTRUCTION (at, module)
        if (spirv_opcode(module.words[at]) == SpvOpTypeVector &&
            module.words[at + DECLARED_WORD] == type)
            return module.words[at + COMPONENT_COUNT_WORD];
    return 1;
}

/* SPIRV-Cross, and so MoltenVK, drops NoContraction from OpVectorTimesScalar but keeps it on
 * OpFMul. So the scalar is first copied into a vector, whose id is `copies`. */
static void write_plain_product(spirv_module module, const uint32_t *product, uint32_t copies,
                                FILE *out) {
    const uint32_t type = product[TYPE_WORD], width = component_count(module, type);
    const uint32_t construct[] = {spirv_first_word(SpvOpCompositeConstruct, 3 + width), type,
                                  copies};
    const uint32_t multiply[] = {spirv_first_word(SpvOpFMul, 5), type, product[RESULT_WORD],
                                 product[VECTOR_WORD], copies};
    fwrite(construct, sizeof construct, 1, out);
    for (uint32_t i = 0; i < width; i++)
        fwrite(&product[SCALAR_WORD], sizeof *product, 1, out);
    fwrite(multiply, sizeof multiply, 1, out);
}

static void write_sealed(spirv_module module, FILE *out) {
    uint32_t header[SPIRV_HEADER_WORDS], next_id = module.words[SPIRV_BOUND_WORD];
    memcpy(header, module.words, sizeof header);
    FOR_EACH_INSTRUCTION (at, module)
        header[SPIRV_BOUND_WORD] += spirv_opcode(module.words[at]) == SpvOpVectorTimesScalar;
    fwrite(header, sizeof header, 1, out);
    FOR_EACH_INSTRUCTION (at, module) {
        const uint32_t *instruction = module.words + at;
        /* Decorations end where the types begin, and glslang declares void first. */
        if (spirv_opcode(*instruction) == SpvOpTypeVoid)
            write_seals(module, out);
        if (spirv_opcode(*instruction) == SpvOpVectorTimesScalar)
            write_plain_product(module, instruction, next_id++, out);
        else
            fwrite(instruction, sizeof *instruction, spirv_length(*instruction), out);
    }
}

static bool seal(spirv_module module, const char *path) {
    FILE *out = fopen(path, "wb");
    if (!out) {
        perror(path);
        return false;
    }
    write_sealed(module, out);
    const bool written = !ferror(out);
    if (fclose(out) == 0 && written)
        return true;
    perror(path);
    return false;
}

static bool is_unsigned(spirv_module module, uint32_t type) {
    FOR_EACH_INSTRUCTION (at, module) {
        const uint32_t *instruction = module.words + at;
        if (spirv_opcode(*instruction) == SpvOpTypeVector && instruction[DECLARED_WORD] == type)
            return is_unsigned(module, instruction[COMPONENT_WORD]);
        if (spirv_opcode(*instruction) == SpvOpTypeInt && instruction[DECLARED_WORD] == type)
            return instruction[SIGNEDNESS_WORD] == 0;
    }
    return false;
}

/* spirv-opt 2023.1 turns -(x / 5u) into x / -5u. Inlining can bring a quotient to any negation, and
 * the result looks like any other division, so every unsigned negation is refused beforehand. */
static const char *risk_in_optimising(spirv_module module, const uint32_t *instruction) {
    return spirv_opcode(*instruction) == SpvOpSNegate && is_unsigned(module, instruction[TYPE_WORD])
               ? "negates an unsigned value, which spirv-opt may get wrong; subtract it from 0u"
               : NULL;
}

static bool is_probe(spirv_module module) {
    FOR_EACH_INSTRUCTION (at, module)
        if (spirv_opcode(module.words[at]) == SpvOpEntryPoint &&
            spirv_length(module.words[at]) > ENTRY_NAME_WORD + 1)
            return memcmp(module.words + at + ENTRY_NAME_WORD, "math_", strlen("math_")) == 0;
    return false;
}

static bool is_variable_or_load(spirv_module module, uint32_t id) {
    FOR_EACH_INSTRUCTION (at, module) {
        const SpvOp opcode = spirv_opcode(module.words[at]);
        if ((opcode == SpvOpVariable || opcode == SpvOpLoad) &&
            module.words[at + RESULT_WORD] == id)
            return true;
    }
    return false;
}

static bool is_probed(spirv_module module, const uint32_t *instruction) {
    const SpvOp opcode = spirv_opcode(*instruction);
    /* glslang declares a subgroup's size and places so, and 16 bits hold them. */
    if (opcode == SpvOpDecorate && instruction[DECORATION_WORD] == SpvDecorationRelaxedPrecision)
        return is_variable_or_load(module, instruction[DECORATED_WORD]);
    return opcode == SpvOpExtInst ? LISTED(probed_builtins, instruction[EXTENDED_OPCODE_WORD])
                                  : opcode == SpvOpTypeInt || LISTED(probed_operations, opcode);
}

static const char *inexactness(spirv_module module, const uint32_t *instruction) {
    const SpvOp opcode = spirv_opcode(*instruction);
    if (is_probed(module, instruction) && is_probe(module))
        return NULL;
    if (opcode == SpvOpVectorTimesScalar)
        return "is a vector times a scalar, whose NoContraction SPIRV-Cross drops";
    if (LISTED(rounded_operations, opcode))
        return is_sealed(module, instruction[RESULT_WORD]) ? NULL : "lacks NoContraction";
    if (opcode == SpvOpExtInst)
        return LISTED(exact_builtins, instruction[EXTENDED_OPCODE_WORD])
                   ? NULL
                   : "calls an inexact built-in; use one from common/maths.glsl";
    if ((opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat) && instruction[WIDTH_WORD] != 32)
        return "declares a type that is not 32 bits wide";
    if (opcode == SpvOpDecorate && instruction[DECORATION_WORD] == SpvDecorationRelaxedPrecision)
        return "relaxes precision";
    if (opcode == SpvOpFDiv)
        return "divides floats; use reciprocal()";
    return LISTED(exact_operations, opcode) ? NULL : "is not among the exact operations";
}

/* Prints each instruction against which `objection` has a cause. */
static bool passes(spirv_module module, const char *path,
                   const char *(*objection)(spirv_module, const uint32_t *)) {
    bool clean = true;
    FOR_EACH_INSTRUCTION (at, module) {
        const char *cause = objection(module, module.words + at);
        if (cause) {
            fprintf(stderr, "%s: opcode %u at byte 0x%zx (see spirv-dis --offsets) %s\n", path,
                    spirv_opcode(module.words[at]), at * sizeof(uint32_t), cause);
            clean = false;
        }
    }
    return clean;
}

int main(int count, char **arguments) {
    static uint32_t words[MAX_WORDS];
    const bool sealing = count == 4 && strcmp(arguments[1], "seal") == 0;
    if (!sealing && !(count == 3 && strcmp(arguments[1], "lint") == 0)) {
        fputs("usage: spirv_exact seal IN OUT | lint IN\n", stderr);
        return EXIT_USAGE;
    }
    FILE *in = fopen(arguments[2], "rb");
    const spirv_module module = {words, in ? fread(words, sizeof *words, MAX_WORDS, in) : 0};
    if (in)
        fclose(in);
    if (module.count == MAX_WORDS || !spirv_is_well_formed(module)) {
        fprintf(stderr, "%s: not a readable SPIR-V module\n", arguments[2]);
        return EXIT_USAGE;
    }
    const bool good = passes(module, arguments[2], sealing ? risk_in_optimising : inexactness) &&
                      (!sealing || seal(module, arguments[3]));
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
