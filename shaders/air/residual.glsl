#include "air/grid.glsl"

float driven_out(air_grid grid, int axis, int cell) {
    int step = AIR_STEP(grid, axis);
    float own = lane_pressure[cell];
    return WEIGHT(lane_weights, grid, AIR_FACE(axis), cell) * (own - lane_pressure[cell - step]) +
           WEIGHT(lane_weights, grid, AIR_FACE(axis), cell + step) *
               (own - lane_pressure[cell + step]);
}

// The outflow that the pressure still fails to give a cell.
float residual(air_grid grid, int cell) {
    float total = driven_out(grid, 0, cell) + driven_out(grid, 1, cell);
    return lane_demand[cell] - (DEEP ? total + driven_out(grid, 2, cell) : total);
}
