/* What the blasts have destroyed. */
#include "systems/crater/blocks.h"

#include <stdlib.h>

voxel_grid crater_carved(const crater_scene *crater, const plan *state) {
    voxel_grid carved = crater->grid;
    carved.removed = plan_values(state, "crater.gone", 0);
    return carved;
}

json_t *crater_summarize(const void *setup, const plan *state) {
    const crater_scene *crater = setup;
    const voxel_grid carved = crater_carved(crater, state);
    failure why;
    uint64_t *before = allocate(2 * carved.names.count, sizeof *before, &why);
    if (!before)
        return NULL;
    uint64_t *after = before + carved.names.count;
    grid_count(&crater->grid, before);
    grid_count(&carved, after);

    json_int_t solid = 0, destroyed = 0;
    json_t *by_block = json_object();
    for (size_t block = 0; block < carved.names.count; block++) {
        const json_int_t lost = (json_int_t)(before[block] - after[block]);
        solid += (json_int_t)before[block];
        destroyed += lost;
        if (!lost)
            continue;
        const plain_name plain = crater_plain_name(carved.names.names[block]);
        const json_int_t in_other_states =
            json_integer_value(json_object_get(by_block, plain.name));
        json_object_set_new(by_block, plain.name, json_integer(in_other_states + lost));
    }
    free(before);
    return json_pack("{s[iii] sI sI so}", "size", carved.size.x, carved.size.y, carved.size.z,
                     "solid_before", solid, "destroyed", destroyed, "destroyed_by_block", by_block);
}
