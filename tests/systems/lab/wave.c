/* With the wave, charges burst, throw and report their size. No constant was tuned on these seeds.
 * Run with --verbose, the tests print the ranges that the manual gives. */
#include "tests/systems/lab/support.h"

#include "engine/effects.h"
#include "engine/trace.h"
#include "systems/lab/wave_layout.h"

#define FOR_EIGHT_SEEDS(seed) for (int seed = 901; (seed) <= 908; (seed)++)
#define BLOCK "{material: solid, box: {min: [%g, 0], max: [%g, 0.15]}}"

static void note(spread *range, double value) {
    *range = (spread){fmin(range->least, value), 0, fmax(range->most, value)};
}

#define NO_RANGE \
    { .least = HUGE_VAL, .most = -HUGE_VAL }
#define log_range(range) cr_log_info("%s: %.3f to %.3f", #range, (range).least, (range).most)

static double share_vented(const world *lab, int object) {
    return (double)outcome_of(lab, object).vented / body_of(lab, object)->count;
}

static double mean_vent_x(const world *lab) {
    double sum = 0;
    FOR_EACH_PARTICLE(particle, lab, 0)
    sum += particle_value(lab, "lab.launch", LAB_LAUNCH_PLACE, particle) * CELL;
    return sum / outcome_of(lab, 0).vented;
}

Test(lab_wave, a_keg_lit_from_one_side_bursts_at_once_from_that_side) {
    spread seconds = NO_RANGE;
    FOR_EIGHT_SEEDS(seed) {
        world *lab = wave_world(seed,
                                "cells: [36, 18], heaters: [{box: {min: [0.3, 0], max: [0.5, "
                                "0.24]}, temperature: 900}], objects: [%s]",
                                station(charges[KEG], 0.6, ""));
        while (share_vented(lab, 0) < 0.25 && lab->substep < 2 / SUBSTEP)
            stepped(lab, 1);
        cr_expect_lt(mean_vent_x(lab), 0.6 - 0.04, "the first quarter is on the hot side");
        while (share_vented(lab, 0) < 0.9 && lab->substep < 2 / SUBSTEP)
            stepped(lab, 1);
        note(&seconds, lab->substep * SUBSTEP - outcome_of(lab, 0).first_vent);
        cr_expect_eq(events_of_kind(after(lab, 0.5), LAB_BLAST_EVENT), 1);
    }
    log_range(seconds);
    expect_between(seconds.most, 0, 0.1);
}

/* Vented particles that keep their strength, have left the charge's place, and still have four of
 * their first neighbours within a cell. */
static double share_in_lumps(int seed, int charge) {
    const char *keys =
        formatted("cells: [64, 40], open: [], objects: [%s]", station(charges[charge], 1.07, LIT));
    const world *born = wave_world_from(seed, keys), *lab = after(wave_world_from(seed, keys), 0.4);
    int count = 0;
    FOR_EACH_PARTICLE(particle, lab, 0) {
        int neighbours = 0;
        FOR_EACH_PARTICLE(other, lab, 0) {
            double apart[2];
            for (int i = 0; i < 2; i++)
                apart[i] = hypot(particle_value(i ? lab : born, "lab.position", 0, particle) -
                                     particle_value(i ? lab : born, "lab.position", 0, other),
                                 particle_value(i ? lab : born, "lab.position", 1, particle) -
                                     particle_value(i ? lab : born, "lab.position", 1, other));
            neighbours += other != particle && apart[0] < 1.2 && apart[1] < 1.2;
        }
        const double out = hypot(particle_value(lab, "lab.position", 0, particle) * CELL - 1.07,
                                 particle_value(lab, "lab.position", 1, particle) * CELL - 0.12);
        count += has_status(lab, particle, LAB_VENTED) && neighbours >= 4 && out > 0.15 &&
                 particle_value(lab, "lab.jp", 0, particle) < 0.5;
    }
    return (double)count / body_of(lab, 0)->count;
}

Test(lab_wave, more_of_a_keg_than_of_a_firecracker_flies_in_lumps) {
    spread keg = NO_RANGE, firecracker = NO_RANGE;
    FOR_EIGHT_SEEDS(seed) {
        note(&keg, share_in_lumps(seed, KEG));
        note(&firecracker, share_in_lumps(seed, FIRECRACKER));
    }
    log_range(keg);
    log_range(firecracker);
    cr_expect_geq(keg.least, 1.0 / 6);
    cr_expect_gt(keg.least, firecracker.most);
}

