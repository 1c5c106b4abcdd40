/* The air takes up what particles left in it. A puff pulls its cell toward its own temperature,
 * and is the source that the projection makes room for. */
#include "ref/air/grid.h"
#include "ref/lab/heat.h"

INLINE void absorb(const lab_absorb_lanes *lane, const lab_air_params *args, float ambient,
                   int cell) {
    const int first = LAB_SUMS * cell;
    const float heat = (float)lane->deposit[first + LAB_HEAT] * LAB_HEAT_UNIT;
    const float puff = (float)lane->deposit[first + LAB_PUFF], volume = puff * LAB_VOLUME_UNIT;
    const float puff_temperature = (float)lane->deposit[first + LAB_PUFF_HEAT] *
                                   LAB_PUFF_HEAT_RATIO * reciprocal(greater(puff, 1.0f));
    const float breath = (float)lane->deposit[first + LAB_BREATH] * LAB_VOLUME_UNIT;

    const float pull = pick(args->exchange > 0.0f, 1.0f - exponential(-volume), 0.0f);
    float temperature = lerp(lane->air_temperature[cell] + heat, puff_temperature - ambient, pull);
    temperature = clamped(temperature, LAB_COLDEST - ambient, LAB_HOTTEST - ambient);
    const float oxygen = greater(lane->air_oxygen[cell] - breath, -1.0f);
    const float source = lesser(volume * args->speed_per_cell, AIR_SOURCE_LIMIT);

    lane->air_temperature[cell] =
        canonical(only_in_air(lane->air_weights, args->grid, cell, temperature));
    lane->air_oxygen[cell] = canonical(only_in_air(lane->air_weights, args->grid, cell, oxygen));
    lane->air_source[cell] = canonical(only_in_air(lane->air_weights, args->grid, cell, source));
}

REF_STAGE(lab, absorb, STENCIL_GRAIN / 2) {
    const float ambient = ambient_at(args, work.substep);
    SIMD
    for (int element = work.begin; element < work.end; element++)
        absorb(lane, args, ambient, element + args->grid.pitch);
}
