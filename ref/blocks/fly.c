/* Ray marching. Flies each ray for a substep. One that strikes a block, leaves the map or fades is
 * stopped. */
#include "ref/blocks/ray.h"

enum { RUN = 256 }; /* rays that are flown together, before the few that stopped are seen to */

#define RAY_FLIES (RAY_FADED - 1)

/* Returns the cell that it strikes, or what else becomes of it. A ray inside a block strikes that,
 * until the one or the other is gone. There is no branch here, so that the loop vectorises. */
INLINE uint advance(const uint *health, const blocks_params *args, blocks_ray *ray, uint lives) {
    const uint clock = ray->clock + ACROSS(ray->heading) + DOWN(ray->heading) - PAIR(0u, 1u);
    const uint pays = LOW(clock) >= FACE_TOLL;
    const uint unburied = health[(int)cell_of(args, ray->spot)] == 0;
    const uint target = chosen(pays & unburied, spot_ahead(ray), ray->spot);
    const uint on_map =
        (uint)(LOW(target) < (uint)args->width) & (uint)(HIGH(target) < (uint)args->height);
    const uint cell = chosen(on_map, cell_of(args, target), 0);
    const uint empty = health[(int)cell] == 0, moves = lives & on_map & empty & pays;
    ray->clock = chosen(lives, clock - chosen(pays, FACE_TOLL, 0), ray->clock);
    ray->error = (int)chosen(moves, (uint)error_ahead(ray), (uint)ray->error);
    ray->spot = chosen(moves, target, ray->spot);
    const uint end = chosen(empty, chosen(is_spent(ray), RAY_FADED, RAY_FLIES), cell);
    return chosen(lives, chosen(on_map, end, RAY_ESCAPED), RAY_FLIES);
}

INLINE blocks_ray_hit strike(const blocks_fly_lanes *lane, int index, uint cell) {
    const blocks_ray *ray = &lane->rays[index];
    const uint absorbed = absorbed_by(ray->energy, HIGH(ray->traits), lane->hardness[cell]);
    atomic_add(&lane->blows[BLOW_SUM(cell)], absorbed);
    atomic_max(&lane->blows[BLOW_LAST(cell)], (uint)index + 1);
    return (blocks_ray_hit){cell, absorbed};
}

INLINE void fly_run(const blocks_fly_lanes *lane, const blocks_params *args, int first, int count) {
    /* A copy of the rays by fields, as vectors want them. */
    uint spot[RUN], heading[RUN], clock[RUN], energy[RUN], least[RUN], fall[RUN], ends[RUN];
    int error[RUN];
    blocks_ray *rays = &lane->rays[first];
    uint air = 0, steps = 0;
    /* gcc would shuffle these in vectors, which is slower. */
    PRAGMA(omp simd simdlen(1))
    for (int i = 0; i < count; i++) {
        spot[i] = rays[i].spot;
        heading[i] = rays[i].heading;
        error[i] = rays[i].error;
        clock[i] = rays[i].clock;
        energy[i] = rays[i].energy;
        least[i] = rays[i].least;
        fall[i] = LOW(rays[i].traits);
    }
    for (int i = 0; i < count; i++) {
        const uint lives = energy[i] != 0, lost = fixed_part(energy[i], fall[i]);
        blocks_ray ray = {spot[i],          0,        heading[i], error[i], clock[i],
                          energy[i] - lost, least[i], 0};
        ends[i] = advance(lane->health, args, &ray, lives);
        spot[i] = ray.spot;
        error[i] = ray.error;
        clock[i] = ray.clock;
        energy[i] = ray.energy;
        air += lost;
        steps += lives;
    }
    for (int i = 0; i < count; i++) {
        rays[i].spot = spot[i];
        rays[i].error = error[i];
        rays[i].clock = clock[i];
        rays[i].energy = energy[i];
        lane->wanted[first + i] = ends[i] != RAY_FLIES;
        if (ends[i] != RAY_FLIES)
            lane->strikes[first + i] = ends[i] < RAY_FADED ? strike(lane, first + i, ends[i])
                                                           : (blocks_ray_hit){ends[i], 0};
    }
    lane->tally[ENTRY_AIR] += air;
    lane->tally[ENTRY_RAY_STEPS] += steps;
}

REF_STAGE(blocks, fly, 2048) {
    for (int first = work.begin; first < work.end; first += RUN)
        fly_run(lane, args, first, work.end - first < RUN ? work.end - first : RUN);
}
