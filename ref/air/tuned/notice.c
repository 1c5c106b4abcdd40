/* Opens the gate of an air step, unless all the air is still and as it is outside. */
#include "ref/stage.h"
#include "systems/air/tuned_layout.h"

#include <string.h>

static bool is_zero(const float *values, int count) {
    static const float zeros[1024];
    for (int done = 0, length = 1024; done < count; done += length) {
        length = count - done < length ? count - done : length;
        if (memcmp((const char *)(values + done), (const char *)zeros,
                   (size_t)length * sizeof *zeros) != 0)
            return false;
    }
    return true;
}

REF_TUNED_STAGE(air, notice, 1) {
    (void)work;
    const int plane = args->stride;
    const bool is_still = is_zero(lane->velocity, (args->slab ? 3 : 2) * plane) &&
                          is_zero(lane->temperature, plane) && is_zero(lane->tracer, plane) &&
                          is_zero(lane->source, plane);
    lane->gate->count = is_still ? 0 : UINT32_MAX;
}
