/* Stream compaction. The sweep, last step: puts the kept rays back, and zeroes the places after
 * them. */
#include "ref/blocks/map.h"

REF_STAGE(blocks, restore, 8192) {
    for (int index = work.begin; index < work.end; index++)
        lane->rays[index] =
            (uint)index < lane->kept->count ? lane->waiting[index] : (blocks_ray){0};
}
