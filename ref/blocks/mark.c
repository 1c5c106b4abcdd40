/* Stream compaction. The sweep, first step: asks for a place for each ray that is not dead. */
#include "ref/blocks/map.h"

REF_STAGE(blocks, mark, 16384) {
    for (int index = work.begin; index < work.end; index++)
        lane->wanted[index] = lane->rays[index].energy != 0;
}
