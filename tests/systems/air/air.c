/* The air solver alone, against formulas. Places are in cells, from (1, 1). */
#include "tests/systems/lab/support.h"

#include <stdlib.h>
#include <string.h>

#define STEP (1.0 / 120)
#define SOURCE 0.1 /* m/s: too gentle for advection to matter */

typedef struct {
    air_settings air;
    air_obstacle *is_solid;
} air_case;

static int cell_of(double metres) {
    return (int)(metres / CELL) + 1;
}

static bool nothing(const void *context, double x, double y, double z) {
    (void)context, (void)z, (void)x, (void)y;
    return false;
}

/* A wall from the floor and a shelf, both one cell thick, and a block. */
static bool clutter(const void *context, double x, double y, double z) {
    (void)context, (void)z;
    const int column = cell_of(x), row = cell_of(y);
    return (column == 14 && row <= 12) || (row == 9 && column >= 4 && column <= 11) ||
           (column >= 20 && column <= 25 && row >= 5 && row <= 8);
}

/* Walls one cell thick around columns 6 to 20 and rows 1 to 11. */
static bool chamber(const void *context, double x, double y, double z) {
    (void)context, (void)z;
    const int column = cell_of(x), row = cell_of(y);
    return column >= 5 && column <= 21 && row <= 12 && (column == 5 || column == 21 || row == 12);
}

static bool build(const void *setup, plan *target, queue *script, failure *why) {
    const air_case *given = setup;
    air_add_lanes(target, &given->air, given->is_solid, NULL);
    air_add_step(target, &given->air);
    return queue_check(script, why);
}

static world *air_world(air_settings air, air_obstacle *is_solid) {
    static const system_kind air_alone = {.name = "air", .build = build};
    air.cell = CELL;
    air.step = STEP;
    air.period = 1;
    air.cycles = LAB_AIR_CYCLES;
    air.walls = AIR_FLOOR;
    air.tracer = "air.oxygen";
    air.tracer_diffusion = air.diffusion;
    failure why;
    air_case *setup = kept(allocate(1, sizeof *setup, &why), free);
    scene *source = kept(allocate(1, sizeof *source, &why), free);
    cr_assert(setup && source);
    *setup = (air_case){air, is_solid};
    *source =
        (scene){.system = &air_alone,
                .setup = setup,
                .facts = {.substep = (int64_t)(STEP * CLOCK_UNITS_PER_SECOND), .longest_batch = 1}};
    return plain_world(source);
}

static air_grid grid_of(const world *air) {
    const air_case *setup = air->scene->setup;
    return air_grid_of(setup->air.columns, setup->air.rows);
}

static float *at(const world *air, const char *lane_name, uint32_t plane, int x, int y) {
    return (float *)plan_values(&air->plan, lane_name, plane) + (ptrdiff_t)y * grid_of(air).pitch +
           x;
}

#define FOR_EACH_CELL(x, y, air)                     \
    for (int y = 1; (y) <= grid_of(air).rows; (y)++) \
        for (int x = 1; (x) <= grid_of(air).columns; (x)++)

static double speed(const world *air, uint32_t axis, int x, int y) {
    return (double)*at(air, "air.velocity", axis, x, y);
}

static double outflow(const world *air, int x, int y) {
    return speed(air, 0, x + 1, y) - speed(air, 0, x, y) + speed(air, 1, x, y + 1) -
           speed(air, 1, x, y);
}

static bool is_blown(int x, int y, int first_column) {
    return x >= first_column && x < first_column + 3 && y >= 3 && y < 6;
}

/* Runs with a source in 3 x 3 cells. It is written anew for each step, as the solver asks. */
static void blow(world *air, int first_column, int steps) {
    for (int step = 0; step < steps; step++) {
        FOR_EACH_CELL(x, y, air) {
            *at(air, "air.source", 0, x, y) = is_blown(x, y, first_column) ? (float)SOURCE : 0;
        }
        run_for(air, STEP);
    }
}

/* As shares of the source: in the worst cell, and in all that leaves the world. */
typedef struct {
    double worst, total;
} shortfall;

static shortfall shortfall_of(const world *air, int first_column) {
    shortfall result = {0};
    FOR_EACH_CELL(x, y, air) {
        const double lacking = is_blown(x, y, first_column) - outflow(air, x, y) / SOURCE;
        result = (shortfall){fmax(result.worst, fabs(lacking)), result.total + lacking / 9};
    }
    return result;
}

/* A step's two V-cycles leave part of a sudden source undone, and the next steps take that up. */
Test(air, the_projection_delivers_a_source_on_grids_of_any_size) {
    const int sizes[][2] = {{8, 8},    {32, 32},  {33, 17}, {43, 21}, {127, 63},
                            {128, 64}, {129, 65}, {200, 9}, {9, 200}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        world *air =
            air_world((air_settings){.columns = sizes[i][0], .rows = sizes[i][1]}, nothing);
        const int column = sizes[i][0] / 2;
        blow(air, column, 1);
        const shortfall first = shortfall_of(air, column);
        expect_between(first.worst, 0, 0.1);
        expect_near(first.total, 0, 0.15);
        blow(air, column, 4);
        const shortfall later = shortfall_of(air, column);
        expect_between(later.worst, 0, 1e-3);
        expect_near(later.total, 0, 5e-3);
    }
}

