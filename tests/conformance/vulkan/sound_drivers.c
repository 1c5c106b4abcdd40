/* Drivers that do all that Vulkan allows them are never failed. */
#include "conformance/fused.h"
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

/* Their distance is sought along a normal with a component that cancels to 0 unless it is fused. */
Test(sound_drivers, crates_whose_nearest_corner_hangs_on_an_exact_zero_pass_when_it_fuses) {
    write_scratch("pairs.yaml",
                  "duration: 0.017\nbodies: {list: [\n"
                  "{position: [-0.891, 2.573, -7.126], rotation: [-0.013, 0.428, 0.019, 0.904],\n"
                  " velocity: [-1.74, -2.35, -0.34], angular_velocity: [2.27, 0.3, 1.97],\n"
                  " copies: [1, 24, 1], spacing: [0, 3, 0], tumble: [0.1, 0.1, 0.1],\n"
                  " shapes: &crate [{kind: box, half_extents: [0.5, 0.5, 0.5]}]},\n"
                  "{position: [-0.815, 2.522, -5.719], rotation: [-0.011, 0.321, -0.011, 0.947],\n"
                  " velocity: [0.44, -0.11, -1.06], angular_velocity: [-0.52, 0.02, -0.23],\n"
                  " copies: [1, 24, 1], spacing: [0, 3, 0], shapes: *crate}]}");
    if (!with_fused_stages((ref_options){0}).stages)
        cr_skip_test("this processor has no fused multiply-add");
    const json_t *report = conform_with("fuse", "pairs.yaml --math native --exclude '*_run'", 0);
    cr_expect_gt(
        json_figure_at(case_with_status(report, "bodies.pairs.one_step", "Pass"), "borderline"), 0);
}

Test(sound_drivers, a_load_that_one_rerun_in_a_hundred_finds_is_no_fault) {
    const json_t *report =
        conform_with("fuse", "--random 1 --seed 6074 --math native --exclude '*_run'", 0);
    expect_text(detail_of(report, "bodies.random_6074.one_step"), "fell the other way");
}

Test(sound_drivers, a_tile_of_ground_that_is_dropped_keeps_no_sign_of_zero) {
    case_with_status(conform_with("flush", "world.ledge.lock_step --strict", 0),
                     "world.ledge.lock_step", "Pass");
}

Test(sound_drivers, contacts_that_fall_the_other_way_are_explained_by_reruns) {
    const json_t *report = conform_with("fuse edges", "bodies.mixed --math native", 0);
    const json_t *stepped = case_with_status(report, "bodies.mixed.one_step", "Pass");
    cr_expect_gt(json_figure_at(stepped, "borderline"), 0);
    cr_expect_leq(json_figure_at(json_object_get(stepped, "worst_by_lane"), "bodies.motion"), 0.5);
}
