/* The air's drag pulls it toward the scene's draught. This adds what makes it settle at the wind
 * that a gust or a command has asked for instead. */
#include "ref/air/grid.h"
#include "systems/lab/play_layout.h"

REF_STAGE(lab, blow, STENCIL_GRAIN) {
    for (int axis = 0; axis < 2; axis++) {
        const float gain = lane->wind[axis];
        const int first = axis * args->stride;
        SIMD
        for (int cell = work.begin + args->pitch; cell < work.end + args->pitch; cell++)
            lane->air_velocity[first + cell] =
                canonical(lane->air_velocity[first + cell] +
                          only_if_open(lane->air_weights, *args, axis, cell, gain));
    }
}
