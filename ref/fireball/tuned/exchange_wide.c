/* fireball.exchange, a register of particles at a time. */
#include "ref/fireball/tuned/particles.h"

enum { SUMS = FIREBALL_PUSH + 3 };

/* A block's particles go through several short loops, in which the processor overlaps the loads and
 * the long chains of several registers. */
typedef struct {
    floats slip[3][BLOCK / WIDTH], share_lost[BLOCK / WIDTH], load[BLOCK / WIDTH];
    int cell[BLOCK];
    int sum[SUMS][BLOCK];
} debts;

INLINE floats closed_share(floats rate) {
    return rate * wide_reciprocal(1.0f + rate);
}

INLINE ints owed(floats mass, floats change, float unit) {
    return wide_to_fixed(mass * wide_clamped(change * unit, -1.0f, 1.0f));
}

INLINE floats trait(const fireball_exchange_wide_lanes *lane, const fireball_params *args,
                    int plane, int particle) {
    return load_floats(lane->traits + plane * args->stride + particle);
}

INLINE void find_slip(const fireball_exchange_wide_lanes *lane, const fireball_params *args,
                      int axis, int first, int registers, debts *owing, bool deep) {
    stencils faces[BLOCK / WIDTH];
    for (int i = 0; i < registers; i++) {
        const wide3 at = wide_load3(lane->position, args->stride, first + i * WIDTH, deep);
        find_faces(&faces[i], args->grid, axis,
                   (wide3){axis == 0 ? at.x : at.x - 0.5f, axis == 1 ? at.y : at.y - 0.5f,
                           axis == 2 ? at.z : at.z - 0.5f},
                   deep);
    }
    const float *air = lane->air_velocity + axis * args->grid.stride;
    for (int i = 0; i < registers; i++)
        owing->slip[axis][i] =
            load_floats(lane->velocity + axis * args->stride + first + i * WIDTH) -
            sampled_as(air, args->grid, &faces[i], false, deep);
}

INLINE floats squared_slip(const debts *owing, int i, bool deep) {
    const floats x = owing->slip[0][i], y = owing->slip[1][i], flat = x * x + y * y;
    return deep ? flat + owing->slip[2][i] * owing->slip[2][i] : flat;
}

INLINE void locate(const fireball_exchange_wide_lanes *lane, const fireball_params *args,
                   int particle, debts *owing, int i, bool deep) {
    const air_grid grid = args->grid;
    const wide3 at = wide_load3(lane->position, args->stride, particle, deep);
    const ints inside = are_in_world(grid, at, deep), cell = cells_under(grid, at);
    store_ints(owing->cell + i * WIDTH, AIR_FIRST(grid) + (inside & (cell - AIR_FIRST(grid))));
    owing->load[i] = where(inside, trait(lane, args, FIREBALL_MASS, particle));
    store_ints(owing->sum[FIREBALL_LOAD] + i * WIDTH, wide_to_fixed(owing->load[i]));
}

INLINE void slow_down(const fireball_exchange_wide_lanes *lane, const fireball_params *args,
                      int axis, int particle, debts *owing, int i) {
    float *velocity = lane->velocity + axis * args->stride + particle;
    const floats loss = owing->slip[axis][i] * owing->share_lost[i];
    store_floats(velocity, wide_canonical(load_floats(velocity) - loss));
    store_ints(owing->sum[FIREBALL_PUSH + axis] + i * WIDTH,
               owed(owing->load[i], loss, FIREBALL_PUSH_UNIT));
}

INLINE void heat_and_burn(const fireball_exchange_wide_lanes *lane, const fireball_params *args,
                          uint substep, int particle, debts *owing, int i) {
    const floats fineness = trait(lane, args, FIREBALL_FINENESS, particle);
    const floats before = load_floats(lane->temperature + particle);
    const floats warming =
        (gather_floats(lane->air_temperature, owing->cell + i * WIDTH) - before) *
        closed_share(args->heating * fineness);
    const floats temperature = wide_pick(load_ints(lane->fuse + particle) == (int)substep,
                                         splat(args->flame), before + warming);
    store_floats(lane->temperature + particle, wide_canonical(temperature));

    const floats fuel = load_floats(lane->fuel + particle);
    const ints lit = (fuel < 1.0f) | (wide_greater(before, temperature) >= args->ignition);
    const floats left = wide_canonical(
        wide_pick(lit, wide_greater(fuel - args->burn * fineness, splat(0.0f)), fuel));
    store_floats(lane->fuel + particle, left);

    const floats mass = trait(lane, args, FIREBALL_MASS, particle);
    store_ints(owing->sum[FIREBALL_BURNT] + i * WIDTH,
               wide_to_fixed(mass * fuel) - wide_to_fixed(mass * left));
    store_ints(owing->sum[FIREBALL_HEAT] + i * WIDTH,
               owed(owing->load[i], warming, FIREBALL_HEAT_UNIT));
    const ints catches = (fuel == 1.0f) & lit;
    for (int k = 0; is_any(catches) && k < WIDTH; k++)
        if (catches[k])
            atomic_max(&lane->caught[lane->berth[particle + k]], FAULT_MARK(substep));
}

INLINE void deposit(int *sums, int stride, int planes, const debts *owing, int i) {
    for (int slot = i * WIDTH; slot < (i + 1) * WIDTH; slot++) {
        UNROLL
        for (int plane = 0; plane < planes; plane++)
            sums[plane * stride + owing->cell[slot]] += owing->sum[plane][slot];
    }
}

INLINE void exchange_block(const fireball_exchange_wide_lanes *lane, const fireball_params *args,
                           uint substep, int first, int registers, bool deep) {
    const int axes = deep ? 3 : 2;
    debts owing;
    UNROLL
    for (int axis = 0; axis < axes; axis++)
        find_slip(lane, args, axis, first, registers, &owing, deep);
    for (int i = 0; i < registers; i++)
        owing.share_lost[i] = args->drag * trait(lane, args, FIREBALL_FINENESS, first + i * WIDTH) *
                              wide_root(squared_slip(&owing, i, deep));
    for (int i = 0; i < registers; i++) {
        owing.share_lost[i] = closed_share(owing.share_lost[i]);
        locate(lane, args, first + i * WIDTH, &owing, i, deep);
    }
    for (int i = 0; i < registers; i++) {
        UNROLL
        for (int axis = 0; axis < axes; axis++)
            slow_down(lane, args, axis, first + i * WIDTH, &owing, i);
        heat_and_burn(lane, args, substep, first + i * WIDTH, &owing, i);
    }
    for (int i = 0; i < registers; i++)
        deposit(lane->deposit, args->grid.stride, FIREBALL_PUSH + axes, &owing, i);
}

REF_TUNED_STAGE(fireball, exchange_wide, PARTICLE_GRAIN) {
    const int end = work.begin + in_whole_registers(work.end - work.begin);
    for (int first = work.begin; first < end; first += BLOCK) {
        const int registers = (end - first < BLOCK ? end - first : BLOCK) / WIDTH;
        if (args->grid.slab)
            exchange_block(lane, args, work.substep, first, registers, true);
        else
            exchange_block(lane, args, work.substep, first, registers, false);
    }
    RUN_PLAIN(fireball, exchange, FIREBALL_EXCHANGE, args, end, work.end);
}
