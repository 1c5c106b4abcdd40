/* Judges a device's substep of a probe, and says what it shows. */
#include "systems/math/probes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* How one function's results differ from the reference's. */
typedef struct {
    probe_verdict worst;
    uint32_t element; /* the first with that verdict */
    uint32_t differing, toward_zero, fused;
} survey;

typedef struct {
    const uint32_t *planes[MATH_MAX_OPERANDS];
    uint32_t count;
} operand_planes;

static operand_planes operands_of(const plan *source) {
    const lane *drawn = plan_find_lane(source, "math.operands");
    operand_planes found = {.count = drawn->planes};
    for (uint32_t i = 0; i < found.count; i++)
        found.planes[i] = lane_plane(drawn, i);
    return found;
}

static void load_operands(const operand_planes *operands, uint32_t element, double *x) {
    for (uint32_t i = 0; i < MATH_MAX_OPERANDS; i++)
        x[i] = i < operands->count ? (double)math_float(operands->planes[i][element]) : 0;
}

static double value_of(const math_function *function, uint32_t bits) {
    return math_gives_integer(function->code) ? (double)(int32_t)bits : (double)math_float(bits);
}

static survey survey_function(const math_function *function, const step_outcome *step,
                              math_mode math) {
    const uint32_t *expected = plan_values(step->expected, function->lane, 0);
    const uint32_t *actual = plan_values(step->actual, function->lane, 0);
    const operand_planes operands = operands_of(step->expected);
    survey found = {.worst = PROBE_GOOD};
    for (uint32_t element = 0; element < MATH_ELEMENTS; element++) {
        if (actual[element] == expected[element])
            continue;
        double x[MATH_MAX_OPERANDS];
        load_operands(&operands, element, x);
        const double value = value_of(function, actual[element]);
        const probe_verdict verdict = math_judge_value(function->code, x, value, math);
        found.differing++;
        found.toward_zero += fabs(value) < fabs(value_of(function, expected[element]));
        found.fused += function->code == MATH_MULTIPLY_SUBTRACT &&
                       value == (double)(float)(x[0] * x[1] - x[2]);
        if (verdict > found.worst) {
            found.worst = verdict;
            found.element = element;
        }
    }
    return found;
}

static const char *short_name(const char *lane_name) {
    return lane_name + strlen("math.");
}

static bool is_fused(const survey *found) {
    return found->fused && found->fused == found->differing;
}

static void describe_value(text *words, const math_function *function, const step_outcome *step,
                           uint32_t element) {
    const operand_planes operands = operands_of(step->expected);
    const uint32_t *expected = plan_values(step->expected, function->lane, 0);
    const uint32_t *actual = plan_values(step->actual, function->lane, 0);
    text_add(words, "%s of ", short_name(function->lane));
    for (uint32_t i = 0; i < operands.count; i++)
        text_add(words, "%s0x%08x", i ? ", " : "", operands.planes[i][element]);
    text_add(words, " is %.10g, not %.10g", value_of(function, actual[element]),
             value_of(function, expected[element]));
}

static void describe_fault(text *words, const math_function *function, const step_outcome *step,
                           math_mode math, const survey *found) {
    if (found->worst == PROBE_OTHER_ROUNDING) {
        text_add(words, "%s rounds %s, which Vulkan allows", short_name(function->lane),
                 found->toward_zero == found->differing ? "toward zero" : "not to nearest even");
        return;
    }
    describe_value(words, function, step, found->element);
    if (found->worst == PROBE_NEAR)
        text_add(words, "%s",
                 math == MATH_EXACT ? ": other bits, within tolerance"
                                    : ": past Vulkan's bound, but by less than one ULP");
    else if (is_fused(found))
        text_add(words, ": a * b - c is fused in spite of NoContraction");
    else
        text_add(words, ": outside what Vulkan allows");
}

/* Vulkan leaves all of this to the driver, so it is told and never judged. */
static void describe_denormals(text *words, const math_function *product,
                               const step_outcome *step) {
    const float *expected = plan_values(step->expected, product->lane, 0);
    const float *actual = plan_values(step->actual, product->lane, 0);
    const uint32_t *tiny = plan_values(step->expected, "math.operands", 0);
    bool reads_as_zero = false, flushes = false, loses_sign = false;
    for (uint32_t element = 0; element < MATH_ELEMENTS; element++) {
        const int operand = fpclassify(math_float(tiny[element]));
        const int result = fpclassify(expected[element]);
        const bool cleared = fpclassify(actual[element]) == FP_ZERO;
        reads_as_zero |= operand == FP_SUBNORMAL && result == FP_NORMAL && cleared;
        flushes |= operand == FP_NORMAL && result == FP_SUBNORMAL && cleared;
        loses_sign |=
            operand == FP_ZERO && math_bits(actual[element]) != math_bits(expected[element]);
    }
    text_add(words, "denormal operands are %s; denormal results are %s; the sign of zero is %s",
             reads_as_zero ? "read as zero" : "kept", flushes ? "flushed" : "kept",
             loses_sign ? "lost" : "kept");
}

static void describe_habit(text *words, const math_function *function, math_mode math,
                           const survey *found) {
    if (function->code == MATH_ADD && math == MATH_EXACT)
        text_add(words, "single operations round to nearest even");
    else if (function->code == MATH_MULTIPLY_SUBTRACT)
        text_add(words, "a * b - c is %s", is_fused(found) ? "fused" : "not fused");
    else if (found->differing)
        text_add(words, "other bits, within tolerance");
}

/* Takes the words. They stand if the verdict is worse, or if nothing has been said. */
static void record(probe_finding *finding, probe_verdict verdict, text *words) {
    failure ignored;
    char *detail = text_finish(words, &ignored);
    if (verdict > finding->verdict || !finding->detail[0])
        snprintf(finding->detail, sizeof finding->detail, "%s", detail ? detail : "");
    if (verdict > finding->verdict)
        finding->verdict = verdict;
    free(detail);
}

static void judge_function(const math_function *function, const step_outcome *step, math_mode math,
                           probe_finding *finding) {
    text words = {0};
    survey found = {.worst = PROBE_GOOD};
    if (function->code != MATH_RAW_PRODUCT)
        found = survey_function(function, step, math);
    else if (!finding->detail[0])
        describe_denormals(&words, function, step);
    if (found.worst != PROBE_GOOD)
        describe_fault(&words, function, step, math, &found);
    else
        describe_habit(&words, function, math, &found);
    record(finding, found.worst, &words);
}

static const math_function *function_of(const math_probe *probe, const char *lane_name) {
    for (int i = 0; i < MATH_MAX_FUNCTIONS && probe->functions[i].lane; i++)
        if (strcmp(probe->functions[i].lane, lane_name) == 0)
            return &probe->functions[i];
    return NULL;
}

void math_judge(const void *setup, const step_outcome *step, math_mode math,
                probe_finding *finding) {
    const math_scene *probed = setup;
    for (size_t i = 0; i < step->expected->lane_count; i++) {
        const lane *expected = &step->expected->lanes[i];
        const math_function *function = function_of(probed->probe, expected->name);
        if (function) {
            judge_function(function, step, math, finding);
        } else if (expected->kind == LANE_STATE &&
                   memcmp(expected->data, step->actual->lanes[i].data, lane_bytes(expected)) != 0) {
            text words = {0};
            text_add(&words, "%s differs, though only integer operations make it", expected->name);
            record(finding, PROBE_WRONG, &words);
        }
    }
}