static double throw_of(int seed, const char *more_keys, double gap) {
    world *lab = wave_world(seed, "cells: [56, 16], %s objects: [%s, " BLOCK "]", more_keys,
                            station(charges[KEG], 0.4, LIT), 0.52 + gap, 0.67 + gap);
    const double start = outcome_of(lab, 1).centre[0];
    return outcome_of(after(lab, 1.3), 1).centre[0] - start;
}

Test(lab_wave, a_keg_throws_a_block_whatever_the_substep_but_not_through_a_wall) {
    spread thrown = NO_RANGE, ratio = NO_RANGE, shielded = NO_RANGE;
    FOR_EIGHT_SEEDS(seed) {
        const double usual = throw_of(seed, "", 0.02);
        note(&thrown, usual);
        note(&ratio, throw_of(seed, "substep: 0.00083333,", 0.02) / usual);
        note(&shielded,
             fabs(throw_of(seed, "terrain: [{box: {min: [0.53, 0], max: [0.6, 0.5]}}],", 0.1)));
    }
    log_range(thrown);
    log_range(ratio);
    log_range(shielded);
    cr_expect_geq(thrown.least, 0.5);
    cr_expect(ratio.least > 0.8 && ratio.most < 1.2);
    cr_expect_lt(shielded.most, 0.01);
}

static const world *burst(int seed, int charge, double radius, const char *more_keys) {
    return after(wave_world(seed,
                            "cells: [36, 30], %s objects: [{name: it, material: %s, disc: {center: "
                            "[0.6, %g], radius: %g}, " LIT "}]",
                            more_keys, charges[charge], radius, radius),
                 0.45);
}

static double size_of_only_blast(const world *lab, double radius) {
    cr_assert_eq(events_of_kind(lab, LAB_BLAST_EVENT), 1);
    const event *blast = blast_event(lab, 0);
    cr_expect_eq(blast->object, 0);
    expect_near((double)blast->x, 0.6, radius / 4);
    expect_near((double)blast->y, radius, radius / 4);
    return effect_size(lab->scene, blast);
}

Test(lab_wave, a_charge_gives_one_blast_at_its_place_with_a_size_that_follows_its_area) {
    spread usual = NO_RANGE, ratio = NO_RANGE;
    FOR_EIGHT_SEEDS(seed) {
        const double size = size_of_only_blast(burst(seed, KEG, 0.12, ""), 0.12);
        note(&usual, size);
        note(&ratio, size_of_only_blast(burst(seed, KEG, 0.24, ""), 0.24) / size);
    }
    log_range(usual);
    log_range(ratio);
    cr_expect(usual.least > 0.9 && usual.most < 1.1);
    cr_expect(ratio.least > 3.5 && ratio.most < 4.5);
    const char *sealed = "terrain: [{box: {min: [-1, -1], max: [2, 2]}}, {disc: {center: [0.6, "
                         "0.12], radius: 0.13}, cut: true}],";
    expect_near(size_of_only_blast(burst(1, KEG, 0.12, sealed), 0.12), 1, 0.1);
}

Test(lab_wave, flash_and_shake_follow_the_size_and_the_trace_names_the_charge) {
    const world *small = burst(1, FIRECRACKER, 0.06, ""), *large = burst(1, KEG, 0.4, "");
    cr_expect_gt(size_of_only_blast(large, 0.4), 40 * size_of_only_blast(small, 0.06));
    cr_expect_gt(effects_peak(large).flash, 3 * effects_peak(small).flash);
    cr_expect_gt(effects_peak(large).trauma, 3 * effects_peak(small).trauma);
    json_t *events = trace_events(small);
    const json_t *last = json_array_get(events, json_array_size(events) - 1);
    cr_expect_str_eq(json_text_at(last, "object"), "it");
    expect_near(json_figure_at(last, "size"), size_of_only_blast(small, 0.06), 1e-6);
    json_decref(events);
    cr_expect_eq(
        events_of_kind(burst(1, KEG, 0.12, "detector: {enabled: false},"), LAB_BLAST_EVENT), 0);
}

Test(lab_wave, a_slowly_heated_keg_still_fizzles) {
    FOR_EIGHT_SEEDS(seed) {
        const world *lab = after(
            wave_world(seed, "cells: [12, 9], air: {temperature: 310, ramp: 20}, objects: [%s]",
                       station(charges[KEG], 0.2, "")),
            7);
        cr_expect_eq(outcome_of(lab, 0).vented, 0);
        cr_expect_eq(events_of_kind(lab, LAB_FIZZLE_EVENT), 1);
    }
}

