/* A blast that was scripted or commanded feeds the wave, as a charge in its place would. */
#include "ref/lab/wave.h"

REF_STAGE(lab, pulse, STENCIL_GRAIN) {
    const int pitch = args->grid.pitch;
    for (int cell = work.begin + pitch; cell < work.end + pitch; cell++) {
        const int column = cell % pitch, row = cell / pitch;
        const vec2 offset = {(float)column - 0.5f - args->reach.x,
                             (float)row - 0.5f - args->reach.y};
        const float squared = dot2(offset, offset);
        if (squared >= args->reach.squared_radius || !is_inside(args->grid, cell))
            continue;
        const float nearness = 1.0f - squared * args->reach.inverse_squared_radius;
        lane->wave_source[cell] =
            canonical(greater(lane->wave_source[cell], args->reach.rise * nearness));
    }
}
