/* Particles trade heat with the air, draw its oxygen and release their puff into it. This is the
 * only way that fire passes from one particle to another. */
#include "ref/air/grid.h"
#include "ref/lab/heat.h"

typedef struct {
    int cell[RUN];
    float weight[4][RUN];
    float amount[RUN][LAB_SUMS];
} deposits;

INLINE void exchange(const lab_exchange_lanes *lane, const lab_air_params *args,
                     const lab_object *object, float ambient, int particle, deposits *out, int i) {
    const int stride = args->stride;
    const vec2 position = load2(lane->position, stride, particle);
    const corners at =
        corners_around(lane->air_room, args->grid, (vec2){position.x + 0.5f, position.y + 0.5f});

    const float temperature = lane->temperature[particle];
    const float gain = (ambient + sampled(lane->air_temperature, args->grid, at) - temperature) *
                       pick((lane->status[particle] & LAB_GONE) != 0, 0.0f, args->exchange);
    lane->temperature[particle] = clamped(temperature + gain, LAB_COLDEST, LAB_HOTTEST);

    const float oxygen = 1.0f + sampled(lane->air_oxygen, args->grid, at);
    const float supply = smooth_step((edges){LAB_CHOKING_START, LAB_CHOKING_INVERSE_WIDTH}, oxygen);
    const float draw = canonical(lerp(1.0f, supply, object->choking));
    lane->draw[particle] = draw;
    const float burnt = draw * burning(object, lane->traits[LAB_SEED * stride + particle],
                                       lane->traits[LAB_COOLING * stride + particle], temperature,
                                       lane->damage[particle]);

    out->cell[i] = at.cell;
    out->weight[0][i] = at.lower_left;
    out->weight[1][i] = at.lower_right;
    out->weight[2][i] = at.upper_left;
    out->weight[3][i] = at.upper_right;
    out->amount[i][LAB_HEAT] = -gain * LAB_PARTICLE_VOLUME * LAB_HEAT_SCALE;
    out->amount[i][LAB_PUFF] = 0.0f;
    out->amount[i][LAB_PUFF_HEAT] = 0.0f;
    out->amount[i][LAB_BREATH] = burnt * object->breath * LAB_VOLUME_SCALE;
}

INLINE void deposit(int *sums, int pitch, const deposits *in, int i) {
    UNROLL
    for (int corner = 0; corner < 4; corner++) {
        const int first = LAB_SUMS * (in->cell[i] + (corner >> 1) * pitch + (corner & 1));
        add_fixed(sums + first, in->amount[i], in->weight[corner][i]);
    }
}

/* The gas stays where the particle vented. Carried by the fragments, it would be spread over
 * metres, and light distant charges before near ones. */
INLINE void release_puff(const lab_exchange_lanes *lane, const lab_air_params *args, int particle) {
    const int stride = args->stride;
    const float released = lane->puff[particle] * args->puff_release;
    lane->puff[particle] = canonical(lane->puff[particle] - released);

    const float temperature = lane->launch[LAB_LAUNCH_TEMPERATURE * stride + particle];
    const vec2 place = load2(lane->launch, stride, LAB_LAUNCH_PLACE * stride + particle);
    const corners at =
        corners_around(lane->air_room, args->grid, (vec2){place.x + 0.5f, place.y + 0.5f});
    const float amounts[LAB_SUMS] = {[LAB_PUFF] = released * LAB_VOLUME_SCALE,
                                     [LAB_PUFF_HEAT] =
                                         released * temperature * LAB_PUFF_HEAT_SCALE};
    const float weights[4] = {at.lower_left, at.lower_right, at.upper_left, at.upper_right};
    for (int corner = 0; corner < 4; corner++) {
        const int first = LAB_SUMS * (at.cell + (corner >> 1) * args->grid.pitch + (corner & 1));
        add_fixed(lane->deposit + first, amounts, weights[corner]);
    }
}

REF_STAGE(lab, exchange, PARTICLE_GRAIN) {
    const float ambient = ambient_at(args, work.substep);
    FOR_EACH_RUN (run, lane, work) {
        const lab_object object = *run.object;
        deposits pending;
        SIMD
        for (int i = 0; i < run.count; i++)
            exchange(lane, args, &object, ambient, run.first + i, &pending, i);
        for (int i = 0; i < run.count; i++)
            deposit(lane->deposit, args->grid.pitch, &pending, i);
        for (int i = 0; object.puff > 0.0f && i < run.count; i++)
            if (lane->puff[run.first + i] > 0.0f)
                release_puff(lane, args, run.first + i);
    }
}
