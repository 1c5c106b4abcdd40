#include "systems/air/walls.h"

#include "systems/air/aggregation.h"
#include "systems/air/walls_layout.h"

static bool never_solid(const void *context, double x, double y, double z) {
    (void)context, (void)x, (void)y, (void)z;
    return false;
}

static const lane *weights_at(const plan *source, int depth) {
    char name[LANE_NAME_SIZE];
    air_name_lane(name, "weights", depth);
    return plan_find_lane(source, name);
}

static void make_state(plan *target, const lane *found) {
    target->lanes[found - target->lanes].kind = LANE_STATE;
}

void air_add_lanes_with_moving_walls(plan *target, const air_settings *air) {
    air_add_lanes(target, air, never_solid, NULL);
    plan_add_lane(target, "air.solid", LANE_STATE, LANE_UINT,
                  air_stored_cells(air_grid_of(air->columns, air->rows)), 1);
    const lane *moved = plan_add_lane(target, "air.moved", LANE_STATE, LANE_UINT, 1, 1);
    if (!moved)
        return;
    *(uint32_t *)moved->data = 1;
    make_state(target, plan_find_lane(target, "air.room"));
    for (int depth = 0; weights_at(target, depth); depth++)
        make_state(target, weights_at(target, depth));
}

void air_add_wall_step(plan *target, const air_settings *air) {
    const air_grid fine = air_grid_of(air->columns, air->rows);
    plan_add_dispatch(
        target, (dispatch_request){
                    air_measure_stage(), (uint32_t)AIR_FIRST(fine) + air_dispatched_cells(fine),
                    air->period, .arguments = &(air_measure_params){fine, air->walls}});
    air_grid grid = fine;
    for (int depth = 0; weights_at(target, depth); depth++) {
        plan_add_dispatch(target, (dispatch_request){air_reweigh_stage(),
                                                     air_dispatched_cells(grid),
                                                     air->period,
                                                     &(air_reweigh_params){fine, grid, 1 << depth},
                                                     {{"weights", weights_at(target, depth)}}});
        grid = air_grid_of((grid.columns + 1) / 2, (grid.rows + 1) / 2);
    }
}
