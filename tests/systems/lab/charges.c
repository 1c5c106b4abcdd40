/* One charge at a time: thresholds, floors, fizzles, and how the three kinds differ. */
#include "tests/systems/lab/support.h"

#define RUNG 0.25 /* K between the particles of lab.ladder */

static const double floors[CHARGE_KINDS] = {680, 520, 760};

static world *alone(int seed, int kind, const char *object_keys, const char *more_keys) {
    return lab_world(seed, "cells: [32, 16], objects: [%s], %s",
                     station(charges[kind], 0.5, object_keys), more_keys);
}

static world *burst(int seed, int kind, const char *more_keys) {
    world *lab = alone(seed, kind, LIT, more_keys);
    run_for(lab, 0.8);
    cr_expect_eq(outcome_of(lab, 0).vented, body_of(lab, 0)->count);
    return lab;
}

/* First temperatures of the coolest particle in which a lane has risen, and of the hottest in
 * which it has not. */
typedef struct {
    double coolest_changed, hottest_unchanged;
} onset;

static onset onset_of(const world *ladder, int object, const char *lane_name) {
    const lab_object_def *body = body_of(ladder, object);
    onset found = {HUGE_VAL, 0};
    FOR_EACH_PARTICLE(i, ladder, object) {
        const double temperature = lab_first_temperature(body, i - body->first);
        if (particle_value(ladder, lane_name, 0, i) > 0)
            found.coolest_changed = fmin(found.coolest_changed, temperature);
        else
            found.hottest_unchanged = fmax(found.hottest_unchanged, temperature);
    }
    return found;
}

static void expect_sharp_onset(const world *ladder, int object, const char *lane_name,
                               double kelvin) {
    const onset found = onset_of(ladder, object, lane_name);
    expect_near(found.hottest_unchanged, kelvin, 0);
    expect_near(found.coolest_changed, kelvin + RUNG, 0);
}

Test(lab_charges, each_material_starts_to_burn_at_its_own_onset) {
    enum { FLUID = CHARGE_KINDS, TINDER, PEAT, EMBER };
    FOR_EACH_SEED(seed) {
        world *ladder = stock_world("lab.ladder", seed);
        run_for(ladder, 0.01);
        expect_sharp_onset(ladder, FIRECRACKER, "lab.damage", 340);
        expect_sharp_onset(ladder, FIRECRACKER, "lab.phase", 340);
        expect_sharp_onset(ladder, REACTIVE, "lab.damage", 350);
        expect_sharp_onset(ladder, REACTIVE, "lab.phase", 405);
        expect_sharp_onset(ladder, FLUID, "lab.damage", 465);
        expect_sharp_onset(ladder, TINDER, "lab.damage", 340);
        expect_sharp_onset(ladder, PEAT, "lab.damage", 360);
        expect_sharp_onset(ladder, EMBER, "lab.damage", 350);
    }
}

Test(lab_charges, a_kegs_onset_is_seeded_from_320_to_368_kelvin) {
    const double temperatures[] = {320, 321, 332, 344, 356, 367, 368};
    FOR_EACH_SEED(seed) {
        for (size_t k = 0; k < COUNT_OF(temperatures); k++) {
            world *lab = lab_world(
                seed, "cells: [32, 16], air: {exchange: false}, objects: [%s]",
                layer("sealed_charge", 0, 1, 0.5, formatted("temperature: %g", temperatures[k])));
            run_for(lab, SUBSTEP);
            const double share = (temperatures[k] - 320) / 48, count = body_of(lab, 0)->count;
            int lit = 0;
            FOR_EACH_PARTICLE(i, lab, 0) {
                lit += has_status(lab, i, LAB_IGNITED);
            }
            expect_near(lit / count, share, 4 * sqrt(share * (1 - share) / count));
        }
    }
}

