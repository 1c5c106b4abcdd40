/* Opens a gate unless a lane is all zero. */
#include "ref/common/maths.h"
#include "ref/tuned.h"
#include "systems/air/cpu_layout.h"

enum { BLOCK = 1024 };

REF_TUNED_STAGE(air, notice, 1) {
    (void)work;
    if (args->shuts)
        lane->gate->count = 0;
    for (int first = 0; first < args->values && !is_open(lane->gate); first += BLOCK) {
        const int end = args->values - first < BLOCK ? args->values : first + BLOCK;
        int any = 0;
        for (int i = first; i < end; i++)
            any |= bits_of(lane->watched[i]);
        if (any)
            open_gate(lane->gate);
    }
}
