/* The table of probes. */
#include "systems/math/probes.h"

#include <float.h>

/* clang-format off */
#define POSITIVE(from, to) {.low = (from), .high = (to)}
#define SIGNED(from, to) {.low = (from), .high = (to), .is_signed = true, .has_zero = true}
#define ANY_BITS {.high = 1, .is_signed = true, .has_zero = true, .any_bits = true}
#define ANY_NORMAL SIGNED(FLT_MIN, FLT_MAX)
#define MODERATE SIGNED(0x1p-20f, 0x1p20f)
/* Near enough in size that a double holds every sum exactly. */
#define SUMMABLE SIGNED(0x1p-13f, 0x1p14f)
#define OF_COMPILER(probe) \
    .name = #probe, .operands = {ANY_BITS, ANY_BITS, ANY_BITS}, .words_stage = math_##probe##_stage

const math_probe math_probes[MATH_PROBE_COUNT] = {
    {.name = "rounding", .tells_rounding = true,
     .operands = {SUMMABLE, SUMMABLE},
     .functions = {{"math.add", MATH_ADD}, {"math.subtract", MATH_SUBTRACT},
                   {"math.multiply", MATH_MULTIPLY}, {"math.convert", MATH_CONVERT},
                   {"math.truncate", MATH_TRUNCATE}, {"math.floor", MATH_FLOOR}}},
    /* The terms nearly cancel, which lays bare the bits that a fused operation keeps. */
    {.name = "contraction",
     .operands = {POSITIVE(1, 2), POSITIVE(1, 2), POSITIVE(1, 4)},
     .functions = {{"math.multiply_subtract", MATH_MULTIPLY_SUBTRACT},
                   {"math.add_subtract", MATH_ADD_SUBTRACT}}},
    {.name = "denormals",
     .operands = {SIGNED(FLT_TRUE_MIN, 0x1p-120f), SIGNED(0x1p-10f, 0x1p10f)},
     .functions = {{"math.raw_product", MATH_RAW_PRODUCT}, {"math.multiply", MATH_MULTIPLY}}},
    {.name = "selects",
     .operands = {ANY_NORMAL, ANY_NORMAL, ANY_NORMAL},
     .functions = {{"math.lesser", MATH_LESSER}, {"math.greater", MATH_GREATER},
                   {"math.clamped", MATH_CLAMPED}, {"math.saturated", MATH_SATURATED},
                   {"math.magnitude", MATH_MAGNITUDE}, {"math.beyond", MATH_BEYOND}}},
    {.name = "to_fixed",
     .operands = {{.low = 0x1p-10f, .high = FIXED_LIMIT - 0.25f, .is_signed = true,
                   .has_zero = true, .landmarks = {1.5f, 2.5f}}},
     .functions = {{"math.to_fixed", MATH_TO_FIXED}}},
    {.name = "lerp",
     .operands = {MODERATE, MODERATE, {.low = 0x1p-20f, .high = 1, .has_zero = true}},
     .functions = {{"math.lerp", MATH_LERP}}},
    {.name = "smooth_step",
     .operands = {SIGNED(0x1p-8f, 1), POSITIVE(0.25f, 4), SIGNED(0x1p-8f, 2)},
     .functions = {{"math.smooth_step", MATH_SMOOTH_STEP}}},
    {.name = "reciprocal",
     .operands = {POSITIVE(0x1p-60f, 0x1p60f)},
     .functions = {{"math.reciprocal", MATH_RECIPROCAL}}},
    {.name = "reciprocal_root",
     .operands = {POSITIVE(0x1p-60f, 0x1p60f)},
     .functions = {{"math.reciprocal_root", MATH_RECIPROCAL_ROOT}}},
    {.name = "root",
     .operands = {{.low = 0x1p-60f, .high = 0x1p60f, .has_zero = true, .landmarks = {1e-12f}}},
     .functions = {{"math.root", MATH_ROOT}}},
    /* The clamp, and where the count of octaves first steps. */
    {.name = "exponential",
     .operands = {{.low = 0x1p-30f, .high = 64, .is_signed = true, .has_zero = true,
                   .landmarks = {40, 0.34657359f}}},
     .functions = {{"math.exponential", MATH_EXPONENTIAL}}},
    {.name = "vectors",
     .operands = {MODERATE, MODERATE, MODERATE, MODERATE},
     .functions = {{"math.sum2", MATH_SUM2}, {"math.difference2", MATH_DIFFERENCE2},
                   {"math.scaled2", MATH_SCALED2}, {"math.dot2", MATH_DOT2}}},
    {.name = "unit2",
     .operands = {SIGNED(0x1p-24f, 0x1p24f), SIGNED(0x1p-24f, 0x1p24f)},
     .functions = {{"math.unit2_x", MATH_UNIT2_X}, {"math.unit2_y", MATH_UNIT2_Y}}},
    /* With the powers of two, the landmarks make every eighth of a turn. */
    {.name = "direction",
     .operands = {{.low = 0x1p-24f, .high = 1, .has_zero = true,
                   .landmarks = {0.375f, 0.625f, 0.75f, 0.875f}}},
     .functions = {{"math.cosine", MATH_COSINE}, {"math.sine", MATH_SINE}}},
    {.name = "random",
     .operands = {ANY_BITS, ANY_BITS, ANY_BITS},
     .functions = {{"math.scrambled", MATH_SCRAMBLED}, {"math.random_bits", MATH_RANDOM_BITS},
                   {"math.fraction_of", MATH_FRACTION_OF}}},
    {.name = "stores", .operands = {ANY_BITS}, .add_stages = math_add_stores},
    {.name = "atomics", .operands = {ANY_BITS, ANY_BITS}, .add_stages = math_add_atomics},
    {.name = "shared_memory", .operands = {ANY_BITS}, .add_stages = math_add_shared_memory},
    {OF_COMPILER(subgroups)},
    {OF_COMPILER(packing)},
    {OF_COMPILER(narrow)},
    {OF_COMPILER(bit_fields)},
    {OF_COMPILER(remainders)},
    {OF_COMPILER(wide)},
    {OF_COMPILER(exchange), .add_stages = math_add_sums},
    {OF_COMPILER(components)},
    {OF_COMPILER(zeroed_memory)},
    {OF_COMPILER(images)},
};
/* clang-format on */
