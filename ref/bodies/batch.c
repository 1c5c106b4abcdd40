/* Counting sort by colour, second half, for one colour. Turns each group's count into its first
 * place, and sizes the colour's dispatches. */
#include "ref/bodies/algebra.h"
#include "ref/common/list.h"
#include "systems/bodies/solver_layout.h"

REF_STAGE(bodies, batch, 1) {
    (void)work;
    const int start = args->colour == 0 ? 0 : lane->starts[args->colour];
    int end = start;
    for (int group = 0; group * BODIES_SORT_GROUP < (int)lane->contact_extent[0].count; group++) {
        const int at = group * BODIES_BATCHES + args->colour, own = lane->counts[at];
        lane->counts[at] = end;
        end += own;
    }
    lane->starts[args->colour] = start;
    lane->starts[args->colour + 1] = (end + BODIES_BLOCK - 1) / BODIES_BLOCK * BODIES_BLOCK;
    lane->batch_extent[0] = extent_of((uint)(end - start));
    if (args->colour == BODIES_UNCOLOURED)
        lane->gather_extent[0] = extent_of(end > start ? lane->awake_extent[0].count : 0u);
}
