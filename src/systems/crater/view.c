/* A running world's lanes, seen as a grid. */
#include "systems/crater/crater.h"

#include <stdlib.h>

voxel_grid crater_blocks(const crater_scene *crater, const plan *state) {
    voxel_grid grid = crater->grid;
    grid.entries = plan_values(state, "crater.bricks", 0);
    grid.mixed = plan_values(state, "crater.voxels", 0);
    grid.mixed_count = crater_ledger_of(state)->mixed_count;
    grid.is_borrowed = true;
    return grid;
}

bool crater_view_open(const crater_scene *crater, const plan *state, crater_view *view,
                      failure *why) {
    const name_list *own = &crater->grid.names;
    name_list all = {.count = own->count + crater_ledger_of(state)->added_count};
    all.names = allocate(all.count, sizeof *all.names, why);
    char *added = plan_values(state, "crater.names", 0);
    for (size_t i = 0; all.names && i < all.count; i++)
        all.names[i] =
            i < own->count ? own->names[i] : added + (i - own->count) * CRATER_ADDED_NAME_SIZE;
    view->intact = crater_blocks(crater, state);
    view->intact.names = all;
    view->carved = view->intact;
    view->carved.removed = plan_values(state, "crater.gone", 0);
    return all.names != NULL;
}

void crater_view_close(crater_view *view) {
    free(view->intact.names.names);
}
