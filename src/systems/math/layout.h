/* The probes' layouts and stages. C and GLSL both include this file.
 *
 * Each substep draws fresh operands, one plane for each, and applies a probe's functions to them.
 * Operands are kept as bits and drawn by integer operations, so no rounding can change them. */
#ifndef SYSTEMS_MATH_LAYOUT_H
#define SYSTEMS_MATH_LAYOUT_H

#include "core/layout.h"
#ifdef __STDC_VERSION__
#include "core/stage.h"
#endif

#define MATH_MAX_OPERANDS 4
#define MATH_BINS 256 /* that the atomics contend for */

/* The maxima are never cleared: each substep outbids the last in this many top bits. */
#define MATH_BID_BITS 7

/* A draw's random choices, as masks. */
#define MATH_EDGE_CHOICE 7u /* one draw in eight takes an edge */
#define MATH_DENSE_CHOICE 8u
#define MATH_DENSE_SPAN 0x2000000u /* half the others come from the top four octaves */

/* What math.evaluate computes from the operands a, b, c and d. */
#define MATH_LESSER 0
#define MATH_GREATER 1
#define MATH_CLAMPED 2
#define MATH_SATURATED 3
#define MATH_MAGNITUDE 4
#define MATH_LERP 5
#define MATH_SMOOTH_STEP 6
#define MATH_RECIPROCAL 7
#define MATH_RECIPROCAL_ROOT 8
#define MATH_ROOT 9
#define MATH_EXPONENTIAL 10
#define MATH_SUM2 11
#define MATH_DIFFERENCE2 12
#define MATH_SCALED2 13
#define MATH_DOT2 14
#define MATH_UNIT2_X 15
#define MATH_UNIT2_Y 16
#define MATH_COSINE 17
#define MATH_SINE 18
#define MATH_FRACTION_OF 19
/* What math.count computes. */
#define MATH_BEYOND 20
#define MATH_TO_FIXED 21
#define MATH_SCRAMBLED 22
#define MATH_RANDOM_BITS 23
/* What math.operate computes. */
#define MATH_ADD 24
#define MATH_SUBTRACT 25
#define MATH_MULTIPLY 26
#define MATH_CONVERT 27
#define MATH_TRUNCATE 28
#define MATH_FLOOR 29
#define MATH_MULTIPLY_SUBTRACT 30
#define MATH_ADD_SUBTRACT 31
#define MATH_RAW_PRODUCT 32

/* Where an operand is drawn from: sizes are bits from `top - span + 1` to `top`. */
STRUCT(math_range) {
    uint top;
    uint span;
    uint sign_mask;
    uint first_edge;
    uint edge_count;
};

STRUCT(math_draw_params) {
    uint seed;
    int operand_count;
    int stride;
    math_range ranges[MATH_MAX_OPERANDS];
};

STRUCT(math_apply_params) {
    int function;
    int offsets[MATH_MAX_OPERANDS]; /* of each operand's plane; 0 for one that is not drawn */
};

#define MATH_DRAW(SLOT)        \
    SLOT(0, READ, uint, edges) \
    SLOT(1, WRITE, uint, operands)
DECLARE_STAGE(math, draw, math_draw_params, MATH_DRAW)

#define MATH_EVALUATE(SLOT)       \
    SLOT(0, READ, uint, operands) \
    SLOT(1, WRITE, float, results)
DECLARE_STAGE(math, evaluate, math_apply_params, MATH_EVALUATE)

#define MATH_COUNT(SLOT)          \
    SLOT(0, READ, uint, operands) \
    SLOT(1, WRITE, int, results)
DECLARE_STAGE(math, count, math_apply_params, MATH_COUNT)

#define MATH_OPERATE(SLOT)        \
    SLOT(0, READ, uint, operands) \
    SLOT(1, WRITE, float, results)
DECLARE_STAGE(math, operate, math_apply_params, MATH_OPERATE)

#define MATH_CONTEND(SLOT)        \
    SLOT(0, READ, uint, operands) \
    SLOT(1, ATOMIC, int, sums)    \
    SLOT(2, ATOMIC, uint, maxima) \
    SLOT(3, ATOMIC, int, flags)
DECLARE_STAGE(math, contend, math_apply_params, MATH_CONTEND)

/* Its count is a whole number of groups. */
#define MATH_POOL(SLOT)                \
    SLOT(0, READ, uint, operands)      \
    SLOT(1, WRITE, uint, running_sums) \
    SLOT(2, WRITE, uint, group_maxima)
DECLARE_STAGE(math, pool, math_apply_params, MATH_POOL)

#endif
