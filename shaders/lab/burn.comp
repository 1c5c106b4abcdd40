#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_params, LAB_BURN)

#include "lab/heat.glsl"

// The larger of the greatest stretch and the difference between the two principal stretches.
float strain_of(matrix f) {
    vec2 even = vec2(f.xx + f.yy, f.yx - f.xy), odd = vec2(f.xx - f.yy, f.yx + f.xy);
    float sum = root(dot2(even, even)), difference = root(dot2(odd, odd));
    return greater(0.5 * (sum + difference) - 1.0, lesser(sum, difference));
}

float seal_of(lab_object object, float crack) {
    return 1.0 - smooth_step(object.unsealing, crack);
}

void main() {
    int particle = this_element();
    if (!EXISTS(particle))
        return;
    lab_object object = lane_objects[lane_owner[particle]];
    float seed = TRAIT(LAB_SEED, particle);
    float temperature = lane_temperature[particle], old_fuse = lane_damage[particle];
    float old_gas = lane_phase[particle], old_crack = lane_jp[particle];

    float charred = object.char_rate *
                    saturated((temperature - LAB_CHAR_ONSET) * LAB_CHAR_INVERSE_BAND) *
                    greater(object.char_limit - old_fuse, 0.0);
    float burnt = lane_draw[particle] *
                  burning(object, seed, TRAIT(LAB_COOLING, particle), temperature, old_fuse);
    float fuse = canonical(lesser(old_fuse + (charred + burnt), 1.0));
    float warming =
        burnt * (object.self_heat + object.channel_heat * TRAIT(LAB_SELF_HEAT, particle));

    float seal = seal_of(object, old_crack);
    float yield =
        by_seed(object.gas_yield, seed) * lerp(1.0, TRAIT(LAB_OUTGAS, particle), object.outgassing);
    float gas = canonical(
        lesser(old_gas + (yield * burnt - object.leak_rate * (1.0 - seal) * old_gas), 1.0));
    float holding = seal * (by_seed(object.cavity, seed) * by_seed(object.hold, seed));
    float pressure = canonical(gas * holding);

    float overstrain =
        greater(strain_of(LOAD_MATRIX(lane_deformation, particle)) - LAB_SAFE_STRAIN, 0.0);
    float cracking =
        by_seed(object.crack_rate, seed) * pressure + charred + object.strain_rate * overstrain;
    float crack = canonical(lesser(old_crack + cracking, 1.0));

    // The seal never mends, so the gas still to come bounds every later pressure.
    float gate =
        smooth_step(object.crack_gate, crack) * smooth_step(object.pressure_gate, pressure);
    float reachable = (gas + yield * (1.0 - fuse)) * holding;
    uint seen = lane_status[particle] & LAB_SEEN;
    uint now = (fuse > 0.0 ? LAB_IGNITED : 0u) | (gate >= LAB_GATE ? LAB_VENTED : 0u) |
               (reachable < object.least_vent_pressure ? LAB_DUD : 0u);

    lane_temperature[particle] = lesser(temperature + warming, LAB_HOTTEST);
    lane_damage[particle] = fuse;
    lane_phase[particle] = gas;
    lane_jp[particle] = crack;
    lane_pressure[particle] = pressure;
    lane_peak_pressure[particle] = greater(lane_peak_pressure[particle], pressure);
    lane_status[particle] = seen | now | (now & ~seen) << LAB_NEWS;
    if (beyond(temperature, LAB_TEMPERATURE_LIMIT))
        REPORT_FAULT(args.temperature_fault);
}
