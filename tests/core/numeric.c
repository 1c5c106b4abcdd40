/* The maths that makes a first state, against libm and against geometry. */
#include "tests/support/support.h"

#include "core/numeric.h"
#include "core/shape.h"

#include <float.h>
#include <math.h>

enum { SAMPLES = 20000 };

static double spread(int sample, double low, double high) {
    return low + (high - low) * sample / SAMPLES;
}

/* Reducing the argument by a rounded ln 2 costs up to an epsilon for each unit of it. */
Test(numeric, exp_agrees_with_libm) {
    double worst = 0;
    for (int i = 0; i <= SAMPLES; i++) {
        const double x = pow(spread(i, -1, 1), 3) * 700;
        worst = fmax(worst, fabs(setup_exp(x) / exp(x) - 1) / (2 + fabs(x)));
    }
    cr_expect_leq(worst, DBL_EPSILON, "%g", worst);
    cr_expect_eq(setup_exp(0), 1);
    cr_expect(isfinite(setup_exp(1e9)) && setup_exp(-1e9) > 0);
}

Test(numeric, log_agrees_with_libm) {
    double worst = 0;
    for (int i = 0; i <= SAMPLES; i++) {
        const double x = exp(pow(spread(i, -1, 1), 3) * 700);
        worst = fmax(worst, fabs(setup_log(x) - log(x)) / (1 + fabs(log(x))));
    }
    cr_expect_leq(worst, 2 * DBL_EPSILON, "%g", worst);
}

Test(numeric, two_half_relaxations_make_a_whole) {
    const double half = setup_relaxation(3, 0.05);
    cr_expect_float_eq(1 - (1 - half) * (1 - half), -expm1(-3 * 0.1), 4 * DBL_EPSILON);
}

Test(numeric, a_tiny_stored_value_becomes_positive_zero) {
    const double tiny[] = {-0.0, 0x1.fp-41, -0x1.fp-41, 1e-300};
    for (size_t i = 0; i < COUNT_OF(tiny); i++)
        cr_expect(setup_stored(tiny[i]) == 0 && !signbit(setup_stored(tiny[i])));
    cr_expect_eq(setup_stored(-0x1p-40), -0x1p-40f);
    cr_expect_eq(setup_stored(0.1), 0.1f);
}

Test(numeric, random_numbers_are_uniform_and_independent_across_seeds_and_uses) {
    enum { SIDE = 4, BINS = SIDE * SIDE * SIDE };
    int counts[BINS] = {0};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const double draws[] = {setup_random(1, i, 0), setup_random(2, i, 0),
                                setup_random(1, i, 1)};
        int bin = 0;
        for (size_t j = 0; j < COUNT_OF(draws); j++) {
            cr_assert(draws[j] >= 0 && draws[j] < 1);
            bin = bin * SIDE + (int)(draws[j] * SIDE);
        }
        counts[bin]++;
    }
    const double expected = (double)SAMPLES / BINS, one_in_a_thousand = 103.4; /* 63 degrees */
    double chi_squared = 0;
    for (int bin = 0; bin < BINS; bin++)
        chi_squared += pow(counts[bin] - expected, 2) / expected;
    cr_expect_lt(chi_squared, one_in_a_thousand);
}

Test(numeric, a_shape_gives_the_distance_to_its_outline) {
    const shape box = {.kind = SHAPE_BOX, .from = {0, 0}, .to = {4, 2}};
    const shape disc = {.kind = SHAPE_DISC, .from = {1, 1}, .to = {1, 1}, .radius = 2};
    const shape capsule = {.kind = SHAPE_CAPSULE, .from = {4, 0}, .to = {0, 0}, .radius = 1};
    cr_expect_eq(shape_distance(&box, 7, 6), 5);
    cr_expect_eq(shape_distance(&box, 2, 0.5), -0.5);
    cr_expect_eq(shape_distance(&disc, 4, 5), 3);
    cr_expect_eq(shape_distance(&disc, 1, 1), -2);
    cr_expect_eq(shape_distance(&capsule, 1, 3), 2);
    cr_expect_eq(shape_distance(&capsule, -3, -4), 4);
    const bounds around = shape_bounds(&capsule);
    cr_expect(around.min[0] == -1 && around.min[1] == -1);
    cr_expect(around.max[0] == 5 && around.max[1] == 1);
}
