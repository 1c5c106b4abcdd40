/* Stream compaction. The sweep, second step: lines the kept rays up. */
#include "ref/blocks/map.h"

REF_STAGE(blocks, gather, 8192) {
    for (int index = work.begin; index < work.end; index++)
        lane->waiting[index] = lane->rays[lane->chosen[index].element];
}
