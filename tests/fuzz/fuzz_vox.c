#include "formats/vox.h"
#include "harness.h"

static bool find_block(void *context, voxel_grid *grid, uint32_t colour, block_id *block,
                       failure *why) {
    (void)context;
    return grid_block(grid, colour % 2 ? "stone" : "dirt", block, why);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    failure why = {0};
    voxel_grid grid;
    settled(vox_parse(bytes, size, find_block, NULL, &grid, &why), &why);
    grid_release(&grid);
    return 0;
}
