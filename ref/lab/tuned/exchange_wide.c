/* lab.exchange, a register of particles at a time. */
#include "ref/air/tuned/corners.h"
#include "ref/lab/heat.h"
#include "ref/lab/tuned/particles.h"

#define NEGLIGIBLE 0.25f /* any corner's share of this is 0 in fixed point */

INLINE void find_air(wide_corners *found, const float *room, air_grid grid, wide2 position) {
    find_corners(found, room, grid, (wide2){position.x + 0.5f, position.y + 0.5f});
}

INLINE bool is_negligible(floats amount, floats other) {
    return !is_any(wide_greater(wide_magnitude(amount), wide_magnitude(other)) > NEGLIGIBLE);
}

INLINE void deposit(int *sums, int pitch, const wide_corners *near, quads amounts) {
    for (int row = 0; row < 2; row++) {
        quads shares[2];
        UNROLL
        for (int k = 0; k < 2 * LAB_SUMS; k++)
            shares[k / LAB_SUMS].row[k % LAB_SUMS] = (floats)wide_to_fixed(
                amounts.row[k % LAB_SUMS] * near->weight[2 * row + k / LAB_SUMS]);
        const quads left = transposed(shares[0]), right = transposed(shares[1]);
        UNROLL
        for (int i = 0; i < WIDTH; i++) {
            int *cells = sums + (ptrdiff_t)LAB_SUMS * (near->at.cell[i] + row * pitch);
            add_quad(cells, left, i);
            add_quad(cells + LAB_SUMS, right, i);
        }
    }
}

INLINE floats wide_burning(const lab_object *object, const float *traits, int stride,
                           floats temperature, floats fuse) {
    const floats seed = load_floats(traits + LAB_SEED * stride),
                 cooling = load_floats(traits + LAB_COOLING * stride);
    const floats heat = wide_clamped(
        (temperature - by_seeds(object->onset, seed)) * object->inverse_band, 0.0f, 1.0f);
    const floats rate =
        by_seeds(object->burn_rate, seed) * (LAB_BURN_BASE + LAB_BURN_PER_COOLING * cooling);
    return rate * heat * (1.0f - fuse);
}

INLINE void exchange(const lab_exchange_wide_lanes *lane, const lab_air_params *args,
                     const lab_object *object, float ambient, int particle,
                     const wide_corners *near) {
    const floats temperature = load_floats(lane->temperature + particle);
    const floats gain =
        (ambient + wide_sampled(lane->air_temperature, args->grid, near) - temperature) *
        where((load_ints(lane->status + particle) & LAB_GONE) == 0, splat(args->exchange));
    store_floats(lane->temperature + particle,
                 wide_clamped(temperature + gain, LAB_COLDEST, LAB_HOTTEST));

    floats draw = splat(1.0f), breath = splat(0.0f);
    if (object->choking != 0.0f || object->breath != 0.0f) {
        const floats supply =
            wide_smooth_step((edges){LAB_CHOKING_START, LAB_CHOKING_INVERSE_WIDTH},
                             1.0f + wide_sampled(lane->air_oxygen, args->grid, near));
        draw = wide_canonical(wide_lerp(splat(1.0f), supply, splat(object->choking)));
        const floats burnt = draw * wide_burning(object, lane->traits + particle, args->stride,
                                                 temperature, load_floats(lane->damage + particle));
        breath = burnt * object->breath * LAB_VOLUME_SCALE;
    }
    store_floats(lane->draw + particle, draw);

    const floats heat = -gain * LAB_PARTICLE_VOLUME * LAB_HEAT_SCALE;
    if (!is_negligible(heat, breath))
        deposit(lane->deposit, args->grid.pitch, near,
                (quads){{[LAB_HEAT] = heat, [LAB_BREATH] = breath}});
}

INLINE void release_puffs(const lab_exchange_wide_lanes *lane, const lab_air_params *args,
                          int particle) {
    const int stride = args->stride;
    const floats puff = load_floats(lane->puff + particle), released = puff * args->puff_release;
    if (!is_any(puff > 0.0f))
        return;
    store_floats(lane->puff + particle, wide_canonical(puff - released));
    const floats volume = released * LAB_VOLUME_SCALE;
    const floats heat = released *
                        load_floats(lane->launch + LAB_LAUNCH_TEMPERATURE * stride + particle) *
                        LAB_PUFF_HEAT_SCALE;
    if (is_negligible(volume, heat))
        return;
    wide_corners near;
    find_air(&near, lane->air_room, args->grid,
             wide_load2(lane->launch, stride, LAB_LAUNCH_PLACE * stride + particle));
    deposit(lane->deposit, args->grid.pitch, &near,
            (quads){{[LAB_PUFF] = volume, [LAB_PUFF_HEAT] = heat}});
}

REF_TUNED_STAGE(lab, exchange_wide, PARTICLE_GRAIN) {
    const float ambient = ambient_at(args, work.substep);
    FOR_EACH_RUN (run, lane, work) {
        const lab_object object = *run.object;
        const int registers = run.count / WIDTH;
        wide_corners near[RUN / WIDTH];
        for (int i = 0; i < registers; i++)
            find_air(&near[i], lane->air_room, args->grid,
                     wide_load2(lane->position, args->stride, run.first + i * WIDTH));
        for (int i = 0; i < registers; i++)
            exchange(lane, args, &object, ambient, run.first + i * WIDTH, &near[i]);
        for (int i = 0; object.puff > 0.0f && i < registers; i++)
            release_puffs(lane, args, run.first + i * WIDTH);
        RUN_PLAIN(lab, exchange, LAB_EXCHANGE, args, run.first + registers * WIDTH,
                  run.first + run.count);
    }
}
