#include "air/grid.glsl"

// The outflow that the pressure still fails to give a cell.
float residual(air_grid grid, int cell) {
    float own = lane_pressure[cell];
    float across = WEIGHT(lane_weights, grid, AIR_LEFT, cell) * (own - lane_pressure[cell - 1]) +
                   WEIGHT(lane_weights, grid, AIR_LEFT, cell + 1) * (own - lane_pressure[cell + 1]);
    float upright =
        WEIGHT(lane_weights, grid, AIR_BELOW, cell) * (own - lane_pressure[cell - grid.pitch]) +
        WEIGHT(lane_weights, grid, AIR_BELOW, cell + grid.pitch) *
            (own - lane_pressure[cell + grid.pitch]);
    return lane_demand[cell] - (across + upright);
}
