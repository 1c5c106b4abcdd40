/* Prefix sum. Turns each work group's sum into the sum of those before it, and sizes the new list.
 */
#include "ref/common/atomics.h"
#include "ref/common/list.h"

REF_STAGE(common, scan, GROUP_SIZE) {
    if (work.begin > 0)
        return;
    uint sum = 0;
    for (int group = 0; group < groups_before((int)lane->live->count); group++) {
        const uint own = lane->starts[group];
        lane->starts[group] = sum;
        sum += own;
    }
    if (sum > args->capacity)
        report_fault(lane->faults, args->fault, work.substep);
    *lane->made = extent_of(sum < args->capacity ? sum : args->capacity);
}
