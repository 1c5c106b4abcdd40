/* Fire passing from charge to charge, through the air and along fuels. */
#include "tests/systems/lab/support.h"

enum { STATIONS = 5 };
#define PITCH 0.45 /* m */

static world *pair(int seed, int first, int second, const char *more_keys) {
    return lab_world(seed, "cells: [48, 32], objects: [%s, %s], %s",
                     station(charges[first], 0.6, LIT), station(charges[second], 0.6 + PITCH, ""),
                     more_keys);
}

static world *line(int seed, double pitch, const char *more_keys) {
    const int kinds[STATIONS] = {FIRECRACKER, KEG, REACTIVE, FIRECRACKER, KEG};
    const char *objects = "";
    for (int i = 0; i < STATIONS; i++)
        objects =
            formatted("%s%s, ", objects, station(charges[kinds[i]], 0.6 + i * pitch, i ? "" : LIT));
    return lab_world(seed, "cells: [%d, 32], objects: [%s], %s", (int)((1.2 + 4 * pitch) / CELL),
                     objects, more_keys);
}

Test(lab_chain, all_nine_pairs_chain) {
    FOR_EACH_SEED(seed) {
        for (int kinds = 0; kinds < CHARGE_KINDS * CHARGE_KINDS; kinds++) {
            world *lab = pair(seed, kinds / CHARGE_KINDS, kinds % CHARGE_KINDS, "");
            run_for(lab, 1.5);
            expect_between(outcome_of(lab, 1).first_vent - outcome_of(lab, 0).first_vent, 0.3, 0.7);
            cr_expect_eq(outcome_of(lab, 1).vented, body_of(lab, 1)->count);
        }
    }
}

Test(lab_chain, no_pair_chains_with_heat_exchange_off) {
    FOR_EACH_SEED(seed) {
        for (int kinds = 0; kinds < CHARGE_KINDS * CHARGE_KINDS; kinds++) {
            world *lab =
                pair(seed, kinds / CHARGE_KINDS, kinds % CHARGE_KINDS, "air: {exchange: false}");
            run_for(lab, 1.5);
            cr_expect_eq(outcome_of(lab, 0).vented, body_of(lab, 0)->count);
            cr_expect(isnan(outcome_of(lab, 1).first_ignition));
            cr_expect(spread_of(lab, 1, "lab.temperature", 0).most == AMBIENT);
        }
    }
}

Test(lab_chain, the_line_goes_in_order_with_one_blast_a_station) {
    FOR_EACH_SEED(seed) {
        world *lab = stock_world("lab.chain", seed);
        run_for(lab, 4);
        for (int i = 1; i < STATIONS; i++)
            expect_between(outcome_of(lab, i).first_vent - outcome_of(lab, i - 1).first_vent, 0.3,
                           1);
        cr_assert_eq(events_of_kind(lab, LAB_BLAST_EVENT), STATIONS, "seed %d", seed);
        int next = 0;
        for (const event *blast = lab->events.items; blast < lab->events.items + lab->events.count;
             blast++) {
            if (blast->kind != LAB_BLAST_EVENT)
                continue;
            expect_between(blast->time * SUBSTEP - outcome_of(lab, next).first_vent, 0, 0.6);
            expect_near((double)blast->x, body_of(lab, next)->outline.from[0],
                        1.5 * LAB_BIN_SIDE * CELL);
            next++;
        }
    }
}

Test(lab_chain, the_line_slows_with_spacing) {
    const double pitches[] = {0.3, 0.4, 0.5};
    FOR_EACH_SEED(seed) {
        double closer = 0;
        for (size_t i = 0; i < COUNT_OF(pitches); i++) {
            const double last = run_until_vent(line(seed, pitches[i], ""), STATIONS - 1, 6);
            expect_between(last, closer + 0.4, 6);
            closer = last;
        }
    }
}

Test(lab_chain, the_line_stops_when_far_apart) {
    FOR_EACH_SEED(seed) {
        world *lab = line(seed, 1, "");
        run_for(lab, 4);
        cr_expect_eq(outcome_of(lab, 0).vented, body_of(lab, 0)->count);
        cr_expect_eq(events_of_kind(lab, LAB_VENT_EVENT), 1);
    }
}

Test(lab_chain, in_a_draught_the_downwind_neighbour_goes_first) {
    FOR_EACH_SEED(seed) {
        for (int way = -1; way <= 1; way += 2)
            for (int kind = 0; kind < CHARGE_KINDS; kind++) {
                world *lab = lab_world(
                    seed, "cells: [60, 32], air: {draught: [%g, 0]}, objects: [%s, %s, %s]",
                    0.4 * way, station("firecracker", 1, LIT),
                    station(charges[kind], 1 + way * PITCH, ""),
                    station(charges[kind], 1 - way * PITCH, ""));
                const double upwind = run_until_vent(lab, 2, 2);
                expect_between(upwind - outcome_of(lab, 1).first_vent, SUBSTEP / 2, 0.3);
            }
    }
}

Test(lab_chain, halving_the_substep_moves_vent_times_by_under_a_tenth) {
    FOR_EACH_SEED(seed) {
        world *usual = line(seed, PITCH, ""),
              *fine = line(seed, PITCH, formatted("substep: %.9g", SUBSTEP / 2));
        for (int i = 0; i < STATIONS; i++)
            expect_near(run_until_vent(fine, i, 5) / run_until_vent(usual, i, 5), 1, 0.1);
    }
}

/* When the far one of two firecrackers 1.2 m apart vents, with `between` on the floor. */
static double vent_across_a_gap(int seed, const char *between) {
    world *lab =
        lab_world(seed, "cells: [56, 24], objects: [%s, %s, %s]", station("firecracker", 0.4, LIT),
                  station("firecracker", 1.6, ""), between);
    return run_until_vent(lab, 1, 9);
}

Test(lab_chain, tinder_peat_and_a_pool_carry_fire_across_a_gap_that_the_air_does_not) {
    FOR_EACH_SEED(seed) {
        const double tinder = vent_across_a_gap(seed, layer("tinder", 0.55, 1.45, 0.1, ""));
        expect_between(tinder, 2, 5);
        expect_between(vent_across_a_gap(seed, layer("peat", 0.55, 1.45, 0.1, "")), tinder + 0.5,
                       8);
        expect_between(vent_across_a_gap(seed, layer("flammable_fluid", 0.55, 1.45, 0.1, "")), 3,
                       9);
        cr_expect(isnan(vent_across_a_gap(seed, "")));
        cr_expect(isnan(vent_across_a_gap(seed, layer("solid", 0.55, 1.45, 0.1, ""))));
    }
}

Test(lab_chain, an_ember_lit_by_a_blast_lights_a_charge_late_and_stays_hot) {
    FOR_EACH_SEED(seed) {
        world *lab = lab_world(seed, "cells: [56, 24], objects: [%s, %s, %s]",
                               station("firecracker", 0.4, LIT), station("firecracker", 1.5, ""),
                               layer("ember", 0.8, 1.37, 0.15, ""));
        const double vent = run_until_vent(lab, 1, 6);
        expect_between(outcome_of(lab, 2).first_ignition, outcome_of(lab, 0).first_vent, 0.6);
        expect_between(vent - outcome_of(lab, 0).first_vent, 2, 5);
        run_for(lab, 10 - vent);
        expect_between(spread_of(lab, 2, "lab.temperature", 0).mean, 450, 1000);
        expect_between(spread_of(lab, 0, "lab.temperature", 0).mean, AMBIENT, 400);
    }
}
