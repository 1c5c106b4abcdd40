/* Level-set erosion. The wave's pressure moves the soil's surface back along its normal, at a speed
 * that is the same in every direction, so craters are round. Nodes off the surface follow their
 * neighbours, which keeps the field a distance. */
#include "ref/lab/terrain.h"

/* What a node's eight neighbours say that its distance is at least, as x, and at most, as y. */
INLINE vec2 distance_range(const float *soil, const lab_terrain_params *args, int x, int y) {
    vec2 range = {-LAB_SOIL_DEPTH, LAB_SOIL_BAND};
    for (int k = 0; k < 9; k++) {
        const float other =
            soil[node_at(args->grid, args->node_pitch, x + k % 3 - 1, y + k / 3 - 1)];
        const float step = k % 2 == 0 ? LAB_DIAGONAL_STEP : LAB_SIDE_STEP;
        range = (vec2){greater(range.x, other - step), lesser(range.y, other + step)};
    }
    return range;
}

INLINE float eroded(const lab_erode_lanes *lane, const lab_terrain_params *args, int x, int y) {
    const float before = lane->soil[node_at(args->grid, args->node_pitch, x, y)];
    if (before >= LAB_SOIL_BAND)
        return before;
    /* The highest pressure of its four cells, on the hardest of their soils. */
    float pressure = 0.0f, softness = 0.0f;
    for (int k = 0; k < 4; k++) {
        const int cell = cell_from(args->grid, x - k % 2, y - k / 2);
        const float own = lane->softness[lane->kind[cell]];
        pressure = greater(pressure, lane->wave_pressure[cell] - LAB_DIGGING_PRESSURE);
        if (own > 0.0f && (softness == 0.0f || own < softness))
            softness = own;
    }
    const vec2 range = distance_range(lane->soil, args, x, y);
    if (softness == 0.0f)
        return pressure > 0.0f ? greater(before, range.y) : before;
    const float bite = lesser(pressure * softness * args->bite, LAB_LARGEST_BITE);
    return lesser(greater(before + bite, before <= 0.0f ? range.x : before), LAB_SOIL_BAND);
}

REF_STAGE(lab, erode, SAMPLING_GRAIN) {
    for (int node = work.begin; work.substep < *lane->stirred && node < work.end; node++)
        lane->eroded[node] =
            canonical(eroded(lane, args, node % args->node_pitch - 1, node / args->node_pitch - 1));
}
