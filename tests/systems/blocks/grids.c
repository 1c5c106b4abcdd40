/* The pressure grid and the lattice, against conservation and the formulas of acoustics and flow.
 */
#include "tests/systems/blocks/support.h"

#include <math.h>

#define UNYIELDING "  legend: {X: {hardness: 1e7, health: 4e9}, w: {hardness: 2, health: 4e9}}\n"

typedef struct {
    int width, height;
    char left, right; /* the ends; the top and bottom rows are unyielding */
} channel;

static char channel_mark(int x, int y, const void *context) {
    const channel *shape = context;
    return (char)(y == 0 || y == shape->height - 1 ? 'X'
                  : x == 0                         ? shape->left
                  : x == shape->width - 1          ? shape->right
                                                   : '.');
}

static world *in_channel(channel shape, double viscosity, const char *blast) {
    return world_from(SMALL UNYIELDING "  viscosity: %g\n%s  blasts: [{falloff: 0, %s}]", viscosity,
                      map_of(shape.width, shape.height, channel_mark, &shape), blast);
}

Test(blocks_pressure, a_sealed_room_keeps_its_total_and_evens_out) {
    world *running =
        in_channel((channel){12, 12, 'X', 'X'}, 0.01,
                   "cell: [2, 3], model: pressure, energy: 1000000, hardness: 0.01, range: 30");
    const uint32_t *pressure = plan_values(&running->plan, "blocks.pressure", 0);
    for (int substep = 0; substep < 800; substep++) {
        stepped(running, 1);
        uint32_t total = 0;
        for (size_t cell = 0; cell < 144; cell++)
            total += pressure[cell];
        cr_assert_eq(total, 1000000, "substep %d", substep);
    }
    /* A difference under five does not flow. */
    cr_expect_float_eq((double)pressure[13], 10000, 50);
    cr_expect_float_eq((double)pressure[130], 10000, 50);
}

Test(blocks_pressure, a_block_takes_the_share_of_a_rays_that_reaches_it) {
    world *running =
        stepped(world_from(SMALL UNYIELDING "  map: \".w\"\n  blasts: [{cell: [0, 0], model: "
                                            "pressure, energy: 40000, falloff: 0}]"),
                1);
    cr_expect_eq(outcome_of(running).damage, 6400);
    cr_expect_eq(outcome_of(running).escaped, 24000);
    cr_expect_eq(outcome_of(running).push[0], 8000 + 1600);
}

/* A lattice that is running, with still air in it. */
static world *still_lattice(channel shape, double viscosity, double hardness) {
    return stepped(
        in_channel(shape, viscosity,
                   formatted("cell: [0, 0], model: lattice, energy: 1, range: 600, hardness: %g",
                             hardness)),
        1);
}

static float *population(const world *source, int link, int cell) {
    return (float *)plan_values(&source->plan, link < SIDES ? "blocks.straight" : "blocks.diagonal",
                                (uint32_t)link % SIDES) +
           cell;
}

static const int link_x[LINKS] = {LINK_XS};

static void set_air(const world *target, int cell, double density, double flow) {
    ((float *)plan_values(&target->plan, "blocks.still", 0))[cell] = (float)(density * 4 / 9);
    for (int link = 0; link < LINKS; link++)
        *population(target, link, cell) =
            (float)((density + 3 * link_x[link] * flow) / (link < SIDES ? 9 : 36));
}

static double flow_at(const world *source, int cell) {
    double sum = 0;
    for (int link = 0; link < LINKS; link++)
        sum += link_x[link] * (double)*population(source, link, cell);
    return sum;
}

/* A plane pulse that goes to the right. Returns its energy in one row. */
static double send_pulse(const world *target, channel shape, int centre) {
    double energy = 0;
    for (int cell = shape.width; cell < shape.width * (shape.height - 1); cell++) {
        const double away = (cell % shape.width - centre) / 6.0,
                     density = 1000 * exp(-away * away / 2);
        set_air(target, cell, density, density / sqrt(3));
        energy += cell < 2 * shape.width ? 2 * density * density : 0;
    }
    return energy;
}

