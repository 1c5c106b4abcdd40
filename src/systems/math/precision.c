/* What Vulkan allows each function to return, after the specification's table "Precision of core
 * SPIR-V instructions" and that of GLSL.std.450. Only verdicts depend on libm here, never a lane.
 */
#include "systems/math/probes.h"

#include <float.h>
#include <math.h>

/* The most that one rounding, in either direction, changes a value, as a share of its size. */
#define ROUNDING 0x1p-23
#define SMALLEST_STORED 0x1p-40
#define SMALLEST_ROOTED ((double)1e-12f)
#define LARGEST_EXPONENT 40

/* In ULP. The square root inherits from 1 / inversesqrt, and exp's error grows with |x|. */
#define NATIVE_DIVISION_ERROR 2.5
#define NATIVE_INVERSE_ROOT_ERROR 2
#define NATIVE_EXP_ERROR(x) (3 + 2 * fabs(x))

/* Our own functions end in at most this many roundings that Newton's method or a small term does
 * not damp. */
#define OWN_ROUNDINGS 4

typedef struct {
    double value, error;
} allowance;

static double ulp_of(double x) {
    return ldexp(ROUNDING, ilogb(x));
}

/* A value that the stage's `canonical` may have cleared, after roundings at the size of `scale`. */
static allowance rounded(double value, double roundings, double scale) {
    return (allowance){value, roundings * ROUNDING * fabs(scale) + SMALLEST_STORED};
}

static allowance approximated(double value, double native_ulps, math_mode math) {
    return (allowance){value, math == MATH_NATIVE ? native_ulps * ulp_of(value)
                                                  : OWN_ROUNDINGS * ROUNDING * value};
}

static allowance root_allowance(double x, math_mode math) {
    const double value = sqrt(fmax(x, SMALLEST_ROOTED));
    const double inherited = NATIVE_INVERSE_ROOT_ERROR * ROUNDING * value / ulp_of(value);
    return approximated(value, inherited + NATIVE_DIVISION_ERROR, math);
}

static allowance exponential_allowance(double x, math_mode math) {
    x = fmin(fmax(x, -LARGEST_EXPONENT), LARGEST_EXPONENT);
    return approximated(exp(x), NATIVE_EXP_ERROR(x), math);
}

/* The step's slope, at most 3/2, carries the two roundings of t into the result. */
static allowance smooth_step_allowance(double start, double inverse_width, double x) {
    const double t = fmin(fmax((x - start) * inverse_width, 0), 1);
    return rounded(t * t * (3 - 2 * t), OWN_ROUNDINGS, 1 + (fabs(x) + fabs(start)) * inverse_width);
}

/* The dot product and the last multiplication each add a rounding to the reciprocal root's. */
static allowance unit_allowance(double part, double other) {
    const double value = part / sqrt(fmax(part * part + other * other, SMALLEST_ROOTED));
    return rounded(value, OWN_ROUNDINGS + 2, value);
}

/* The value is a NaN for a function that has only one right result. */
static allowance allowance_of(int code, const double *x, math_mode math) {
    const double a = x[0], b = x[1], c = x[2], d = x[3];
    switch (code) {
    case MATH_LERP:
        return rounded(a + (b - a) * c, OWN_ROUNDINGS, fabs(a) + fabs(b));
    case MATH_SMOOTH_STEP:
        return smooth_step_allowance(a, b, c);
    case MATH_RECIPROCAL:
        return approximated(1 / a, NATIVE_DIVISION_ERROR, math);
    case MATH_RECIPROCAL_ROOT:
        return approximated(1 / sqrt(a), NATIVE_INVERSE_ROOT_ERROR, math);
    case MATH_ROOT:
        return root_allowance(a, math);
    case MATH_EXPONENTIAL:
        return exponential_allowance(a, math);
    case MATH_SUM2:
        return rounded(b + d, 1, b + d);
    case MATH_DIFFERENCE2:
        return rounded(a - c, 1, a - c);
    case MATH_SCALED2:
        return rounded(b * c, 1, b * c);
    case MATH_DOT2:
        return rounded(a * c + b * d, 2, fabs(a * c) + fabs(b * d));
    case MATH_UNIT2_X:
        return unit_allowance(a, b);
    case MATH_UNIT2_Y:
        return unit_allowance(b, a);
    case MATH_COSINE:
        return rounded(cos(2 * M_PI * a), OWN_ROUNDINGS, 1);
    case MATH_SINE:
        return rounded(sin(2 * M_PI * a), OWN_ROUNDINGS, 1);
    case MATH_TO_FIXED:
        return (allowance){a, nextafter(1, 0)};
    case MATH_MULTIPLY_SUBTRACT:
        return rounded(a * b - c, 2, a * b + c);
    case MATH_ADD_SUBTRACT:
        return rounded(a, 2, a + b);
    default:
        return (allowance){(double)NAN, 0};
    }
}

/* The floats on either side of a value; both are the value if it is a float. */
typedef struct {
    double below, above;
} neighbours;

static neighbours neighbours_of(double exact) {
    const float nearest = (float)exact;
    return (neighbours){(double)((double)nearest > exact ? nextafterf(nearest, -FLT_MAX) : nearest),
                        (double)((double)nearest < exact ? nextafterf(nearest, FLT_MAX) : nearest)};
}

static bool is_rounding_of(double exact, double actual) {
    const neighbours allowed = neighbours_of(exact);
    return actual == allowed.below || actual == allowed.above;
}

static probe_verdict judge_operation(double exact, double actual, math_mode math) {
    /* What is too small to store must be the reference's +0, however it was rounded. */
    if (fabs(exact) < SMALLEST_STORED || !is_rounding_of(exact, actual))
        return PROBE_WRONG;
    return math == MATH_EXACT ? PROBE_OTHER_ROUNDING : PROBE_GOOD;
}

/* Under NoContraction, `first` must become a float before `subtracted` is taken from it. */
static probe_verdict judge_two_operations(double first, double subtracted, double actual) {
    const neighbours between = neighbours_of(first);
    return is_rounding_of(between.below - subtracted, actual) ||
                   is_rounding_of(between.above - subtracted, actual)
               ? PROBE_NEAR
               : PROBE_WRONG;
}

probe_verdict math_judge_value(int code, const double *x, double actual, math_mode math) {
    const double a = x[0], b = x[1], c = x[2];
    if (code == MATH_ADD || code == MATH_SUBTRACT)
        return judge_operation(code == MATH_ADD ? a + b : a - b, actual, math);
    if (code == MATH_MULTIPLY)
        return judge_operation(a * b, actual, math);
    if (code == MATH_CONVERT)
        return judge_operation((int32_t)math_bits((float)a), actual, math);
    if (code == MATH_MULTIPLY_SUBTRACT && math == MATH_EXACT)
        return judge_two_operations(a * b, c, actual);
    if (code == MATH_ADD_SUBTRACT && math == MATH_EXACT)
        return judge_two_operations(a + b, b, actual);
    const allowance allowed = allowance_of(code, x, math);
    const double error = fabs(actual - allowed.value);
    if (error <= allowed.error)
        return math == MATH_EXACT ? PROBE_NEAR : PROBE_GOOD;
    /* Lavapipe and SwiftShader both overstep exp's bound by a fraction of an ULP, on a few inputs
     * in a million. The next float past the bound is told, and is no failure. */
    if (code == MATH_EXPONENTIAL && math == MATH_NATIVE &&
        error < allowed.error + ulp_of(allowed.value))
        return PROBE_NEAR;
    return PROBE_WRONG;
}
