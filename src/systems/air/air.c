#include "systems/air/air.h"

#include "core/numeric.h"
#include "systems/air/multigrid.h"
#include "systems/air/obstacles.h"

#include <math.h>

#define LARGEST_SPREAD 0.24 /* explicit diffusion is stable up to 0.25 */

air_grid air_grid_of(int columns, int rows) {
    return (air_grid){columns, rows, columns + 2, PLANE_STRIDE((columns + 2) * (rows + 3))};
}

uint32_t air_stored_cells(air_grid grid) {
    return (uint32_t)(grid.pitch * (grid.rows + 3));
}

uint32_t air_dispatched_cells(air_grid grid) {
    return (uint32_t)(grid.pitch * (grid.rows + 1));
}

static double spread_per_step(const air_settings *air) {
    return air->diffusion * air->step / (air->cell * air->cell);
}

double air_diffusion_passes(const air_settings *air) {
    /* Odd, so that the last pass lands in the scalar's own lane. */
    const double passes = ceil(spread_per_step(air) / LARGEST_SPREAD);
    return 2 * floor(passes / 2) + 1;
}

void air_add_lanes(plan *target, const air_settings *air, air_obstacle *is_solid,
                   const void *context) {
    const air_grid grid = air_grid_of(air->columns, air->rows);
    const uint32_t cells = air_stored_cells(grid);
    lane *velocity = plan_add_lane(target, "air.velocity", LANE_STATE, LANE_FLOAT, cells, 2);
    plan_add_lane(target, "air.temperature", LANE_STATE, LANE_FLOAT, cells, 1);
    plan_add_lane(target, "air.oxygen", LANE_STATE, LANE_FLOAT, cells, 1);
    plan_add_lane(target, "air.source", LANE_TRANSIENT, LANE_FLOAT, cells, 1);
    plan_add_lane(target, "air.advected", LANE_TRANSIENT, LANE_FLOAT, cells, 2);
    plan_add_lane(target, "air.carried", LANE_TRANSIENT, LANE_FLOAT, cells, 1);
    lane *room = plan_add_lane(target, "air.room", LANE_CONSTANT, LANE_FLOAT, cells, 1);
    if (target->trouble.code)
        return;
    air_measure_room(room->data, air, is_solid, context);
    air_add_levels(target, grid, room->data);
    air_add_regions(target, grid, room->data);
    if (target->trouble.code)
        return;

    /* The draught is already blowing when the scene starts. */
    const lane *weights = plan_find_lane(target, "air.weights");
    const lane *regions = plan_find_lane(target, "air.region");
    for (uint32_t axis = 0; axis < 2; axis++) {
        const float *open = lane_plane(weights, axis);
        float *component = lane_plane(velocity, axis);
        for (uint32_t cell = 0; cell < cells; cell++)
            if (open[cell] > 0 && !(regions && ((const int *)regions->data)[cell]))
                component[cell] = setup_stored(air->wind[axis]);
    }
}

static void add_transport(plan *target, const air_settings *air, const air_flow_params *flow,
                          const char *name, double decay) {
    const uint32_t count = air_dispatched_cells(flow->grid);
    const lane *const lanes[2] = {plan_find_lane(target, name),
                                  plan_find_lane(target, "air.carried")};
    plan_add_dispatch(target, (dispatch_request){air_carry_stage(),
                                                 count,
                                                 air->period,
                                                 flow,
                                                 {{"before", lanes[0]}, {"after", lanes[1]}}});
    const int passes = (int)air_diffusion_passes(air);
    const air_diffuse_params pass = {flow->grid, setup_stored(spread_per_step(air) / passes),
                                     setup_stored(setup_exp(-decay * air->step / passes))};
    for (int i = 0; i < passes; i++)
        plan_add_dispatch(
            target, (dispatch_request){air_diffuse_stage(),
                                       count,
                                       air->period,
                                       &pass,
                                       {{"before", lanes[1 - i % 2]}, {"after", lanes[i % 2]}}});
}

void air_add_step(plan *target, const air_settings *air) {
    const air_grid grid = air_grid_of(air->columns, air->rows);
    const uint32_t count = air_dispatched_cells(grid), period = air->period;
    const air_flow_params flow = {
        .grid = grid,
        .cells_per_speed = setup_stored(air->step / air->cell),
        .buoyancy = setup_stored(air->buoyancy * air->step),
        .drag = setup_stored(setup_relaxation(air->drag, air->step)),
        .wind_x = setup_stored(air->wind[0]),
        .wind_y = setup_stored(air->wind[1]),
        .fault = plan_add_fault(target, "air.velocity",
                                "the air's speed is over 16384 m/s or not finite"),
    };
    plan_add_dispatch(target,
                      (dispatch_request){air_advect_stage(), count, period, .arguments = &flow});
    const lane *means = plan_find_lane(target, "air.region_mean");
    if (means) {
        plan_add_clear(target, means, period);
        plan_add_dispatch(
            target, (dispatch_request){air_survey_stage(), count, period, .arguments = &grid});
        plan_add_dispatch(
            target, (dispatch_request){air_balance_stage(), count, period, .arguments = &grid});
    }
    air_add_solve(target, grid, period);
    plan_add_dispatch(target,
                      (dispatch_request){air_project_stage(), count, period, .arguments = &grid});
    add_transport(target, air, &flow, "air.temperature", air->cooling);
    add_transport(target, air, &flow, "air.oxygen", 0);
}