Test(lab_charges, with_no_loft_the_floors_are_680_520_and_760_kelvin) {
    FOR_EACH_SEED(seed) {
        world *lab = stock_world("lab.floors", seed);
        run_for(lab, 0.5);
        for (int kind = 0; kind < CHARGE_KINDS; kind++)
            expect_near(outcome_of(lab, kind).lowest_vent, floors[kind], 0);
        expect_near(outcome_of(lab, REACTIVE).lowest_vent - 368, 152, 0);
    }
}

Test(lab_charges, every_particle_vents_once_at_its_floor_with_its_loft_and_dumps_its_gas) {
    const double lofted[CHARGE_KINDS] = {680 + 110 * 0.18, 520 + 120, 760};
    FOR_EACH_SEED(seed) {
        for (int kind = 0; kind < CHARGE_KINDS; kind++) {
            world *lab = alone(seed, kind, LIT, "");
            int vents = 0;
            for (int substep = 0; substep < 480; substep++) {
                run_for(lab, SUBSTEP);
                FOR_EACH_PARTICLE(i, lab, 0) {
                    if (!has_status(lab, i, LAB_VENTED << LAB_NEWS))
                        continue;
                    vents++;
                    expect_between(particle_value(lab, "lab.temperature", 0, i),
                                   lofted[kind] - 1e-3, 800);
                    expect_between(particle_value(lab, "lab.phase", 0, i), 0, 0.12);
                    expect_near(particle_value(lab, "lab.jp", 0, i), 1, 0);
                }
            }
            cr_expect_eq(vents, body_of(lab, 0)->count);
            cr_expect_eq(events_of_kind(lab, LAB_IGNITE_EVENT), 1);
            cr_expect_eq(events_of_kind(lab, LAB_VENT_EVENT), 1);
            cr_expect_eq(events_of_kind(lab, LAB_FIZZLE_EVENT), 0);
        }
    }
}

Test(lab_charges, each_charge_fizzles_when_heated_slowly) {
    FOR_EACH_SEED(seed) {
        for (int kind = 0; kind < CHARGE_KINDS; kind++) {
            world *lab = alone(seed, kind, "", "air: {ramp: 15}");
            run_for(lab, 14);
            const lab_outcome outcome = outcome_of(lab, 0);
            cr_expect_eq(outcome.vented, 0);
            expect_between(outcome.mean_crack, 0.6, 1);
            expect_between(spread_of(lab, 0, "lab.damage", 0).least, 0.9, 1);
            cr_assert_eq(lab->events.count, 2, "%s", charges[kind]);
            cr_expect(lab->events.items[0].kind == LAB_IGNITE_EVENT &&
                      lab->events.items[1].kind == LAB_FIZZLE_EVENT);
            cr_expect_eq(lab->events.items[1].object, 0);
        }
    }
}

Test(lab_charges, each_charge_vents_when_heated_fast) {
    FOR_EACH_SEED(seed) {
        for (int kind = 0; kind < CHARGE_KINDS; kind++) {
            world *lab = alone(seed, kind, "", "air: {ramp: 200}");
            run_for(lab, 2);
            cr_expect_eq(outcome_of(lab, 0).vented, body_of(lab, 0)->count);
            cr_expect_eq(events_of_kind(lab, LAB_FIZZLE_EVENT), 0);
        }
    }
}

Test(lab_charges, a_charge_born_cracked_is_a_dud) {
    for (int kind = 0; kind < CHARGE_KINDS; kind++) {
        world *lab = alone(1, kind, LIT, "");
        FOR_EACH_PARTICLE(i, lab, 0) {
            ((float *)plan_values(&lab->plan, "lab.jp", 0))[i] = 1;
        }
        run_for(lab, 1);
        cr_expect_eq(outcome_of(lab, 0).vented, 0);
        cr_expect_eq(events_of_kind(lab, LAB_FIZZLE_EVENT), 1);
    }
}

