/* Drivers that do all that Vulkan allows them are never failed. */
#include "tests/support/vulkan/bad_driver.h"

TestSuite(sound_drivers, .timeout = 600);

static const char *detail_of(const json_t *report, const char *name) {
    return json_text_at(case_with_status(report, name, "Pass"), "detail");
}

Test(sound_drivers, one_that_fuses_all_it_may_passes) {
    const json_t *report =
        conform_with("fuse", formatted("%s lab.sealed --strict", short_probe("contraction")), 0);
    expect_text(detail_of(report, "math.short_contraction"), "native: a * b - c is fused");
    expect_text(detail_of(report, "lab.sealed.one_step"), "within tolerance");
}

Test(sound_drivers, one_at_the_edges_of_every_bound_passes) {
    const char *const leanings[] = {"edges value=1", "edges value=-1"};
    for (size_t i = 0; i < COUNT_OF(leanings); i++) {
        const json_t *report =
            conform_with(leanings[i],
                         formatted("%s %s %s %s %s --math native", short_probe("reciprocal"),
                                   short_probe("root"), short_probe("reciprocal_root"),
                                   short_probe("exponential"), tiny_scene(UNTIL_DETECTED)),
                         0);
        expect_text(detail_of(report, "math.short_root"), "other bits");
    }
}

Test(sound_drivers, one_that_flushes_and_loses_the_sign_of_zero_keeps_our_bits) {
    const json_t *report = conform_with(
        "flush",
        formatted("%s fireball.flat.lock_step --math exact --strict", short_probe("denormals")), 0);
    expect_text(detail_of(report, "math.short_denormals"),
                "denormal results are flushed; the sign of zero is lost");
}

Test(sound_drivers, contacts_that_fall_the_other_way_are_explained_by_reruns) {
    const json_t *report = conform_with("fuse edges", "bodies.mixed --math native", 0);
    const json_t *stepped = case_with_status(report, "bodies.mixed.one_step", "Pass");
    cr_expect_gt(json_figure_at(stepped, "borderline"), 0);
    cr_expect_leq(json_figure_at(json_object_get(stepped, "worst_by_lane"), "bodies.motion"), 0.5);
}
