/* A heating reaches the air. */
#include "ref/air/grid.h"
#include "ref/lab/heat.h"

REF_STAGE(lab, warm, STENCIL_GRAIN) {
    const int pitch = args->air.grid.pitch;
    const float level = args->reach.temperature - ambient_at(&args->air, work.substep);
    for (int cell = work.begin + pitch; cell < work.end + pitch; cell++) {
        const int column = cell % pitch, row = cell / pitch;
        const vec2 offset = {(float)column - 0.5f - args->reach.x,
                             (float)row - 0.5f - args->reach.y};
        if (lane->air_room[cell] > 0.0f && dot2(offset, offset) < args->reach.squared_radius)
            lane->air_temperature[cell] = canonical(greater(lane->air_temperature[cell], level));
    }
}
