/* Scenes that are written on demand: of any size for the benchmarks, and random for conformance. */
#include "core/numeric.h"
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

typedef struct {
    uint32_t seed, drawn;
} dice;

static int roll(dice *source, int least, int most) {
    return least + (int)((most - least + 1) * setup_random(source->seed, source->drawn++, 0));
}

/* One roll a statement: C leaves the order of a call's arguments open. */
static voxel roll_voxel(dice *source, voxel least, voxel most) {
    voxel at;
    at.x = roll(source, least.x, most.x);
    at.y = roll(source, least.y, most.y);
    at.z = roll(source, least.z, most.z);
    return at;
}

void crater_write_random_scene(text *scene, uint32_t seed) {
    static const char *const blocks[] = {"air", "water", "wool", "planks", "obsidian", "bedrock"};
    dice source = {.seed = seed};
    const voxel size = roll_voxel(&source, (voxel){12, 12, 12}, (voxel){60, 44, 60});
    text_add(scene, "version: 1\nseed: %u\ncrater:\n  budget: %d\n", seed,
             roll(&source, 30000, 200000));
    text_add(scene, "  world: {size: [%d, %d, %d], terrain: {ground: %d}}\n  boxes:\n", size.x,
             size.y, size.z, roll(&source, 2, size.y / 2));
    for (int left = roll(&source, 1, 8); left; left--) {
        const voxel min = roll_voxel(&source, (voxel){0}, size);
        const voxel extent = roll_voxel(&source, (voxel){1, 1, 1}, (voxel){16, 16, 16});
        text_add(scene, "    - {min: [%d, %d, %d], max: [%d, %d, %d], block: %s}\n", min.x, min.y,
                 min.z, min.x + extent.x, min.y + extent.y, min.z + extent.z,
                 blocks[roll(&source, 0, COUNT_OF(blocks) - 1)]);
    }
    text_add(scene, "  blasts:\n");
    for (int left = roll(&source, 1, 4); left; left--) {
        const voxel at = roll_voxel(&source, (voxel){-4, -4, -4}, size);
        text_add(scene, "    - {position: [%d, %d, %d], radius: %d", at.x, at.y, at.z,
                 roll(&source, 0, 26));
        text_add(scene, ", algorithm: %s", crater_generation_names[roll(&source, MK0, MK6)]);
        text_add(scene, ", time: %de-1}\n", roll(&source, 0, 3));
    }
    const voxel min = roll_voxel(&source, (voxel){-4, -4, -4}, size);
    text_add(scene, "  repairs:\n    - {time: 0.2, min: [%d, %d, %d], max: [%d, %d, %d]}\n", min.x,
             min.y, min.z, min.x + size.x / 2, min.y + size.y / 2, min.z + size.z / 2);
}
