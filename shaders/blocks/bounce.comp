#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_BOUNCE)
#include "blocks/map.glsl"
#include "blocks/parts.glsl"
#include "blocks/ray.glsl"
#include "blocks/tally.glsl"

struct energy_split {
    uint back, onward;
};

// `sum` is what all of this substep's rays put into the block.
energy_split split_energy(blocks_ray ray, uint absorbed, uint sum, uint health) {
    uint reflected = ray.energy - absorbed;
    if (sum <= health)
        return energy_split(reflected, 0u);
    uint back = part_of(reflected, health, sum);
    uint onward = part_of(ray.energy, sum - health, sum);
    if (min(back, onward) >= ray.least)
        return energy_split(back, onward);
    return onward > back ? energy_split(0u, back + onward) : energy_split(back + onward, 0u);
}

// Books an energy along a heading, by the sides toward which it points.
void add_push(uint sides, uint energy, uint heading) {
    add_to_tally(sides + ((heading & LEFTWARD) != 0 ? LINK_LEFT : LINK_RIGHT),
                 fixed_part(energy, ACROSS(heading) * (WHOLE / HEADING_UNIT)));
    add_to_tally(sides + ((heading & UPWARD) != 0 ? LINK_UP : LINK_DOWN),
                 fixed_part(energy, DOWN(heading) * (WHOLE / HEADING_UNIT)));
}

void cut_off_if_spent(inout blocks_ray ray) {
    if (!is_spent(ray))
        return;
    add_to_tally(ENTRY_CUTOFF, ray.energy);
    ray.energy = 0;
}

// Leaves one ray in the old one's place, and returns a second, which may be dead.
blocks_ray rebound(uint index, blocks_ray_hit strike) {
    blocks_ray ray = lane_rays[index], back = ray, onward = ray;
    energy_split split = split_energy(ray, strike.absorbed, lane_blows[BLOW_SUM(strike.cell)],
                                      lane_health[strike.cell]);
    back.energy = split.back;
    onward.energy = split.onward;
    if (strike.cell != cell_of(ray.spot)) {
        back.heading ^= ray.error < 0 ? LEFTWARD : UPWARD;
        back.from = ray.spot | AFTER_BLOW | AFTER_BOUNCE;
        onward.spot = spot_ahead(ray);
        onward.from = onward.spot | AFTER_BLOW | (ray.from & AFTER_BOUNCE);
        back.error = onward.error = error_ahead(ray);
    }
    add_push(ENTRY_PUSH, ray.energy - onward.energy, ray.heading);
    add_push(ENTRY_RECOIL, back.energy, back.heading ^ LEFTWARD ^ UPWARD);
    // The next stage moves the damage out of this entry.
    add_to_tally(ENTRY_ROUNDING, ray.energy - back.energy - onward.energy);
    cut_off_if_spent(back);
    cut_off_if_spent(onward);
    lane_rays[index] = back.energy != 0 ? back : onward;
    return back.energy != 0 ? onward : back;
}

void main() {
    int stop = this_element();
    if (stop >= lane_stopped[0].count)
        return;
    uint index = lane_stops[stop].element;
    blocks_ray_hit strike = lane_strikes[index];
    add_to_tally(ENTRY_LEGS, 1);
    if (strike.cell >= RAY_FADED) {
        add_to_tally(strike.cell == RAY_FADED ? ENTRY_CUTOFF : ENTRY_ESCAPED,
                     lane_rays[index].energy);
        lane_rays[index].energy = 0;
        lane_wanted[stop] = 0;
        return;
    }
    blocks_ray second = rebound(index, strike);
    lane_waiting[stop] = second;
    lane_wanted[stop] = uint(second.energy != 0);
    // One ray harms the block on behalf of all.
    if (lane_blows[BLOW_LAST(strike.cell)] != index + 1)
        lane_strikes[index].cell = RAY_FADED;
}
