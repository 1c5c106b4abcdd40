/* Prefix sum, reduction. Adds up the places that each work group's elements ask for. */
#include "ref/common/list.h"

REF_STAGE(common, tally, 65536) {
    for (int group = groups_before(work.begin); group < groups_before(work.end); group++) {
        const int end = group_end(group, lane->live);
        uint sum = 0;
        for (int element = group * GROUP_SIZE; element < end; element++)
            sum += lane->wanted[element];
        lane->starts[group] = sum;
    }
}
