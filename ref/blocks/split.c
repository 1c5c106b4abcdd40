/* Appends the second ray of each that has become two. One that finds no room is dropped. */
#include "ref/blocks/map.h"

REF_STAGE(blocks, split, 8192) {
    for (int index = work.begin; index < work.end; index++) {
        const uint place = lane->live->count + (uint)index;
        const blocks_ray *second = &lane->waiting[lane->chosen[index].element];
        if (place < args->capacity)
            lane->rays[place] = *second;
        else
            atomic_add(&lane->tally[ENTRY_ROUNDING], second->energy);
    }
}
