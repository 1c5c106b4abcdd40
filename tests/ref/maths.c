/* The reference's maths against libm in double. The probes then hold each device to the reference.
 */
#include "ref/common/maths.h"
#include "ref/common/random.h"
#include "tests/support/support.h"

#include <math.h>

/* Inputs in a sweep. BRISANCE_EVERY_FLOAT=1 in the environment tries every float instead. */
enum { SAMPLES = 1 << 18 };

typedef double error_at(float x);

static double worst_error(error_at *error, float low, float high) {
    const int span = bits_of(high) - bits_of(low);
    const int stride = getenv("BRISANCE_EVERY_FLOAT") ? 1 : (span / SAMPLES) | 1;
    double worst = error(high);
    for (int offset = 0; offset < span; offset += stride) {
        const double found = error(float_of(bits_of(low) + offset));
        worst = found > worst || isnan(found) ? found : worst;
    }
    return worst;
}

static void expect_error_under(double bound, error_at *error, float low, float high) {
    const double worst = worst_error(error, low, high);
    cr_expect(worst < bound, "the error reaches %.3f; the bound is %g", worst, bound);
}

static double ulps(float actual, double truth) {
    return fabs((double)actual - truth) / ldexp(0x1p-23, ilogb(truth));
}

static double reciprocal_error(float x) {
    return ulps(reciprocal(x), 1 / (double)x);
}

static double reciprocal_root_error(float x) {
    return ulps(reciprocal_root(x), 1 / sqrt((double)x));
}

static double root_error(float x) {
    return ulps(root(x), sqrt((double)x));
}

static double exponential_error(float x) {
    return fmax(ulps(exponential(x), exp((double)x)), ulps(exponential(-x), exp(-(double)x)));
}

static double direction_error(float turns) {
    const double angle = 2 * M_PI * (double)turns;
    const vec2 found = direction(turns);
    return fmax(fabs((double)found.x - cos(angle)), fabs((double)found.y - sin(angle))) * 0x1p24;
}

static double unit_length_error(float x) {
    const vec2 unit = unit2((vec2){x, -3});
    return fabs(hypot((double)unit.x, (double)unit.y) - 1) * 0x1p24;
}

static double fixed_error(float x) {
    return fabs(to_fixed(x) - rint((double)x)) + fabs(to_fixed(-x) + rint((double)x));
}

Test(maths, the_reciprocal_is_within_its_bound) {
    expect_error_under(1.14, reciprocal_error, 0x1p-60f, 0x1p60f);
}

Test(maths, the_reciprocal_root_is_within_its_bound) {
    expect_error_under(1.22, reciprocal_root_error, 0x1p-60f, 0x1p60f);
}

Test(maths, the_root_is_within_its_bound) {
    expect_error_under(1.91, root_error, SMALLEST_ROOTED, 0x1p60f);
}

Test(maths, the_exponential_is_within_its_bound) {
    expect_error_under(1.02, exponential_error, 0x1p-30f, 40);
}

Test(maths, cosine_and_sine_are_within_their_bound) {
    expect_error_under(1.56, direction_error, 0x1p-30f, 1);
}

Test(maths, a_unit_vector_has_length_one) {
    expect_error_under(4, unit_length_error, 0x1p-10f, 0x1p24f);
}

Test(maths, fixed_point_is_the_nearest_integer_with_ties_to_even) {
    expect_error_under(1, fixed_error, 0x1p-10f, FIXED_LIMIT - 0.25f);
    cr_expect_eq(to_fixed(0.5f), 0);
    cr_expect_eq(to_fixed(1.5f), 2);
    cr_expect_eq(to_fixed(-2.5f), -2);
}

Test(maths, inputs_outside_a_domain_are_clamped_to_it) {
    cr_expect_eq(root(0), root(SMALLEST_ROOTED));
    cr_expect_eq(root(-1), root(SMALLEST_ROOTED));
    cr_expect_eq(exponential(1e30f), exponential(40));
    cr_expect_eq(exponential(-1e30f), exponential(-40));
    cr_expect_eq(unit2((vec2){0, 0}).x, 0);
}

Test(maths, quarter_turns_and_the_zeroth_power_are_exact) {
    cr_expect(direction(0).x == 1 && direction(0).y == 0);
    cr_expect(direction(0.25f).x == 0 && direction(0.25f).y == 1);
    cr_expect(direction(0.5f).x == -1 && direction(0.5f).y == 0);
    cr_expect(direction(0.75f).x == 0 && direction(0.75f).y == -1);
    cr_expect_eq(exponential(0), 1);
}

Test(maths, a_clamp_turns_a_nan_into_its_lower_bound) {
    cr_expect_eq(clamped(NAN, 2, 3), 2);
    cr_expect_eq(clamped(INFINITY, 2, 3), 3);
    cr_expect_eq(clamped(2.5f, 2, 3), 2.5f);
    cr_expect(beyond(NAN, 10) && beyond(-INFINITY, 10) && beyond(-10, 10));
    cr_expect_not(beyond(nextafterf(10, 0), 10));
}

Test(maths, what_is_too_small_to_store_becomes_positive_zero) {
    cr_expect_eq(bits_of(canonical(-0.0f)), 0);
    cr_expect_eq(bits_of(canonical(-0x1p-140f)), 0);
    cr_expect_eq(bits_of(canonical(nextafterf(0x1p-40f, 0))), 0);
    cr_expect_eq(canonical(-0x1p-40f), -0x1p-40f);
}

Test(maths, interpolation_meets_its_ends_and_its_middle) {
    const edges range = {.start = 2, .inverse_width = 0.25f};
    cr_expect(smooth_step(range, -9) == 0 && smooth_step(range, 9) == 1);
    cr_expect_eq(smooth_step(range, 3), 0.15625f);
    cr_expect_eq(smooth_step(range, 4), 0.5f);
    cr_expect(lerp(2, 6, 0) == 2 && lerp(2, 6, 0.25f) == 3 && lerp(2, 6, 1) == 6);
}

Test(maths, random_fractions_fill_the_unit_interval_evenly) {
    enum { BINS = 64, EXPECTED = SAMPLES / BINS };
    int counts[BINS] = {0};
    for (uint element = 0; element < SAMPLES; element++)
        counts[(int)(fraction_of(random_bits(1, element, 0)) * BINS)]++;
    double chi_squared = 0;
    for (int bin = 0; bin < BINS; bin++)
        chi_squared += pow(counts[bin] - EXPECTED, 2) / EXPECTED;
    /* All but 0.2 % of the distribution, at 63 degrees of freedom. */
    cr_expect(chi_squared > 33 && chi_squared < 104, "chi squared is %g", chi_squared);
    cr_expect_eq(fraction_of(0), 0);
    cr_expect_eq(fraction_of(UINT32_MAX), 1 - 0x1p-24f);
}

Test(maths, the_next_seed_element_or_use_flips_half_the_random_bits) {
    double flipped[3] = {0};
    for (uint i = 0; i < SAMPLES; i++) {
        flipped[0] += __builtin_popcount(random_bits(i, 0, 0) ^ random_bits(i + 1, 0, 0));
        flipped[1] += __builtin_popcount(random_bits(0, i, 0) ^ random_bits(0, i + 1, 0));
        flipped[2] += __builtin_popcount(random_bits(0, 0, i) ^ random_bits(0, 0, i + 1));
    }
    for (size_t i = 0; i < COUNT_OF(flipped); i++)
        cr_expect(fabs(flipped[i] / SAMPLES - 16) < 0.05, "%g bits", flipped[i] / SAMPLES);
}