Test(lab_charges, a_keg_opens_on_its_hot_side) {
    FOR_EACH_SEED(seed) {
        for (int side = -1; side <= 1; side += 2) {
            const double heater = 0.5 + side * 0.2;
            world *lab = alone(
                seed, KEG, "",
                formatted("heaters: [{box: {min: [%g, 0], max: [%g, 0.3]}, temperature: 900}]",
                          heater - 0.05, heater + 0.05));
            cr_assert(!isnan(run_until_vent(lab, 0, 2)));
            while (outcome_of(lab, 0).vented < body_of(lab, 0)->count / 10 && lab->substep < 1200)
                run_for(lab, SUBSTEP);
            double depth = 0;
            FOR_EACH_PARTICLE(i, lab, 0) {
                if (has_status(lab, i, LAB_VENTED))
                    depth += side *
                             (particle_value(lab, "lab.launch", LAB_LAUNCH_PLACE, i) * CELL - 0.5);
            }
            expect_between(depth / outcome_of(lab, 0).vented, 0.06, 0.15);
        }
    }
}

Test(lab_charges, reactive_burn_chars_at_380_kelvin_with_no_gas) {
    FOR_EACH_SEED(seed) {
        world *lab = alone(seed, REACTIVE, "", "air: {temperature: 380}");
        run_for(lab, 3);
        expect_near(spread_of(lab, 0, "lab.damage", 0).mean, 0.3, 1e-3);
        expect_near(spread_of(lab, 0, "lab.phase", 0).most, 0, 0);
        cr_expect_eq(outcome_of(lab, 0).vented, 0);
    }
}

static double time_to_crack(int seed, int kind) {
    world *lab = alone(seed, kind, "", "air: {ramp: 600}");
    while (outcome_of(lab, 0).mean_crack < 0.25 && lab->substep < 600)
        run_for(lab, SUBSTEP);
    return lab->substep * SUBSTEP;
}

Test(lab_charges, reactive_burn_cracks_first) {
    FOR_EACH_SEED(seed) {
        const double reactive = time_to_crack(seed, REACTIVE);
        expect_between(time_to_crack(seed, FIRECRACKER) - reactive, 0.05, 0.3);
        expect_between(time_to_crack(seed, KEG) - reactive, 0.05, 0.3);
    }
}

/* A lit charge far from any wall, a little before its first vent. */
static world *midair_burst(int seed, int kind, double radius, const char *more_keys) {
    world *lab = lab_world(
        seed,
        "cells: [80, 80], gravity: [0, 0], air: {exchange: false}, objects: [{material: %s,"
        " disc: {center: [1.3333, 1.3333], radius: %g}, " LIT "}], %s",
        charges[kind], radius, more_keys);
    run_for(lab, 0.1);
    return lab;
}

/* Over the 20 ms after each particle's vent, as a camera would measure it. */
static double flight_speed(world *lab) {
    enum { FLIGHT = 12, MOST = 256 };
    uint32_t lands[MOST] = {0};
    double total = 0;
    cr_assert_leq(body_of(lab, 0)->count, MOST);
    while (lab->substep < 360) {
        run_for(lab, SUBSTEP);
        FOR_EACH_PARTICLE(i, lab, 0) {
            if (has_status(lab, i, LAB_VENTED << LAB_NEWS))
                lands[i] = lab->substep + FLIGHT;
            if (lands[i] == lab->substep)
                total += hypot(particle_value(lab, "lab.position", 0, i) -
                                   particle_value(lab, "lab.launch", LAB_LAUNCH_PLACE, i),
                               particle_value(lab, "lab.position", 1, i) -
                                   particle_value(lab, "lab.launch", LAB_LAUNCH_PLACE + 1, i));
        }
    }
    return total * CELL / (FLIGHT * SUBSTEP) / body_of(lab, 0)->count;
}

