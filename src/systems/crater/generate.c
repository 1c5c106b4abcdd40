/* Scenes that are written on demand: of any size for the benchmarks, and random for conformance. */
#include "core/numeric.h"
#include "systems/common/dice.h"
#include "systems/crater/crater.h"

#include <math.h>

/* A cube of hills, half full, with a blast that reaches its sides. */
static void write_hills(text *scene, uint64_t voxels) {
    const int half = (int)fmax(round(setup_exp(setup_log((double)voxels) / 3) / 2), 1);
    text_add(scene,
             "version: 1\ncrater:\n  world: {size: [%d, %d, %d], terrain: {ground: %d}}\n"
             "  blasts:\n    - {position: [%d, %d, %d], radius: %d}\n",
             2 * half, 2 * half, 2 * half, half, half, half, half, half);
}

const scene_family crater_families[] = {{"cube", write_hills}, {0}};

static voxel roll_voxel(dice *source, voxel least, voxel most) {
    voxel at;
    at.x = dice_roll(source, least.x, most.x);
    at.y = dice_roll(source, least.y, most.y);
    at.z = dice_roll(source, least.z, most.z);
    return at;
}

void crater_write_random_scene(text *scene, uint32_t seed) {
    static const char *const blocks[] = {"air", "water", "wool", "planks", "obsidian", "bedrock"};
    dice source = {scene, .seed = seed};
    const voxel size = roll_voxel(&source, (voxel){12, 12, 12}, (voxel){60, 44, 60});
    dice_write(&source,
               "version: 1\nseed: %u\ncrater:\n  budget: <30000..200000>\n"
               "  world: {size: [%d, %d, %d], terrain: {ground: <2..%d>}}\n  boxes:\n",
               seed, size.x, size.y, size.z, size.y / 2);
    for (int left = dice_roll(&source, 1, 8); left; left--) {
        const voxel min = roll_voxel(&source, (voxel){0}, size);
        const voxel extent = roll_voxel(&source, (voxel){1, 1, 1}, (voxel){16, 16, 16});
        text_add(scene, "    - {min: [%d, %d, %d], max: [%d, %d, %d], block: %s}\n", min.x, min.y,
                 min.z, min.x + extent.x, min.y + extent.y, min.z + extent.z,
                 blocks[dice_roll(&source, 0, COUNT_OF(blocks) - 1)]);
    }
    text_add(scene, "  blasts:\n");
    for (int left = dice_roll(&source, 1, 4); left; left--)
        dice_write(&source,
                   "    - {position: [<-4..%d>, <-4..%d>, <-4..%d>], radius: <0..26>, "
                   "algorithm: mk<0..6>, time: <0..3>e-1}\n",
                   size.x, size.y, size.z);
    const voxel min = roll_voxel(&source, (voxel){-4, -4, -4}, size);
    text_add(scene, "  repairs:\n    - {time: 0.2, min: [%d, %d, %d], max: [%d, %d, %d]}\n", min.x,
             min.y, min.z, min.x + size.x / 2, min.y + size.y / 2, min.z + size.z / 2);
}