static world *line_of_five(int seed, double spacing, const char *air) {
    static const int kinds[] = {FIRECRACKER, KEG, REACTIVE, FIRECRACKER, KEG};
    const char *objects = "";
    for (int i = 0; i < 5; i++)
        objects = formatted("%s%s, ", objects,
                            station(charges[kinds[i]], 0.4 + i * spacing, i ? "" : LIT));
    return after(wave_world(seed, "cells: [%d, 24], air: {%s}, objects: [%s]",
                            (int)((0.9 + 4 * spacing) / CELL), air, objects),
                 2.4);
}

Test(lab_wave, the_line_of_five_goes_in_order_at_every_spacing_and_by_heat_alone) {
    for (int step = 0; step <= 5; step++) {
        const double spacing = 0.35 + 0.05 * step;
        const world *lab = line_of_five(901 + step, spacing, "");
        cr_assert_eq(events_of_kind(lab, LAB_BLAST_EVENT), 5, "at %g m", spacing);
        for (int i = 0; i < 5; i++)
            cr_expect_eq(blast_event(lab, i)->object, i, "at %g m", spacing);
        cr_expect_eq(
            events_of_kind(line_of_five(901 + step, spacing, "exchange: false"), LAB_VENT_EVENT),
            1);
    }
}

Test(lab_wave, a_burst_does_not_shock_a_cold_charge_that_touches_it) {
    const world *lab =
        after(wave_world(1, "cells: [36, 18], air: {exchange: false}, objects: [%s, %s]",
                         station(charges[KEG], 0.4, LIT), station(charges[KEG], 0.62, "")),
              0.6);
    cr_expect_gt(share_vented(lab, 0), 0.9);
    cr_expect_eq(outcome_of(lab, 1).vented, 0);
}

/* In a slot one wave wide the pressure obeys the telegraph equation. While its source fades at the
 * rate r, it falls off as exp(-x (80 - r) / 12) with x in metres. */
Test(lab_wave, the_pressure_falls_off_as_the_damped_wave_equation_says) {
    world *lab = wave_world(
        1, "cells: [60, 8], spare: 1, objects: [], terrain: [{box: {min: [-1, 0.1], max: [3, "
           "1]}}], blasts: [{position: [0.6, 0.05], radius: 0.1, strength: 500}]");
    double near = 0, far = 0;
    for (run_for(lab, 0.15); lab->substep < 0.15 / SUBSTEP + LAB_AIR_PERIOD; stepped(lab, 1)) {
        near += air_at(lab, "lab.wave_pressure", 0.81, 0.05);
        far += air_at(lab, "lab.wave_pressure", 1.11, 0.05);
    }
    const double decay = (80 - 1 / LAB_PUFF_SECONDS) / 12;
    expect_near(log(near / far) / 0.3, decay, 0.03 * decay);
}

Test(lab_wave, a_point_feels_the_push_and_the_heat_of_a_burst_but_not_behind_a_wall) {
    world *lab = wave_world(
        1, "cells: [48, 24], terrain: [{box: {min: [0.55, 0], max: [0.62, 1]}}], objects: [%s]",
        station(charges[KEG], 0.8, LIT));
    const float beside[3] = {1, 0.1f}, behind[3] = {0.5f, 0.1f}, outside[3] = {-1, 9};
    expect_near((double)lab_sample(lab->scene->setup, &lab->plan, beside).temperature, AMBIENT, 0);
    run_for(lab, 0.26);
    const point_sample felt = lab_sample(lab->scene->setup, &lab->plan, beside),
                       shielded = lab_sample(lab->scene->setup, &lab->plan, behind);
    cr_expect_gt(felt.push[0], 2);
    cr_expect_gt(felt.temperature, 500);
    expect_near((double)shielded.push[0], 0, 0.05 * (double)felt.push[0]);
    expect_near((double)shielded.temperature, AMBIENT, 0.5);
    expect_near((double)lab_sample(lab->scene->setup, &lab->plan, outside).temperature, AMBIENT, 0);
}

Test(lab_wave, version_2_only_changes_defaults) {
    const char *keys =
        formatted("cells: [16, 12], objects: [%s]", station(charges[KEG], 0.25, LIT));
    cr_expect_eq(
        world_hash(after(
            wave_world(1, "wave: false, embers: false, open: [], air: {variable: false}, %s", keys),
            0.3)),
        world_hash(after(lab_world(1, "%s", keys), 0.3)));
    cr_expect_eq(
        world_hash(after(
            lab_world(
                1, "wave: true, embers: true, open: [left, right, top], air: {variable: true}, %s",
                keys),
            0.3)),
        world_hash(after(wave_world(1, "%s", keys), 0.3)));
}
