// A charge's vents shock its other particles.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/wave_layout.h"

STAGE(lab_wave_params, LAB_TRIGGER)

#include "lab/particle.glsl"
#include "lab/wave.glsl"

// As lab.burn judges a dud by.
float reachable_pressure(lab_object object, int particle) {
    float seed = TRAIT(LAB_SEED, particle);
    float yield =
        by_seed(object.gas_yield, seed) * lerp(1.0, TRAIT(LAB_OUTGAS, particle), object.outgassing);
    float seal = 1.0 - smooth_step(object.unsealing, lane_jp[particle]);
    return (lane_phase[particle] + yield * (1.0 - lane_damage[particle])) *
           (seal * (by_seed(object.cavity, seed) * by_seed(object.hold, seed)));
}

void main() {
    int particle = this_element();
    if (!EXISTS(particle))
        return;
    if (lane_tally[lane_owner[particle]].first_vented == 0) {
        lane_shock[particle] = 0.0;
        return;
    }
    if ((lane_status[particle] & (LAB_VENTED | LAB_DUD)) != 0)
        return;
    corners at = corners_of_source(LOAD2(lane_position, args.stride, particle));
    float shock =
        lane_shock[particle] + LAB_SHOCK_PER_SOURCE * SAMPLED(lane_wave_source, args.grid, at);
    lane_shock[particle] = canonical(shock);
    if (shock < 1.0)
        return;
    float least =
        LAB_SHOCKED_PRESSURE * reachable_pressure(lane_objects[lane_owner[particle]], particle);
    lane_pressure[particle] = canonical(greater(lane_pressure[particle], least));
    lane_status[particle] |= LAB_VENTED | LAB_VENTED << LAB_NEWS;
}
