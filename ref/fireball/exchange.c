/* Two-way coupling. A particle feels the air's drag, takes its heat and burns; its cell is owed the
 * opposite (Feldman, O'Brien and Arikan, "Animating Suspended Particle Explosions", 2003). */
#include "ref/common/atomics.h"
#include "ref/fireball/particle.h"

enum { BLOCK = 256, SUMS = FIREBALL_PUSH + 3 };

/* What a block of particles owes, kept apart so that the loop which finds it vectorises. */
typedef struct {
    int cell[BLOCK];
    int catches[BLOCK];
    int sum[SUMS][BLOCK];
} debts;

/* The share of a gap that an implicit step closes: under 1 at any rate. */
INLINE float closed_share(float rate) {
    return rate * reciprocal(1.0f + rate);
}

INLINE vec3 air_velocity_at(const float *velocity, air_grid grid, vec3 at, bool deep) {
    const vec3 back = {at.x - 0.5f, at.y - 0.5f, at.z - 0.5f};
    return (vec3){interpolated(velocity, grid, 0, (vec3){at.x, back.y, back.z}, deep),
                  interpolated(velocity, grid, 1, (vec3){back.x, at.y, back.z}, deep),
                  deep ? interpolated(velocity, grid, 2, (vec3){back.x, back.y, at.z}, deep)
                       : 0.0f};
}

INLINE int owed(float mass, float change, float unit) {
    return to_fixed(mass * clamped(change * unit, -1.0f, 1.0f));
}

INLINE void exchange(const fireball_exchange_lanes *lane, const fireball_params *args, uint substep,
                     int particle, debts *owing, int slot, bool deep) {
    const air_grid grid = args->grid;
    const vec3 position = load3(lane->position, args->stride, particle, deep);
    const float mass = lane->traits[FIREBALL_MASS * args->stride + particle];
    const float fineness = lane->traits[FIREBALL_FINENESS * args->stride + particle];
    /* Outside, it burns on into the first ghost cell, and touches nothing. */
    const int inside = is_in_world(grid, position, deep);
    const int cell = AIR_FIRST(grid) + inside * (cell_under(grid, position) - AIR_FIRST(grid));
    const float load = pick(inside, mass, 0.0f);

    const vec3 velocity = load3(lane->velocity, args->stride, particle, deep);
    const vec3 slip =
        difference3(velocity, air_velocity_at(lane->air_velocity, grid, position, deep));
    const vec3 loss = scaled3(slip, closed_share(args->drag * fineness * root(dot3(slip, slip))));
    store3(lane->velocity, args->stride, particle, difference3(velocity, loss), deep);

    const float before = lane->temperature[particle];
    const float warming =
        (lane->air_temperature[cell] - before) * closed_share(args->heating * fineness);
    const float temperature = pick(lane->fuse[particle] == substep, args->flame, before + warming);
    lane->temperature[particle] = canonical(temperature);

    const float fuel = lane->fuel[particle];
    const int lit = (fuel < 1.0f) | (greater(before, temperature) >= args->ignition);
    const float left = canonical(pick(lit, greater(fuel - args->burn * fineness, 0.0f), fuel));
    lane->fuel[particle] = left;

    owing->cell[slot] = cell;
    owing->catches[slot] = (fuel == 1.0f) & lit;
    owing->sum[FIREBALL_LOAD][slot] = to_fixed(load);
    owing->sum[FIREBALL_BURNT][slot] = to_fixed(mass * fuel) - to_fixed(mass * left);
    owing->sum[FIREBALL_HEAT][slot] = owed(load, warming, FIREBALL_HEAT_UNIT);
    owing->sum[FIREBALL_PUSH][slot] = owed(load, loss.x, FIREBALL_PUSH_UNIT);
    owing->sum[FIREBALL_PUSH + 1][slot] = owed(load, loss.y, FIREBALL_PUSH_UNIT);
    owing->sum[FIREBALL_PUSH + 2][slot] = owed(load, loss.z, FIREBALL_PUSH_UNIT);
}

GRID_STAGE(fireball, exchange, PARTICLE_GRAIN) {
    const int sums = deep ? SUMS : SUMS - 1;
    for (int first = work.begin; first < work.end; first += BLOCK) {
        const int count = work.end - first < BLOCK ? work.end - first : BLOCK;
        debts owing;
        SIMD
        for (int slot = 0; slot < count; slot++)
            exchange(lane, args, work.substep, first + slot, &owing, slot, deep);
        for (int slot = 0; slot < count; slot++) {
            if (owing.catches[slot])
                atomic_max(&lane->caught[lane->berth[first + slot]], FAULT_MARK(work.substep));
            UNROLL
            for (int plane = 0; plane < sums; plane++)
                lane->deposit[plane * args->grid.stride + owing.cell[slot]] +=
                    owing.sum[plane][slot];
        }
    }
}
