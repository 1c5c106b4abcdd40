#include "systems/air/air.h"

#include "core/numeric.h"
#include "systems/air/maccormack_layout.h"
#include "systems/air/multigrid.h"
#include "systems/air/obstacles.h"

#include <math.h>

/* Explicit diffusion is stable up to 1/4 in 2D and 1/6 in 3D. */
#define LARGEST_SPREAD 0.24
#define LARGEST_DEEP_SPREAD 0.16

air_grid air_grid_of(int columns, int rows) {
    return air_deep_grid_of(columns, rows, 0);
}

air_grid air_deep_grid_of(int columns, int rows, int layers) {
    air_grid grid = {columns, rows, columns + 2, .layers = layers,
                     .slab = layers ? (columns + 2) * (rows + 2) : 0};
    grid.stride = PLANE_STRIDE((int)air_stored_cells(grid));
    return grid;
}

uint32_t air_axes(air_grid grid) {
    return grid.slab ? 3 : 2;
}

uint32_t air_stored_cells(air_grid grid) {
    return (uint32_t)(grid.slab ? grid.slab * (grid.layers + 3) : grid.pitch * (grid.rows + 3));
}

uint32_t air_dispatched_cells(air_grid grid) {
    return (uint32_t)(grid.slab ? grid.slab * (grid.layers + 1) - grid.pitch
                                : grid.pitch * (grid.rows + 1));
}

static double spread_per_step(const air_settings *air, double diffusion) {
    return diffusion * air->step / (air->cell * air->cell);
}

static double least_passes(const air_settings *air, double diffusion) {
    return ceil(spread_per_step(air, diffusion) /
                (air->layers ? LARGEST_DEEP_SPREAD : LARGEST_SPREAD));
}

/* Odd, so that the last pass lands in the scalar's own lane. */
static double odd_passes(const air_settings *air, double diffusion) {
    return 2 * floor(least_passes(air, diffusion) / 2) + 1;
}

double air_diffusion_passes(const air_settings *air) {
    return odd_passes(air, fmax(fmax(air->diffusion, air->tracer_diffusion), air->viscosity));
}

