// Ray marching.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_FLY)
#include "blocks/map.glsl"
#include "blocks/parts.glsl"
#include "blocks/ray.glsl"
#include "blocks/tally.glsl"

blocks_ray_hit strike(blocks_ray ray, int index, uint cell) {
    uint absorbed = absorbed_by(ray.energy, HIGH(ray.traits), lane_hardness[cell]);
    atomicAdd(lane_blows[BLOW_SUM(cell)], absorbed);
    atomicMax(lane_blows[BLOW_LAST(cell)], uint(index) + 1);
    return blocks_ray_hit(cell, absorbed);
}

// Whether it is stopped. A ray inside a block strikes that, until the one or the other is gone.
bool advance(inout blocks_ray ray, int index) {
    uint clock = ray.clock + ACROSS(ray.heading) + DOWN(ray.heading) - PAIR(0u, 1u);
    bool pays = LOW(clock) >= FACE_TOLL;
    ray.clock = pays ? clock - FACE_TOLL : clock;
    bool buried = lane_health[cell_of(ray.spot)] != 0;
    uint target = pays && !buried ? spot_ahead(ray) : ray.spot;
    if (!is_on_map(int(LOW(target)), int(HIGH(target)))) {
        lane_strikes[index] = blocks_ray_hit(RAY_ESCAPED, 0u);
        return true;
    }
    if (lane_health[cell_of(target)] != 0) {
        lane_strikes[index] = strike(ray, index, cell_of(target));
        return true;
    }
    ray.error = pays ? error_ahead(ray) : ray.error;
    ray.spot = target;
    if (!is_spent(ray))
        return false;
    lane_strikes[index] = blocks_ray_hit(RAY_FADED, 0u);
    return true;
}

void main() {
    int index = this_element();
    if (index >= lane_live[0].count)
        return;
    blocks_ray ray = lane_rays[index];
    bool lives = ray.energy != 0;
    uint lost = fixed_part(ray.energy, LOW(ray.traits));
    ray.energy -= lost;
    add_to_tally(ENTRY_AIR, lost);
    add_to_tally(ENTRY_RAY_STEPS, uint(lives));
    lane_wanted[index] = uint(lives && advance(ray, index));
    lane_rays[index] = ray;
}
