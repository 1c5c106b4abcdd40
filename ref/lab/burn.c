/* The one law of every material: the fuse burns, gas builds behind the seal, pressure cracks the
 * shell, and the crack lets gas out. A particle vents if crack and pressure are high at once. */
#include "ref/common/atomics.h"
#include "ref/lab/heat.h"

/* The larger of the greatest stretch and the difference between the two principal stretches. */
INLINE float strain_of(matrix f) {
    const vec2 even = {f.xx + f.yy, f.yx - f.xy}, odd = {f.xx - f.yy, f.yx + f.xy};
    const float sum = root(dot2(even, even)), difference = root(dot2(odd, odd));
    return greater(0.5f * (sum + difference) - 1.0f, lesser(sum, difference));
}

INLINE float seal_of(const lab_object *object, float crack) {
    return 1.0f - smooth_step(object->unsealing, crack);
}

INLINE int burn(const lab_burn_lanes *lane, const lab_params *args, const lab_object *object,
                int particle, float strain) {
    const int stride = args->stride;
    const float *traits = lane->traits + particle, seed = traits[LAB_SEED * stride];
    const float temperature = lane->temperature[particle], old_fuse = lane->damage[particle];
    const float old_gas = lane->phase[particle], old_crack = lane->jp[particle];

    const float charred = object->char_rate *
                          saturated((temperature - LAB_CHAR_ONSET) * LAB_CHAR_INVERSE_BAND) *
                          greater(object->char_limit - old_fuse, 0.0f);
    const float burnt = lane->draw[particle] *
                        burning(object, seed, traits[LAB_COOLING * stride], temperature, old_fuse);
    const float fuse = canonical(lesser(old_fuse + (charred + burnt), 1.0f));
    const float warming =
        burnt * (object->self_heat + object->channel_heat * traits[LAB_SELF_HEAT * stride]);

    const float seal = seal_of(object, old_crack);
    const float yield = by_seed(object->gas_yield, seed) *
                        lerp(1.0f, traits[LAB_OUTGAS * stride], object->outgassing);
    const float gas = canonical(
        lesser(old_gas + (yield * burnt - object->leak_rate * (1.0f - seal) * old_gas), 1.0f));
    const float holding = seal * (by_seed(object->cavity, seed) * by_seed(object->hold, seed));
    const float pressure = canonical(gas * holding);

    const float overstrain = greater(strain - LAB_SAFE_STRAIN, 0.0f);
    const float cracking =
        by_seed(object->crack_rate, seed) * pressure + charred + object->strain_rate * overstrain;
    const float crack = canonical(lesser(old_crack + cracking, 1.0f));

    /* The seal never mends, so the gas still to come bounds every later pressure. */
    const float gate =
        smooth_step(object->crack_gate, crack) * smooth_step(object->pressure_gate, pressure);
    const float reachable = (gas + yield * (1.0f - fuse)) * holding;
    const uint seen = lane->status[particle] & LAB_SEEN;
    const uint now = (uint)(fuse > 0.0f) * LAB_IGNITED | (uint)(gate >= LAB_GATE) * LAB_VENTED |
                     (uint)(reachable < object->least_vent_pressure) * LAB_DUD;

    lane->temperature[particle] = lesser(temperature + warming, LAB_HOTTEST);
    lane->damage[particle] = fuse;
    lane->phase[particle] = gas;
    lane->jp[particle] = crack;
    lane->pressure[particle] = pressure;
    lane->peak_pressure[particle] = greater(lane->peak_pressure[particle], pressure);
    lane->status[particle] = seen | now | (now & ~seen) << LAB_NEWS;
    return beyond(temperature, LAB_TEMPERATURE_LIMIT);
}

REF_STAGE(lab, burn, PARTICLE_GRAIN) {
    int wild = 0;
    FOR_EACH_RUN (run, lane, work) {
        const lab_object object = *run.object;
        /* The roots are long chains. In a short loop, the processor overlaps several. */
        float strain[RUN];
        SIMD
        for (int i = 0; i < run.count; i++)
            strain[i] = strain_of(load_matrix(lane->deformation, args->stride, run.first + i));
        SIMD_OR(wild)
        for (int i = 0; i < run.count; i++)
            wild |= burn(lane, args, &object, run.first + i, strain[i]);
    }
    if (wild)
        report_fault(lane->faults, args->temperature_fault, work.substep);
}