void air_add_lanes(plan *target, const air_settings *air, air_obstacle *is_solid,
                   const void *context) {
    const air_grid grid = air_deep_grid_of(air->columns, air->rows, air->layers);
    const uint32_t cells = air_stored_cells(grid);
    lane *velocity =
        plan_add_lane(target, "air.velocity", LANE_STATE, LANE_FLOAT, cells, air_axes(grid));
    plan_add_lane(target, "air.temperature", LANE_STATE, LANE_FLOAT, cells, 1);
    plan_add_lane(target, air->tracer, LANE_STATE, LANE_FLOAT, cells, 1);
    air_add_scratch(target, "air.source", grid, 1);
    air_add_scratch(target, "air.advected", grid, air_axes(grid));
    air_add_scratch(target, "air.carried", grid, 1);
    if (air->maccormack) {
        air_add_scratch(target, "air.predicted", grid, air_axes(grid));
        air_add_scratch(target, "air.predicted_tracer", grid, 1);
    }
    lane *room = plan_add_lane(target, "air.room", LANE_CONSTANT, LANE_FLOAT, cells, 1);
    if (target->trouble.code)
        return;
    air_measure_room(room->data, air, is_solid, context);
    if (air->layers)
        air_add_corners(target, grid, room->data);
    air_add_levels(target, air, room->data);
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

/* From the lane that the scalar was carried into, back to its own. */
static void add_diffusion(plan *target, const air_settings *air, air_grid grid,
                          const lane *const lanes[2], double diffusion, double decay) {
    const uint32_t count = air_dispatched_cells(grid);
    const int passes = (int)odd_passes(air, diffusion);
    const air_diffuse_params pass = {grid, setup_stored(spread_per_step(air, diffusion) / passes),
                                     setup_stored(setup_exp(-decay * air->step / passes))};
    for (int i = 0; i < passes; i++)
        plan_add_dispatch(
            target, (dispatch_request){air_diffuse_stage(),
                                       count,
                                       air->period,
                                       &pass,
                                       {{"before", lanes[1 - i % 2]}, {"after", lanes[i % 2]}}});
}

/* Semi-Lagrangian advection of the temperature and the tracer, into two lanes. */
static void add_carrying(plan *target, const air_settings *air, const air_flow_params *flow,
                         const lane *const before[2], const lane *const after[2]) {
    const uint32_t count = air_dispatched_cells(flow->grid);
    if (air->layers)
        plan_add_dispatch(target, (dispatch_request){air_convey_stage(),
                                                     count,
                                                     air->period,
                                                     flow,
                                                     {{"tracer", before[1]},
                                                      {"carried", after[0]},
                                                      {"carried_tracer", after[1]}}});
    for (int i = 0; !air->layers && i < 2; i++)
        plan_add_dispatch(target, (dispatch_request){air_carry_stage(),
                                                     count,
                                                     air->period,
                                                     flow,
                                                     {{"before", before[i]}, {"after", after[i]}}});
}

/* The advected velocity is done with by now, so the tracer passes through its lane. */
static void add_transport(plan *target, const air_settings *air, const air_flow_params *flow) {
    const lane *const before[2] = {plan_find_lane(target, "air.temperature"),
                                   plan_find_lane(target, air->tracer)};
    const lane *const predicted[2] = {plan_find_lane(target, "air.predicted"),
                                      plan_find_lane(target, "air.predicted_tracer")};
    const lane *const after[2] = {plan_find_lane(target, "air.carried"),
                                  plan_find_lane(target, "air.advected")};
    add_carrying(target, air, flow, before, air->maccormack ? predicted : after);
    if (air->maccormack)
        plan_add_dispatch(
            target, (dispatch_request){air_maccormack_scalars_stage(),
                                       air_dispatched_cells(flow->grid),
                                       air->period,
                                       flow,
                                       {{"tracer", before[1]}, {"carried_tracer", after[1]}}});
    add_diffusion(target, air, flow->grid, (const lane *const[]){before[0], after[0]},
                  air->diffusion, air->cooling);
    add_diffusion(target, air, flow->grid, (const lane *const[]){before[1], after[1]},
                  air->tracer_diffusion, air->tracer_decay);
}

/* The predictor adds no force, as the corrector would take half of it for an error. */
static void add_maccormack(plan *target, const air_settings *air, const air_flow_params *flow) {
    const uint32_t count = air_dispatched_cells(flow->grid);
    const air_flow_params unforced = {flow->grid, flow->cells_per_speed, .fault = flow->fault};
    plan_add_dispatch(target,
                      (dispatch_request){air_advect_stage(),
                                         count,
                                         air->period,
                                         &unforced,
                                         {{"advected", plan_find_lane(target, "air.predicted")}}});
    plan_add_dispatch(
        target, (dispatch_request){air_maccormack_stage(), count, air->period, .arguments = flow});
}

/* It works in two lanes that are idle until the advection. */
static void add_confinement(plan *target, const air_settings *air, air_grid grid) {
    const uint32_t count = air_dispatched_cells(grid);
    const lane *curl = plan_find_lane(target, "air.advected"),
               *spin = plan_find_lane(target, "air.carried");
    const air_confine_params params = {grid, setup_stored(air->confinement * air->step)};
    /* The last ghosts have no open face, and their stencil would reach past the lane. */
    const uint32_t unused = grid.slab ? (uint32_t)grid.pitch : 1;
    plan_add_dispatch(target, (dispatch_request){air_curl_stage(),
                                                 count - unused,
                                                 air->period,
                                                 &params,
                                                 {{"curl", curl}, {"spin", spin}}});
    plan_add_dispatch(
        target,
        (dispatch_request){
            air_confine_stage(), count, air->period, &params, {{"curl", curl}, {"spin", spin}}});
    plan_add_dispatch(target, (dispatch_request){
                                  air_push_stage(), count, air->period, &params, {{"gain", curl}}});
}

static void add_viscosity(plan *target, const air_settings *air, air_grid grid) {
    const lane *const lanes[2] = {plan_find_lane(target, "air.advected"),
                                  plan_find_lane(target, "air.velocity")};
    const int passes = 2 * (int)ceil(least_passes(air, air->viscosity) / 2); /* there and back */
    const air_rub_params pass = {grid, setup_stored(spread_per_step(air, air->viscosity) / passes),
                                 setup_stored(air->lid)};
    for (int i = 0; i < passes; i++)
        plan_add_dispatch(
            target, (dispatch_request){air_rub_stage(),
                                       air_dispatched_cells(grid),
                                       air->period,
                                       &pass,
                                       {{"before", lanes[i % 2]}, {"after", lanes[1 - i % 2]}}});
}

void air_add_step(plan *target, const air_settings *air) {
    const air_grid grid = air_deep_grid_of(air->columns, air->rows, air->layers);
    const uint32_t count = air_dispatched_cells(grid), period = air->period;
    const air_flow_params flow = {
        .grid = grid,
        .cells_per_speed = setup_stored(air->step / air->cell),
        .buoyancy = setup_stored(air->buoyancy * air->step),
        .drag = setup_stored(setup_relaxation(air->drag, air->step)),
        .wind_x = setup_stored(air->wind[0]),
        .wind_y = setup_stored(air->wind[1]),
        .fault = air->clamped_event
                     ? plan_add_clamp(target, "air.velocity", air->clamped_event, AIR_SPEED_LIMIT)
                     : plan_add_fault(target, "air.velocity",
                                      "the air's speed is over 16384 m/s or not finite"),
    };
    if (air->confinement > 0)
        add_confinement(target, air, grid);
    if (air->maccormack)
        add_maccormack(target, air, &flow);
    else
        plan_add_dispatch(
            target, (dispatch_request){air_advect_stage(), count, period, .arguments = &flow});
    if (air->viscosity > 0)
        add_viscosity(target, air, grid);
    const lane *means = plan_find_lane(target, "air.region_mean");
    if (means) {
        plan_add_clear(target, means, period);
        plan_add_dispatch(
            target, (dispatch_request){air_survey_stage(), count, period, .arguments = &grid});
        plan_add_dispatch(
            target, (dispatch_request){air_balance_stage(), count, period, .arguments = &grid});
    }
    air_add_solve(target, air);
    plan_add_dispatch(target,
                      (dispatch_request){air_project_stage(), count, period, .arguments = &grid});
    add_transport(target, air, &flow);
}
