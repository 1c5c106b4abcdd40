/* A scripted change of the wind. Each element is an axis. */
#include "ref/stage.h"
#include "systems/lab/play_layout.h"

REF_STAGE(lab, gust, 2) {
    for (int axis = work.begin; axis < work.end; axis++)
        lane->wind[axis] = axis == 0 ? args->gain_x : args->gain_y;
}
