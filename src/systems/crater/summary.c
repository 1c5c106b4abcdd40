/* What the blasts have destroyed. */
#include "formats/json.h"
#include "systems/crater/blocks.h"

#include <stdlib.h>

static json_t *summary_of(const crater_view *view, failure *why) {
    const voxel_grid carved = view->carved;
    uint64_t *before = allocate(2 * carved.names.count, sizeof *before, why);
    if (!before)
        return NULL;
    uint64_t *after = before + carved.names.count;
    grid_count(&view->intact, before);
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
        by_block = json_with_member(by_block, plain.name, json_integer(in_other_states + lost));
    }
    free(before);
    return json_pack("{s[iii] sI sI so}", "size", carved.size.x, carved.size.y, carved.size.z,
                     "solid_before", solid, "destroyed", destroyed, "destroyed_by_block", by_block);
}

json_t *crater_summarize(const void *setup, const plan *state) {
    failure why;
    crater_view view;
    json_t *summary = crater_view_open(setup, state, &view, &why) ? summary_of(&view, &why) : NULL;
    crater_view_close(&view);
    return summary;
}
