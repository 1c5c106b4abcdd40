#include "crater/terrain.glsl"

uint cost_of(uint block, uint distance) {
    uint row = lane_traits[block] & CRATER_ROW_MASK;
    uint step = distance * args.job.cost_stride >> CRATER_COST_FRACTION_BITS;
    return lane_costs[row * (CRATER_COST_STEPS + 1u) + step];
}
