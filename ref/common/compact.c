/* Gives each element the places that it asked for, in the order of the elements. */
#include "ref/common/list.h"

REF_STAGE(common, compact, 32768) {
    const int groups = groups_before((int)lane->live->count);
    for (int group = groups_before(work.begin); group < groups_before(work.end); group++) {
        uint place = lane->starts[group];
        if (group + 1 < groups && lane->starts[group + 1] == place)
            continue;
        const int end = group_end(group, lane->live);
        for (int element = group * GROUP_SIZE; element < end; element++)
            for (uint rank = 0; rank < lane->wanted[element] && place < args->capacity; rank++)
                lane->origins[place++] = (list_origin){(uint)element, rank};
    }
}
