/* Naming materials, their first state, and the four thermal channels. */
#include "tests/systems/lab/support.h"

static world *lone(int seed, const char *material, const char *object_keys) {
    return lab_world(seed, "cells: [24, 12], air: {exchange: false}, objects: [%s]",
                     station(material, 0.4, object_keys));
}

static world *burnt(int seed, int kind, const char *channels, double seconds) {
    world *lab = lone(seed, charges[kind], formatted(LIT ", channels: {%s}", channels));
    run_for(lab, seconds);
    return lab;
}

static double mean(const world *lab, const char *lane_name) {
    return spread_of(lab, 0, lane_name, 0).mean;
}

Test(lab_materials, a_material_goes_by_its_name_or_its_id) {
    const char *const names[][2] = {{"firecracker", "21"},   {"reactive_burn", "25"},
                                    {"sealed_charge", "62"}, {"flammable_fluid", "16"},
                                    {"peat", "89"},          {"ember", "8"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const world *by_id = lone(1, names[i][1], "");
        cr_expect_str_eq(body_of(by_id, 0)->material->name, names[i][0]);
        cr_expect_eq(world_hash(by_id), world_hash(lone(1, names[i][0], "")));
    }
}

Test(lab_materials, charges_spawn_with_no_fuse_no_gas_and_a_jp_of_zero) {
    for (int kind = 0; kind < CHARGE_KINDS; kind++) {
        const world *lab = lone(1, charges[kind], LIT);
        cr_expect(mean(lab, "lab.damage") == 0 && mean(lab, "lab.phase") == 0 &&
                  mean(lab, "lab.jp") == 0);
        expect_near(body_of(lab, 0)->count, 4 * M_PI * 0.12 * 0.12 / (CELL * CELL), 5);
    }
}

Test(lab_materials, a_solid_never_burns) {
    world *lab = lone(1, "solid", "temperature: 3000");
    run_for(lab, 0.5);
    cr_expect(mean(lab, "lab.damage") == 0 && lab->events.count == 0);
}

Test(lab_materials, the_seed_varies_a_particles_burn_gas_and_shell_as_the_table_says) {
    FOR_EACH_SEED(seed) {
        const world *lab = burnt(seed, FIRECRACKER, "cooling: 0.5", SUBSTEP);
        const spread seeds = spread_of(lab, 0, "lab.traits", LAB_SEED);
        cr_expect(seeds.least < 0.1 && seeds.most > 0.9);
        FOR_EACH_PARTICLE(i, lab, 0) {
            const double own = particle_value(lab, "lab.traits", LAB_SEED, i);
            const double fuse = (5 - 1.5 * own) * (500.0 - 340) / 170 * SUBSTEP,
                         gas = (1 - 0.2 * own) * fuse;
            expect_near(particle_value(lab, "lab.damage", 0, i) / fuse, 1, 1e-5);
            expect_near(particle_value(lab, "lab.phase", 0, i) / gas, 1, 1e-5);
            expect_near(particle_value(lab, "lab.jp", 0, i) /
                            ((4.5 - 1.5 * own) * 2.2 * gas * SUBSTEP),
                        1, 1e-5);
        }
        cr_expect_neq(mean(lab, "lab.damage"),
                      mean(burnt(seed + 1, FIRECRACKER, "cooling: 0.5", SUBSTEP), "lab.damage"));
    }
}

Test(lab_materials, outgas_scales_the_kegs_gas_and_no_other) {
    for (int kind = 0; kind < CHARGE_KINDS; kind++)
        expect_near(mean(burnt(1, kind, "outgas: 1.5", 0.05), "lab.phase") /
                        mean(burnt(1, kind, "outgas: 0.5", 0.05), "lab.phase"),
                    kind == KEG ? 3 : 1, 1e-4);
}

Test(lab_materials, heat_adds_20_kelvin_a_unit_over_a_whole_fuse) {
    for (int kind = 0; kind < CHARGE_KINDS; kind++) {
        const world *cool = burnt(1, kind, "heat: 0", SUBSTEP),
                    *warm = burnt(1, kind, "heat: 2", SUBSTEP);
        const double charred = kind == REACTIVE ? 20 * 0.3 * SUBSTEP : 0;
        expect_near((mean(warm, "lab.temperature") - mean(cool, "lab.temperature")) /
                        (mean(warm, "lab.damage") - charred),
                    40, 0.1);
    }
}

Test(lab_materials, cooling_scales_how_fast_the_fuse_takes) {
    for (int kind = 0; kind < CHARGE_KINDS; kind++)
        expect_near(mean(burnt(1, kind, "cooling: 1", SUBSTEP), "lab.phase") /
                        mean(burnt(1, kind, "cooling: 0", SUBSTEP), "lab.phase"),
                    1.18 / 0.82, 1e-4);
}

Test(lab_materials, loft_adds_up_to_110_or_120_kelvin_to_the_floor) {
    const double lofted[CHARGE_KINDS] = {790, 640, 880};
    for (int kind = 0; kind < CHARGE_KINDS; kind++)
        expect_near(outcome_of(burnt(1, kind, "loft: 1", 0.5), 0).lowest_vent, lofted[kind], 0);
}

Test(lab_materials, a_png_gives_each_particle_its_four_channels) {
    /* From the top left, by rows. */
    uint8_t pixels[4][LAB_CHANNELS] = {
        {255, 0, 51, 0}, {204, 255, 0, 51}, {153, 51, 255, 102}, {255, 102, 153, 255}};
    const double ranges[LAB_CHANNELS] = {2, 2, 1, 1};
    failure why;
    cr_assert(image_write_png(scratch("map.png"), &(image){2, 2, (uint8_t *)pixels}, &why), "%s",
              why.message);
    world *lab = lone(1, "sealed_charge", formatted(LIT ", channel_map: %s", scratch("map.png")));
    FOR_EACH_PARTICLE(i, lab, 0) {
        const bool right = particle_value(lab, "lab.position", 0, i) * CELL > 0.4;
        const bool low = particle_value(lab, "lab.position", 1, i) * CELL < 0.12;
        for (int channel = 0; channel < LAB_CHANNELS; channel++)
            expect_near(particle_value(lab, "lab.traits", LAB_OUTGAS + channel, i),
                        pixels[2 * low + right][channel] * ranges[channel] / 255, 1e-6);
    }
    run_for(lab, 0.6);
    FOR_EACH_PARTICLE(i, lab, 0) {
        expect_near(particle_value(lab, "lab.launch", LAB_LAUNCH_TEMPERATURE, i),
                    760 + 120 * particle_value(lab, "lab.traits", LAB_LOFT, i), 1e-3);
    }
}
