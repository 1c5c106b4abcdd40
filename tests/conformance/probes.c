/* The probes' verdicts, on results made here to stand for those of other devices. */
#include "systems/math/probes.h"

#include "engine/catalog.h"
#include "tests/support/support.h"

#include <float.h>
#include <math.h>

typedef float device_function(float a, float b, float c);

static world *after_one_substep(const char *probe) {
    world *made = world_from("math: {probe: %s}", probe);
    run_for(made, scene_seconds(made->scene, 1));
    return made;
}

static probe_finding judged(const world *actual, const char *probe, math_mode math) {
    const world *expected = after_one_substep(probe);
    const step_outcome step = {.expected = &expected->plan, .actual = &actual->plan};
    probe_finding finding = {.verdict = PROBE_GOOD};
    math_system.judge(expected->scene->setup, &step, math, &finding);
    return finding;
}

/* The finding on a device that fills one lane in its own way. */
static probe_finding judged_with(const char *probe, const char *lane_name, device_function *device,
                                 math_mode math) {
    const world *actual = after_one_substep(probe);
    const lane *operands = plan_find_lane(&actual->plan, "math.operands");
    float *results = plan_values(&actual->plan, lane_name, 0);
    for (uint32_t element = 0; element < MATH_ELEMENTS; element++) {
        float x[MATH_MAX_OPERANDS] = {0};
        for (uint32_t i = 0; i < operands->planes; i++)
            x[i] = math_float(((const uint32_t *)lane_plane(operands, i))[element]);
        results[element] = device(x[0], x[1], x[2]);
    }
    return judged(actual, probe, math);
}

static void expect_finding(probe_finding finding, probe_verdict verdict, const char *words) {
    cr_expect_eq(finding.verdict, verdict, "verdict %d: %s", finding.verdict, finding.detail);
    expect_text(finding.detail, words);
}

static float stored(float x) {
    return x == 0 ? 0 : x;
}

static float toward_zero(double exact) {
    const float nearest = (float)exact;
    return stored(fabs((double)nearest) > fabs(exact) ? nextafterf(nearest, 0) : nearest);
}

static float ulps_off(double x, int ulps) {
    return math_float(math_bits((float)x) + (uint32_t)ulps);
}

#define DEVICE(name, result)                       \
    static float name(float a, float b, float c) { \
        (void)b;                                   \
        (void)c;                                   \
        return result;                             \
    }

DEVICE(truncated_sum, toward_zero((double)a + (double)b))
DEVICE(inflated_product, a == 0 || b == 0 ? 0 : ulps_off((double)(a * b), 1))
DEVICE(fused, stored(fmaf(a, b, -c)))
DEVICE(truncated_then_subtracted, stored(toward_zero((double)a *(double)b) - c))
DEVICE(simplified, a)
DEVICE(quotient, 1 / a)
DEVICE(quotient_two_off, ulps_off(1 / (double)a, 2))
DEVICE(quotient_four_off, ulps_off(1 / (double)a, 4))
DEVICE(exponential_three_off, ulps_off(exp(fmin(fmax((double)a, -40), 40)), -3))
DEVICE(exponential_five_off, ulps_off(exp(fmin(fmax((double)a, -40), 40)), -5))
DEVICE(not_a_number, a *NAN)
DEVICE(flushed_product, fabsf(a) < FLT_MIN || fabsf(a * b) < FLT_MIN ? 0 : a * b)

Test(probes, every_probe_has_a_stock_scene_and_finds_the_reference_good) {
    const catalog stock = stock_scenes();
    for (size_t i = 0; i < MATH_PROBE_COUNT; i++) {
        const char *name = math_probes[i].name;
        cr_expect(catalog_has(&stock, formatted("math.%s", name)), "no scene for %s", name);
        const world *probed = after_one_substep(name);
        cr_expect_eq(judged(probed, name, MATH_EXACT).verdict, PROBE_GOOD, "%s", name);
        cr_expect_eq(probed->scene->facts.tells_rounding, strcmp(name, "rounding") == 0);
    }
}

Test(probes, one_wrong_high_bit_in_any_state_lane_is_wrong_in_both_maths) {
    for (size_t i = 0; i < MATH_PROBE_COUNT; i++) {
        const char *name = math_probes[i].name;
        const world *actual = after_one_substep(name);
        for (size_t index = 0; index < actual->plan.lane_count; index++) {
            const lane *spoilt = &actual->plan.lanes[index];
            if (spoilt->kind != LANE_STATE)
                continue;
            uint32_t *last = (uint32_t *)spoilt->data + spoilt->count - 1;
            *last ^= 1u << 30;
            cr_expect_eq(judged(actual, name, MATH_EXACT).verdict, PROBE_WRONG, "%s", spoilt->name);
            cr_expect_eq(judged(actual, name, MATH_NATIVE).verdict, PROBE_WRONG, "%s",
                         spoilt->name);
            *last ^= 1u << 30;
        }
    }
}

