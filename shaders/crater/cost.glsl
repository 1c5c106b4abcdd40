#include "crater/terrain.glsl"

uint cost_of(uint block, uint distance) {
    uint row = lane_traits[block] & CRATER_ROW_MASK;
    return lane_costs[args.job.costs + row * uint(args.job.radius + 1) + distance];
}
