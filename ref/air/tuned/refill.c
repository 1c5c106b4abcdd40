/* common.fill, for a lane that mostly holds the value already: reading costs less than writing. */
#include "ref/tuned.h"
#include "systems/air/cpu_layout.h"

enum { BLOCK = 64 };

REF_TUNED_STAGE(air, refill, 65536) {
    int first = work.begin;
    for (; first + BLOCK <= work.end; first += BLOCK) {
        int *block = lane->target + first, differs = 0;
        for (int i = 0; i < BLOCK; i++)
            differs |= block[i] ^ args->value;
        if (differs)
            RUN_PLAIN(common, fill, COMMON_FILL, args, first, first + BLOCK);
    }
    RUN_PLAIN(common, fill, COMMON_FILL, args, first, work.end);
}