static double crest_in_row(const world *source, int width, int row) {
    const size_t first = (size_t)width * (size_t)row;
    size_t best = first + 1;
    for (size_t cell = first + 1; cell < first + (size_t)width - 1; cell++)
        best =
            blocks_density(&source->plan, cell) > blocks_density(&source->plan, best) ? cell : best;
    const double before = blocks_density(&source->plan, best - 1),
                 at = blocks_density(&source->plan, best),
                 after = blocks_density(&source->plan, best + 1);
    return (double)(best - first) + (before - after) / (2 * (before - 2 * at + after));
}

/* Wide enough that nothing from its sides reaches the middle in time. */
static const channel wide = {160, 201, '.', '.'};

Test(blocks_lattice, sound_goes_at_one_over_root_three) {
    world *running = still_lattice(wide, 0.01, 0.01);
    send_pulse(running, wide, 30);
    const double speed = (crest_in_row(stepped(running, 80), wide.width, 100) - 30) / (2 * 80);
    cr_log_info("%.5f cells a step", speed);
    cr_expect_float_eq(speed * sqrt(3), 1, 0.01, "%.5f", speed);
}

Test(blocks_lattice, flow_in_a_channel_is_the_parabola_of_its_viscosity) {
    enum { LENGTH = 64, WIDTH = 16, MIDDLE = LENGTH / 2 };
    const double viscosity = 0.1;
    world *running = still_lattice((channel){LENGTH, WIDTH + 2, '.', '.'}, viscosity, 0.01);
    for (int substep = 0; substep < 2000; substep++) {
        for (int row = 1; row <= WIDTH; row++) {
            set_air(running, row * LENGTH, 1, 0);
            set_air(running, row * LENGTH + LENGTH - 1, -1, 0);
        }
        stepped(running, 1);
    }
    const size_t centre = WIDTH / 2 * LENGTH + MIDDLE;
    const double gradient =
        (blocks_density(&running->plan, centre - 4) - blocks_density(&running->plan, centre + 4)) /
        8 / 3;
    const double peak = gradient * WIDTH * WIDTH / (8 * viscosity);
    double worst = 0;
    for (int row = 1; row <= WIDTH; row++) {
        const double y = row - 0.5, parabola = gradient * y * (WIDTH - y) / (2 * viscosity);
        worst = fmax(worst, fabs(flow_at(running, row * LENGTH + MIDDLE) - parabola) / peak);
    }
    cr_log_info("at worst %.5f of the peak", worst);
    cr_expect(peak > 0 && worst < 0.01, "%.5f of %g", worst, peak);
}

Test(blocks_lattice, a_wave_of_hardness_8_leaves_80_per_cent_in_a_wall_of_2) {
    const channel walled = {80, 161, '.', 'w'};
    world *running = still_lattice(walled, 0.002, 8);
    const double energy = send_pulse(running, walled, 50);
    const double share =
        (double)damage_in(stepped(running, 50), (cell_box){79, 80, 80, 81}) / energy;
    cr_log_info("%.4f of the energy", share);
    cr_expect_float_eq(share, 0.8, 0.02, "%.4f", share);
}

static char far_wall_mark(int x, int y, const void *unused) {
    (void)x;
    (void)unused;
    return y == 0 ? 'w' : '.';
}

static double reinforcement(const char *model) {
    const char *one = formatted(SMALL UNYIELDING "%s  blasts:\n    - &blast {cell: [10, 20], "
                                                 "model: %s, falloff: 0, energy: 1e8, range: 2}\n",
                                map_of(41, 30, far_wall_mark, NULL), model);
    const cell_box between = {20, 0, 21, 1};
    return (double)damage_in(ended(world_from("%s    - {<<: *blast, cell: [30, 20]}", one)),
                             between) /
           (double)damage_in(ended(world_from("%s", one)), between);
}

Test(blocks_lattice, two_fronts_do_over_twice_the_damage_of_one_where_rays_do_twice) {
    cr_log_info("%.3f times", reinforcement("lattice"));
    cr_expect_gt(reinforcement("lattice"), 3);
    cr_expect_float_eq(reinforcement("rays"), 2, 1e-9);
}