Test(lab_charges, reactive_burn_throws_slowest_and_the_keg_fastest) {
    const double kicks[CHARGE_KINDS][2] = {{14, 46}, {6, 26}, {28, 84}};
    FOR_EACH_SEED(seed) {
        double flown[CHARGE_KINDS];
        for (int kind = 0; kind < CHARGE_KINDS; kind++) {
            world *lab = midair_burst(seed, kind, 0.12, "");
            flown[kind] = flight_speed(lab);
            const spread launched = spread_of(lab, 0, "lab.launch", LAB_LAUNCH_SPEED);
            expect_between(launched.least, kicks[kind][0], launched.most - 1);
            expect_between(launched.most, kicks[kind][0], kicks[kind][1]);
            expect_between(flown[kind] / outcome_of(lab, 0).fragment_speed, 0.8, 1);
        }
        cr_expect(1.5 * flown[REACTIVE] < flown[FIRECRACKER] &&
                  1.5 * flown[FIRECRACKER] < flown[KEG]);
    }
}

enum { SECTORS = 16 };

/* Sectors are centred on the axes and diagonals, where a normalised random vector would gather. */
static int sector_of(double angle) {
    return (int)lround((angle / (2 * M_PI) + 2) * SECTORS) % SECTORS;
}

/* Counts kicks by their angle from the x axis, or from the line out of the charge's centre. */
static int count_kicks(world *lab, bool from_outward, int counts[SECTORS]) {
    const double middle = 1.3333 / CELL;
    while (lab->substep < 240) {
        run_for(lab, SUBSTEP);
        FOR_EACH_PARTICLE(i, lab, 0) {
            if (!has_status(lab, i, LAB_VENTED << LAB_NEWS))
                continue;
            const double kick =
                atan2(particle_value(lab, "lab.kick", 1, i), particle_value(lab, "lab.kick", 0, i));
            const double outward = atan2(particle_value(lab, "lab.position", 1, i) - middle,
                                         particle_value(lab, "lab.position", 0, i) - middle);
            counts[sector_of(from_outward ? kick - outward : kick)]++;
        }
    }
    return outcome_of(lab, 0).vented;
}

Test(lab_charges, burst_angles_are_uniform_and_owe_nothing_to_the_centre) {
    const double one_in_ten_thousand = 44.3; /* of chi-squared with 15 degrees of freedom */
    for (int from_outward = 0; from_outward < 2; from_outward++) {
        int counts[SECTORS] = {0}, total = 0;
        FOR_EACH_SEED(seed) {
            total += count_kicks(midair_burst(seed, FIRECRACKER, 0.4, ""), from_outward, counts);
        }
        cr_assert_gt(total, 1500 * SEED_COUNT);
        const double even = (double)total / SECTORS;
        double chi_squared = 0;
        for (int sector = 0; sector < SECTORS; sector++)
            chi_squared += (counts[sector] - even) * (counts[sector] - even) / even;
        expect_between(chi_squared, 0, one_in_ten_thousand);
    }
}

Test(lab_charges, radial_bursts_fly_outward_from_small_and_large_charges) {
    const double radii[] = {0.12, 0.4}; /* the centre of the second is found from a sample */
    FOR_EACH_SEED(seed) {
        for (size_t i = 0; i < COUNT_OF(radii); i++) {
            int counts[SECTORS] = {0};
            const int total = count_kicks(
                midair_burst(seed, FIRECRACKER, radii[i], "burst: radial"), true, counts);
            expect_between((double)counts[0] / total, 0.9, 1);
        }
    }
}

Test(lab_charges, enclosure_raises_the_kegs_pressure_and_speed) {
    FOR_EACH_SEED(seed) {
        const lab_outcome open = outcome_of(burst(seed, KEG, ""), 0);
        const lab_outcome buried = outcome_of(burst(seed, KEG, "enclosure: 1"), 0);
        expect_between(buried.peak_pressure / open.peak_pressure, 1.08, 1.41);
        expect_between(buried.fragment_speed / open.fragment_speed, 1.03, 1.2);
    }
}

Test(lab_charges, enclosure_changes_no_other_charge) {
    FOR_EACH_SEED(seed) {
        for (int kind = FIRECRACKER; kind <= REACTIVE; kind++)
            cr_expect_eq(world_hash(burst(seed, kind, "")),
                         world_hash(burst(seed, kind, "enclosure: 1")));
    }
}
