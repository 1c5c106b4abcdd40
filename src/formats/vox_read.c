#include "formats/vox_scene.h"

/* Where instances overlap, the later one gives the block. */
static bool place_all(const vox_scene *scene, vox_block_finder *find, void *context,
                      voxel_grid *grid, failure *why) {
    const voxel_box box = scene->bounds;
    const voxel size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    if (!grid_create(grid, size, why))
        return false;
    block_id blocks[VOX_COLOURS] = {GRID_AIR};
    bool found[VOX_COLOURS] = {true};
    for (size_t i = 0; i < scene->instance_count; i++) {
        const vox_instance *item = &scene->instances[i];
        const int *sides = scene->models[item->model].size;
        for (cursor rest = scene->models[item->model].voxels; rest.left;) {
            const uint8_t *bytes = cursor_take(&rest, VOX_WORD).at, colour = bytes[3];
            if (bytes[0] >= sides[0] || bytes[1] >= sides[1] || bytes[2] >= sides[2])
                return FAIL(why, FAILURE_INPUT, "a voxel lies outside its model");
            if (!found[colour] &&
                !find(context, grid, scene->colours[colour], &blocks[colour], why))
                return false;
            found[colour] = true;
            if (!grid_set(grid, vox_place(scene, item, bytes), blocks[colour], why))
                return false;
        }
    }
    return true;
}

bool vox_parse(const void *bytes, size_t size, vox_block_finder *find, void *context,
               voxel_grid *grid, failure *why) {
    *grid = (voxel_grid){0};
    vox_scene scene;
    const bool good = vox_open((cursor){bytes, .left = size}, &scene, why) &&
                      place_all(&scene, find, context, grid, why);
    vox_close(&scene);
    return good;
}
