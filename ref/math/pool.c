/* What a work group finds through shared memory: its running sums, and its largest value. */
#include "ref/math/operands.h"

REF_STAGE(math, pool, PROBE_GRAIN) {
    /* A thread's share may begin or end inside a group. */
    for (int first = work.begin / GROUP_SIZE * GROUP_SIZE; first < work.end; first += GROUP_SIZE) {
        uint sum = 0, maximum = 0;
        for (int element = first; element < first + GROUP_SIZE; element++) {
            const uint value = word(lane->operands, args, 0, element);
            maximum = value > maximum ? value : maximum;
        }
        for (int element = first; element < first + GROUP_SIZE && element < work.end; element++) {
            sum += word(lane->operands, args, 0, element);
            if (element >= work.begin) {
                lane->running_sums[element] = sum;
                lane->group_maxima[element] = maximum;
            }
        }
    }
}
