/* Pressure force. The wave pushes each node's mass down its gradient, before walls act. */
#include "ref/lab/wave.h"

enum { NODES_AT_ONCE = 32 };

/* The mean rise in pressure along an axis, over the open ones of the two faces that end at a node.
 * `cell` is the one above the node and right of it. */
INLINE float rise_at(const lab_thrust_lanes *lane, air_grid grid, int axis, int cell) {
    const int step = AIR_STEP(grid, axis), beside = cell - AIR_STEP(grid, 1 - axis);
    const float *pressure = lane->wave_pressure;
    const bool own_open = weight(lane->air_weights, grid, axis, cell) > 0.0f,
               beside_open = weight(lane->air_weights, grid, axis, beside) > 0.0f;
    const float own = own_open ? pressure[cell] - pressure[cell - step] : 0.0f;
    const float other = beside_open ? pressure[beside] - pressure[beside - step] : 0.0f;
    return (own + other) * (own_open && beside_open ? 0.5f : 1.0f);
}

INLINE void thrust(const lab_thrust_lanes *lane, const lab_wave_params *args, int node) {
    const air_grid grid = args->grid;
    const int first = LAB_SUMS * node, mass = lane->grid[first + LAB_MASS];
    if (mass <= 0)
        return;
    const int column = held_within(node % args->node_pitch, 1, grid.columns + 1),
              row = held_within(node / args->node_pitch, 1, grid.rows + 1);
    for (int axis = 0; axis < 2; axis++) {
        const float lost =
            clamped(args->thrust * rise_at(lane, grid, axis, row * grid.pitch + column),
                    -LAB_THRUST_LIMIT, LAB_THRUST_LIMIT);
        int *momentum = &lane->grid[first + LAB_MOMENTUM_X + axis];
        *momentum =
            (int)((uint)*momentum - (uint)(int)(lost * ((float)mass * LAB_SPEED_TO_MOMENTUM)));
    }
}

REF_STAGE(lab, thrust, STENCIL_GRAIN) {
    for (int first = work.begin; first < work.end; first += NODES_AT_ONCE) {
        const int end = work.end - first < NODES_AT_ONCE ? work.end : first + NODES_AT_ONCE;
        int any = 0;
        SIMD_OR(any)
        for (int sum = LAB_SUMS * first; sum < LAB_SUMS * end; sum++)
            any |= lane->grid[sum];
        for (int node = first; any != 0 && node < end; node++)
            thrust(lane, args, node);
    }
}
