/* Heat in the air: heaters, burning fluid and its oxygen, and what the detector makes of them. */
#include "tests/systems/lab/support.h"

#include <string.h>

#define BYSTANDER "{material: solid, box: {min: [0, 0], max: [0.04, 0.04]}}"
#define BIN (LAB_BIN_SIDE * CELL)

static double fuse_of(const world *lab) {
    return spread_of(lab, 0, "lab.damage", 0).mean;
}

static world *pool_in(int seed, const char *terrain) {
    return lab_world(seed, "cells: [32, 20], terrain: [%s], objects: [%s]", terrain,
                     layer("flammable_fluid", 0.3, 0.7, 0.1, LIT));
}

Test(lab_fire, a_pool_in_a_sealed_box_goes_out_and_one_in_an_open_box_burns_on) {
    const char *walls =
        "{box: {min: [0.2, 0], max: [0.3, 0.3]}}, {box: {min: [0.7, 0], max: [0.8, 0.3]}}";
    FOR_EACH_SEED(seed) {
        world *open = pool_in(seed, walls);
        world *sealed =
            pool_in(seed, formatted("%s, {box: {min: [0.2, 0.3], max: [0.8, 0.3334]}}", walls));
        run_for(open, 5);
        run_for(sealed, 5);
        const double open_fuse = fuse_of(open), sealed_fuse = fuse_of(sealed);
        expect_between(sealed_fuse, 0.05, 0.2);
        expect_between(1 + air_at(sealed, "air.oxygen", 0.5, 0.25), 0.2, 0.45);
        run_for(open, 1);
        run_for(sealed, 1);
        expect_near(fuse_of(sealed), sealed_fuse, 0);
        expect_between(spread_of(sealed, 0, "lab.temperature", 0).most, AMBIENT, 400);
        expect_between(fuse_of(open) - open_fuse, 0.01, 1);
    }
}

static void douse(world *lab, float kelvin) {
    const lane *air = plan_find_lane(&lab->plan, "air.temperature");
    memset(air->data, 0, lane_bytes(air));
    FOR_EACH_PARTICLE(i, lab, 0) {
        ((float *)plan_values(&lab->plan, "lab.temperature", 0))[i] = kelvin;
    }
}

Test(lab_fire, a_doused_pool_relights_near_465_kelvin) {
    FOR_EACH_SEED(seed) {
        world *lab =
            lab_world(seed, "cells: [24, 12], air: {temperature: 400, ramp: 30}, objects: [%s]",
                      layer("flammable_fluid", 0, 0.8, 0.05, LIT));
        run_for(lab, 0.2);
        douse(lab, 400);
        run_for(lab, 0.5);
        const double first_burn = fuse_of(lab);
        cr_assert_gt(first_burn, 0);
        expect_between(spread_of(lab, 0, "lab.temperature", 0).most, 400, 450);
        double hottest = 0;
        while (fuse_of(lab) == first_burn && lab->substep < 2400) {
            hottest = spread_of(lab, 0, "lab.temperature", 0).most;
            run_for(lab, SUBSTEP);
        }
        expect_near(hottest, 465, 1);
        run_for(lab, 0.5);
        expect_between(spread_of(lab, 0, "lab.temperature", 0).mean, 700, 4000);
    }
}

Test(lab_fire, a_heater_starts_rises_flickers_and_stops_as_it_is_told) {
    world *lab = lab_world(
        1,
        "cells: [24, 16], air: {diffusion: 0, buoyancy: 0, cooling: 30}, objects: [" BYSTANDER "],"
        " heaters: [{disc: {center: [0.4, 0.25], radius: 0.1}, temperature: 800, start: 0.2, rise: "
        "0.4, stop: 1.6, flicker: 0.25, frequency: 2}]");
    const double step = LAB_AIR_PERIOD * SUBSTEP, kept_in_a_step = exp(-30 * step);
    for (int i = 0; i * step < 1.6 - step / 2; i++) {
        const double now = i * step, along = fmin(fmax((now - 0.2) / 0.4, 0), 1);
        const double level = (800 * (1 + 0.25 * sin(2 * M_PI * 2 * now)) - AMBIENT) * along *
                             along * (3 - 2 * along);
        run_for(lab, step);
        expect_near(air_at(lab, "air.temperature", 0.4, 0.25), level * kept_in_a_step, 3);
    }
    expect_near(air_at(lab, "air.temperature", 0.6, 0.25), 0, 0);
    run_for(lab, 0.3);
    expect_near(air_at(lab, "air.temperature", 0.4, 0.25), 0, 0.1);
}

Test(lab_fire, a_particle_follows_a_ramping_ambient_with_a_lag) {
    world *lab = lab_world(1, "cells: [16, 16], air: {ramp: 50}, objects: [" BYSTANDER "]");
    run_for(lab, 3);
    /* It relaxes at 5 a second, so it lags by a fifth of a second, and a little for the air it
     * cools. */
    expect_between(AMBIENT + 50 * 3 - spread_of(lab, 0, "lab.temperature", 0).mean, 10, 12);
}

