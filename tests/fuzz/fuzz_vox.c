/* Reads a file, and writes it again: first unchanged, and then with other blocks. */
#include "formats/vox.h"
#include "harness.h"
#include "worlds.h"

static bool find_block(void *context, voxel_grid *grid, uint32_t colour, block_id *block,
                       failure *why) {
    (void)context, (void)colour;
    return grid_block(grid, "stone", block, why);
}

static text rewritten(const voxel_grid *grid, const grid_origin *origin) {
    failure why;
    text file = {0};
    name_list warnings = {0};
    if (!vox_rewrite(grid, origin, (uint32_t[]){0, 0x123456}, &file, &warnings, &why))
        abort();
    name_list_release(&warnings);
    return file;
}

/* New nodes may take a file past one of the reader's limits, but only by their number or place. */
static void write_changed(voxel_grid *grid, const grid_origin *origin) {
    const bool adds = origin->size % 2;
    change_blocks(grid, origin->size / 2, adds);
    const text file = rewritten(grid, origin);
    failure why;
    voxel_grid again;
    if (vox_parse(file.data, file.length, find_block, NULL, &again, &why))
        expect_same_blocks(grid, &again);
    else if (!adds && !strstr(why.message, "over"))
        abort();
    grid_release(&again);
    free(file.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    failure why = {0};
    voxel_grid before, after = {0};
    if (settled(vox_parse(bytes, size, find_block, NULL, &before, &why), &why) &&
        is_small(&before) && vox_parse(bytes, size, find_block, NULL, &after, &why)) {
        const grid_origin origin = {bytes, size, &before};
        const text same = rewritten(&after, &origin);
        if (same.length != size || memcmp(same.data, bytes, size) != 0)
            abort();
        free(same.data);
        write_changed(&after, &origin);
    }
    grid_release(&before);
    grid_release(&after);
    return 0;
}
