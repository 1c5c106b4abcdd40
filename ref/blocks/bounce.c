/* Ends each stopped ray, or divides what its block did not take between a reflection and a ray that
 * goes on through. */
#include "ref/blocks/ray.h"

typedef struct {
    uint back, onward;
} energy_split;

/* `sum` is what all of this substep's rays put into the block. */
INLINE energy_split split_energy(const blocks_ray *ray, uint absorbed, uint sum, uint health) {
    const uint reflected = ray->energy - absorbed;
    if (sum <= health)
        return (energy_split){reflected, 0};
    const uint back = part_of(reflected, health, sum);
    const uint onward = part_of(ray->energy, sum - health, sum);
    if (least_of(back, onward) >= ray->least)
        return (energy_split){back, onward};
    return onward > back ? (energy_split){0, back + onward} : (energy_split){back + onward, 0};
}

/* Books an energy along a heading, by the sides toward which it points. */
INLINE void add_push(uint *sides, uint energy, uint heading) {
    sides[heading & LEFTWARD ? LINK_LEFT : LINK_RIGHT] +=
        fixed_part(energy, ACROSS(heading) * (WHOLE / HEADING_UNIT));
    sides[heading & UPWARD ? LINK_UP : LINK_DOWN] +=
        fixed_part(energy, DOWN(heading) * (WHOLE / HEADING_UNIT));
}

INLINE void cut_off_if_spent(blocks_ray *ray, uint *tally) {
    if (!is_spent(ray))
        return;
    tally[ENTRY_CUTOFF] += ray->energy;
    ray->energy = 0;
}

/* Leaves one ray in the old one's place, and returns a second, which may be dead. */
INLINE blocks_ray rebound(const blocks_bounce_lanes *lane, const blocks_params *args,
                          blocks_ray *ray, blocks_ray_hit strike) {
    const energy_split split = split_energy(
        ray, strike.absorbed, lane->blows[BLOW_SUM(strike.cell)], lane->health[strike.cell]);
    blocks_ray back = *ray, onward = *ray;
    back.energy = split.back;
    onward.energy = split.onward;
    if (strike.cell != cell_of(args, ray->spot)) {
        back.heading ^= ray->error < 0 ? LEFTWARD : UPWARD;
        back.from = ray->spot | AFTER_BLOW | AFTER_BOUNCE;
        onward.spot = spot_ahead(ray);
        onward.from = onward.spot | AFTER_BLOW | (ray->from & AFTER_BOUNCE);
        back.error = onward.error = error_ahead(ray);
    }
    add_push(&lane->tally[ENTRY_PUSH], ray->energy - onward.energy, ray->heading);
    add_push(&lane->tally[ENTRY_RECOIL], back.energy, back.heading ^ LEFTWARD ^ UPWARD);
    /* The next stage moves the damage out of this entry. */
    lane->tally[ENTRY_ROUNDING] += ray->energy - back.energy - onward.energy;
    cut_off_if_spent(&back, lane->tally);
    cut_off_if_spent(&onward, lane->tally);
    *ray = back.energy != 0 ? back : onward;
    return back.energy != 0 ? onward : back;
}

REF_STAGE(blocks, bounce, 512) {
    for (int stop = work.begin; stop < work.end; stop++) {
        const uint index = lane->stops[stop].element;
        const blocks_ray_hit strike = lane->strikes[index];
        lane->tally[ENTRY_LEGS]++;
        if (strike.cell >= RAY_FADED) {
            lane->tally[strike.cell == RAY_FADED ? ENTRY_CUTOFF : ENTRY_ESCAPED] +=
                lane->rays[index].energy;
            lane->rays[index].energy = 0;
            lane->wanted[stop] = 0;
            continue;
        }
        lane->waiting[stop] = rebound(lane, args, &lane->rays[index], strike);
        lane->wanted[stop] = lane->waiting[stop].energy != 0;
        /* One ray harms the block on behalf of all. */
        if (lane->blows[BLOW_LAST(strike.cell)] != index + 1)
            lane->strikes[index].cell = RAY_FADED;
    }
}