Test(lab_fire, the_detector_ignores_fire_creeping_along_a_fuel) {
    const char *const fuels[] = {"tinder", "peat", "ember", "flammable_fluid"};
    const double depths[] = {0.1, 0.1, 0.1, 0.05}; /* a deeper pool flares as the fire spreads */
    FOR_EACH_SEED(seed) {
        for (size_t i = 0; i < COUNT_OF(fuels); i++) {
            world *lab = lab_world(seed, "cells: [40, 24], objects: [%s, %s]",
                                   layer(fuels[i], 0, 0.15, depths[i], LIT),
                                   layer(fuels[i], 0.15, 1.33, depths[i], ""));
            run_for(lab, 6);
            expect_between(spread_of(lab, 1, "lab.temperature", 0).most, 550, 4000);
            cr_expect_eq(events_of_kind(lab, LAB_BLAST_EVENT), 0, "%s, seed %d", fuels[i], seed);
        }
    }
}

Test(lab_fire, the_detector_ignores_a_deep_pool_once_it_burns_steadily) {
    FOR_EACH_SEED(seed) {
        world *lab = lab_world(seed, "cells: [32, 24], objects: [%s]",
                               layer("flammable_fluid", 0, 1.06, 0.15, LIT));
        run_for(lab, 1);
        const int at_first_flare = events_of_kind(lab, LAB_BLAST_EVENT);
        run_for(lab, 6);
        expect_between(spread_of(lab, 0, "lab.temperature", 0).most, 700, 4000);
        cr_expect_eq(events_of_kind(lab, LAB_BLAST_EVENT), at_first_flare);
    }
}

static int blasts_from(const char *heaters, const char *detector, double seconds) {
    world *lab =
        lab_world(1, "cells: [40, 24], objects: [" BYSTANDER "], heaters: [%s], detector: {%s}",
                  heaters, detector);
    run_for(lab, seconds);
    return events_of_kind(lab, LAB_BLAST_EVENT);
}

/* A heater that fills a bin of the lowest row. */
static const char *burner(int bin, const char *keys) {
    return formatted("{box: {min: [%g, 0], max: [%g, %g]}, %s}", bin * BIN, (bin + 1) * BIN, BIN,
                     keys);
}

Test(lab_fire, the_detector_ignores_a_flickering_burner_unless_it_starts_abruptly) {
    cr_expect_eq(blasts_from(burner(2, "temperature: 750, flicker: 0.25, rise: 8"), "", 12), 0);
    cr_expect_eq(blasts_from(burner(2, "temperature: 750"), "", 6), 1);
    cr_expect_eq(blasts_from(burner(2, "temperature: 750"), "enabled: false", 1), 0);
}

Test(lab_fire, a_blast_needs_both_the_excursion_and_the_floor) {
    const char *sudden = burner(2, "temperature: 600");
    cr_expect_eq(blasts_from(sudden, "excursion: 250, floor: 550", 1), 1);
    cr_expect_eq(blasts_from(sudden, "excursion: 310, floor: 550", 1), 0);
    cr_expect_eq(blasts_from(sudden, "excursion: 250, floor: 600", 1), 0);
}

Test(lab_fire, firings_merge_when_near_in_both_place_and_time) {
    const char *first = burner(1, "temperature: 600");
    cr_expect_eq(blasts_from(formatted("%s, %s", first, burner(2, "temperature: 600")), "", 1), 1);
    cr_expect_eq(
        blasts_from(formatted("%s, %s", first, burner(2, "temperature: 600, start: 0.3")), "", 1),
        1);
    cr_expect_eq(
        blasts_from(formatted("%s, %s", first, burner(2, "temperature: 600, start: 0.6")), "", 1),
        2);
    cr_expect_eq(blasts_from(formatted("%s, %s", first, burner(3, "temperature: 600")), "", 1), 2);
}

Test(lab_fire, a_bin_fires_again_only_after_its_cooldown) {
    /* It flares at 0.25 s and at 1.25 s. */
    const char *twice = burner(2, "temperature: 450, flicker: 0.6, frequency: 1");
    cr_expect_eq(blasts_from(twice, "baseline: 0.3, excursion: 80, cooldown: 0.45", 2), 2);
    cr_expect_eq(blasts_from(twice, "baseline: 0.3, excursion: 80, cooldown: 1.5", 2), 1);
}

Test(lab_fire, a_blast_in_a_partial_bin_is_placed_inside_the_world) {
    world *lab =
        lab_world(1, "cells: [10, 10], cell: 0.1, objects: [" BYSTANDER "],"
                     " heaters: [{box: {min: [0.8, 0.8], max: [1, 1]}, temperature: 900}]");
    run_for(lab, 0.1);
    cr_assert_eq(lab->events.count, 1);
    expect_near((double)lab->events.items[0].x, 0.9, 1e-6);
    expect_near((double)lab->events.items[0].y, 0.9, 1e-6);
}
