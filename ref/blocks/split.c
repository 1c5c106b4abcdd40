/* Appends the second ray of each that has become two. */
#include "ref/blocks/map.h"

REF_STAGE(blocks, split, 8192) {
    for (int index = work.begin; index < work.end; index++) {
        const uint place = lane->live->count + (uint)index;
        if (place < args->capacity)
            lane->rays[place] = lane->waiting[lane->chosen[index].element];
    }
}