Test(probes, a_million_operands_stay_in_their_domain_and_meet_all_its_edges) {
    world *probed = world_from("math: {probe: reciprocal}");
    const lane *listed = plan_find_lane(&probed->plan, "math.edges");
    const uint32_t *edge_bits = listed->data;
    const uint32_t *operands = plan_values(&probed->plan, "math.operands", 0);
    uint32_t least = UINT32_MAX, most = 0, unmet = listed->count;
    bool *met = kept(calloc(listed->count, sizeof *met), free);
    while (probed->substep < probed->scene->substeps) {
        run_for(probed, scene_seconds(probed->scene, 1));
        for (uint32_t element = 0; element < MATH_ELEMENTS; element++) {
            least = operands[element] < least ? operands[element] : least;
            most = operands[element] > most ? operands[element] : most;
            for (uint32_t edge = 0; unmet && edge < listed->count; edge++)
                if (!met[edge] && operands[element] == edge_bits[edge]) {
                    met[edge] = true;
                    unmet--;
                }
        }
    }
    cr_expect_geq(probed->substep * MATH_ELEMENTS, 1000000);
    cr_expect(math_float(least) == 0x1p-60f && math_float(most) == 0x1p60f);
    cr_expect_gt(listed->count, 3 * 120, "each power of two, with its neighbours");
    cr_expect_eq(unmet, 0);
}

Test(probes, rounding_toward_zero_is_named_and_excused) {
    expect_finding(judged_with("rounding", "math.add", truncated_sum, MATH_EXACT),
                   PROBE_OTHER_ROUNDING, "add rounds toward zero");
    expect_finding(judged_with("rounding", "math.add", truncated_sum, MATH_NATIVE), PROBE_GOOD, "");
}

Test(probes, a_product_one_ulp_past_a_neighbour_is_no_rounding) {
    expect_finding(judged_with("rounding", "math.multiply", inflated_product, MATH_EXACT),
                   PROBE_WRONG, "outside what Vulkan allows");
}

Test(probes, a_fused_result_is_wrong_only_under_no_contraction) {
    expect_finding(judged_with("contraction", "math.multiply_subtract", fused, MATH_EXACT),
                   PROBE_WRONG, "fused in spite of NoContraction");
    expect_finding(judged_with("contraction", "math.multiply_subtract", fused, MATH_NATIVE),
                   PROBE_GOOD, "is fused");
}

Test(probes, a_sum_simplified_away_is_wrong) {
    expect_finding(judged_with("contraction", "math.add_subtract", simplified, MATH_EXACT),
                   PROBE_WRONG, "add_subtract of 0x");
}

Test(probes, two_operations_rounded_another_way_are_near_and_no_excuse) {
    expect_finding(
        judged_with("contraction", "math.multiply_subtract", truncated_then_subtracted, MATH_EXACT),
        PROBE_NEAR, "within tolerance");
}

Test(probes, true_division_in_place_of_our_reciprocal_is_near) {
    expect_finding(judged_with("reciprocal", "math.reciprocal", quotient, MATH_EXACT), PROBE_NEAR,
                   "reciprocal of 0x");
}

Test(probes, native_division_gets_the_two_and_a_half_ulp_that_vulkan_gives_it) {
    cr_expect_eq(
        judged_with("reciprocal", "math.reciprocal", quotient_two_off, MATH_NATIVE).verdict,
        PROBE_GOOD);
    cr_expect_eq(
        judged_with("reciprocal", "math.reciprocal", quotient_four_off, MATH_NATIVE).verdict,
        PROBE_WRONG);
    cr_expect_eq(judged_with("reciprocal", "math.reciprocal", not_a_number, MATH_NATIVE).verdict,
                 PROBE_WRONG);
}

Test(probes, a_native_exponential_just_past_its_bound_is_told_and_one_further_off_is_wrong) {
    expect_finding(
        judged_with("exponential", "math.exponential", exponential_three_off, MATH_NATIVE),
        PROBE_NEAR, "past Vulkan's bound");
    expect_finding(
        judged_with("exponential", "math.exponential", exponential_five_off, MATH_NATIVE),
        PROBE_WRONG, "outside what Vulkan allows");
}

Test(probes, flushed_denormals_are_told_and_never_held_against_a_device) {
    expect_finding(
        judged_with("denormals", "math.raw_product", flushed_product, MATH_EXACT), PROBE_GOOD,
        "operands are read as zero; denormal results are flushed; the sign of zero is lost");
    expect_finding(judged(after_one_substep("denormals"), "denormals", MATH_EXACT), PROBE_GOOD,
                   "operands are kept; denormal results are kept; the sign of zero is kept");
}

Test(probes, a_mistyped_probe_is_refused_with_a_suggestion) {
    write_scratch("mine.yaml", "math: {probe: reciprocle}\n");
    const command_result result = shell("brisance run mine.yaml");
    expect_status(result, 2);
    expect_text(result.err, "did you mean \"reciprocal\"?");
}