Test(air, the_projection_delivers_a_source_beside_obstacles_and_none_flows_through_them) {
    world *air = air_world((air_settings){.columns = 35, .rows = 23, .drag = 1}, clutter);
    for (int steps = 10; steps <= 1000; steps *= 10) {
        blow(air, 10, steps);
        const shortfall left = shortfall_of(air, 10);
        expect_between(left.worst, 0, 0.01);
        expect_near(left.total, 0, 0.01);
    }
    FOR_EACH_CELL(x, y, air) {
        if (*at(air, "air.room", 0, x, y) == 0)
            cr_expect(speed(air, 0, x, y) == 0 && speed(air, 0, x + 1, y) == 0 &&
                      speed(air, 1, x, y) == 0 && speed(air, 1, x, y + 1) == 0);
        cr_expect(speed(air, 1, x, 1) == 0, "the floor is closed");
    }
}

Test(air, a_source_in_a_sealed_region_is_taken_up_evenly_by_that_region) {
    world *air = air_world((air_settings){.columns = 35, .rows = 23, .drag = 1}, chamber);
    const double mean = 9.0 / (15 * 11);
    for (int steps = 10; steps <= 1000; steps *= 10) {
        blow(air, 8, steps);
        double fastest_outside = 0, worst = 0;
        FOR_EACH_CELL(x, y, air) {
            if (x >= 6 && x <= 20 && y <= 11)
                worst = fmax(worst, fabs(outflow(air, x, y) / SOURCE - (is_blown(x, y, 8) - mean)));
            else
                fastest_outside =
                    fmax(fastest_outside, hypot(speed(air, 0, x, y), speed(air, 1, x, y)));
        }
        expect_between(worst, 0, 0.01);
        expect_between(fastest_outside / SOURCE, 0, 0.01);
    }
}

/* Of a scalar, in metres. */
typedef struct {
    double total, mean[2], variance[2];
} moments;

static moments moments_of(const world *air, const char *lane_name) {
    moments result = {0};
    FOR_EACH_CELL(x, y, air) {
        const double value = (double)*at(air, lane_name, 0, x, y), point[2] = {x * CELL, y * CELL};
        result.total += value;
        for (int axis = 0; axis < 2; axis++) {
            result.mean[axis] += value * point[axis];
            result.variance[axis] += value * point[axis] * point[axis];
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        result.mean[axis] /= result.total;
        result.variance[axis] =
            result.variance[axis] / result.total - result.mean[axis] * result.mean[axis];
    }
    return result;
}

Test(air, a_hot_spot_spreads_with_a_variance_of_2_d_t) {
    const double diffusions[] = {0.005, 0.03, 0.1}, seconds = 0.2; /* the last takes five passes */
    for (size_t i = 0; i < COUNT_OF(diffusions); i++) {
        world *air = air_world(
            (air_settings){.columns = 63, .rows = 63, .diffusion = diffusions[i]}, nothing);
        *at(air, "air.temperature", 0, 32, 32) = 1000;
        run_for(air, seconds);
        const moments heat = moments_of(air, "air.temperature");
        expect_near(heat.total, 1000, 0.1);
        for (int axis = 0; axis < 2; axis++)
            expect_near(heat.variance[axis] / (2 * diffusions[i] * seconds), 1, 1e-3);
    }
}

Test(air, heat_decays_exponentially_and_a_sealed_region_keeps_its_oxygen) {
    world *air = air_world(
        (air_settings){.columns = 35, .rows = 23, .diffusion = 0.1, .cooling = 1.6}, chamber);
    *at(air, "air.temperature", 0, 7, 10) = 1000;
    *at(air, "air.oxygen", 0, 7, 10) = -1;
    run_for(air, 1);
    expect_near(moments_of(air, "air.temperature").total, 1000 * exp(-1.6), 0.05);
    expect_near(moments_of(air, "air.oxygen").total, -1, 1e-4);
    cr_expect(*at(air, "air.temperature", 0, 4, 10) == 0 &&
              *at(air, "air.temperature", 0, 7, 13) == 0);
}

Test(air, a_draught_carries_heat_and_oxygen_at_its_own_speed) {
    const double winds[] = {0.4, -1.5, 6}; /* the last moves over a cell a step */
    for (size_t i = 0; i < COUNT_OF(winds); i++) {
        world *air = air_world(
            (air_settings){.columns = 81, .rows = 15, .drag = 1, .wind = {winds[i], 0}}, nothing);
        *at(air, "air.temperature", 0, 41, 8) = 1000;
        *at(air, "air.oxygen", 0, 41, 8) = -1;
        run_for(air, 0.1);
        expect_near(moments_of(air, "air.temperature").mean[0], 41 * CELL + winds[i] * 0.1, 1e-4);
        expect_near(moments_of(air, "air.oxygen").mean[0], 41 * CELL + winds[i] * 0.1, 1e-4);
        expect_near(moments_of(air, "air.temperature").mean[1], 8 * CELL, 1e-4);
    }
}

Test(air, still_air_relaxes_to_the_draught_exponentially) {
    world *air =
        air_world((air_settings){.columns = 24, .rows = 12, .drag = 1, .wind = {2, 0}}, nothing);
    memset(at(air, "air.velocity", 0, 0, 0), 0, air_stored_cells(grid_of(air)) * sizeof(float));
    run_for(air, 0.5);
    expect_near(speed(air, 0, 12, 6), 2 * (1 - exp(-0.5)), 1e-4);
}

/* In the plane, a round bubble pushes aside as much air as it holds, which halves its lift. */
Test(air, a_hot_bubble_starts_to_rise_at_half_its_buoyancy) {
    const double buoyancy = 0.002, excess = 500;
    world *air =
        air_world((air_settings){.columns = 95, .rows = 95, .buoyancy = buoyancy}, nothing);
    FOR_EACH_CELL(x, y, air) {
        if (hypot(x - 48, y - 48) < 6)
            *at(air, "air.temperature", 0, x, y) = (float)excess;
    }
    run_for(air, 6 * STEP);
    expect_near(speed(air, 1, 48, 48) / (buoyancy * excess * 6 * STEP), 0.5, 0.02);
}
