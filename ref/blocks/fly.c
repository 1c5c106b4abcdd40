/* Flies each ray for a substep. One that strikes a block, leaves the map or fades is stopped. */
#include "ref/blocks/ray.h"

INLINE blocks_strike strike(const blocks_fly_lanes *lane, int index, uint cell) {
    const blocks_ray *ray = &lane->rays[index];
    const uint absorbed = absorbed_by(ray->energy, HIGH(ray->traits), lane->hardness[cell]);
    atomic_add(&lane->blows[BLOW_SUM(cell)], absorbed);
    atomic_max(&lane->blows[BLOW_LAST(cell)], (uint)index + 1);
    return (blocks_strike){cell, absorbed};
}

/* Whether it is stopped. A ray inside a block strikes that, until the one or the other is gone. */
INLINE bool advance(const blocks_fly_lanes *lane, const blocks_params *args, int index) {
    blocks_ray *ray = &lane->rays[index];
    const uint clock = ray->clock + ACROSS(ray->heading) + DOWN(ray->heading) - PAIR(0u, 1u);
    const bool pays = LOW(clock) >= FACE_TOLL;
    ray->clock = clock - chosen(pays, FACE_TOLL, 0);
    const bool buried = lane->health[cell_of(args, ray->spot)] != 0;
    const uint target = buried ? ray->spot : chosen(pays, spot_ahead(ray), ray->spot);
    if (!is_on_map(args, (int)LOW(target), (int)HIGH(target))) {
        lane->strikes[index] = (blocks_strike){RAY_ESCAPED, 0};
        return true;
    }
    if (lane->health[cell_of(args, target)] != 0) {
        lane->strikes[index] = strike(lane, index, cell_of(args, target));
        return true;
    }
    ray->error = (int)chosen(pays, (uint)error_ahead(ray), (uint)ray->error);
    ray->spot = target;
    if (!is_spent(ray))
        return false;
    lane->strikes[index] = (blocks_strike){RAY_FADED, 0};
    return true;
}

REF_STAGE(blocks, fly, 2048) {
    uint air = 0, steps = 0;
    for (int index = part.begin; index < part.end; index++) {
        blocks_ray *ray = &lane->rays[index];
        const bool lives = ray->energy != 0;
        const uint lost = fixed_part(ray->energy, LOW(ray->traits));
        ray->energy -= lost;
        air += lost;
        steps += lives;
        lane->wanted[index] = lives && advance(lane, args, index);
    }
    lane->tally[ENTRY_AIR] += air;
    lane->tally[ENTRY_RAY_STEPS] += steps;
}
