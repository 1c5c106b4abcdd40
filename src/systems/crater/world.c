/* The blocks before any blast: air, hills or a file, and then boxes. */
#include "core/keys.h"
#include "formats/schem.h"
#include "formats/vox.h"
#include "systems/crater/blocks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FILE_BYTES = 1 << 29, BY_GROUND = -1, GROUND_PER_RELIEF = 5 };

typedef struct {
    int ground, relief;
} terrain_keys;

typedef struct {
    int size[3];
    const char *file;
    const node *terrain, *colours;
} world_keys;

typedef struct {
    int min[3], max[3];
    const char *block;
} box_keys;

static const key terrain_table[] = {
    {KEY(terrain_keys, ground, KEY_INTEGER), 0, GRID_MAX_SIDE, .required = true, .unit = "voxels"},
    {KEY(terrain_keys, relief, KEY_INTEGER), 0, GRID_MAX_SIDE, {BY_GROUND}, .unit = "voxels"},
    {0},
};

const key crater_world_table[] = {
    {KEY(world_keys, size, KEY_INTEGER), 1, GRID_MAX_SIDE, .length = 3},
    {KEY(world_keys, file, KEY_TEXT)},
    {KEY(world_keys, terrain, KEY_NODE), .keys = terrain_table},
    {KEY(world_keys, colours, KEY_NODE), .accepts = "a map from six hex digits to blocks"},
    {0},
};

const key crater_box_table[] = {
    {KEY(box_keys, min, KEY_INTEGER), -GRID_MAX_SIDE, GRID_MAX_SIDE, .length = 3, .required = true},
    {KEY(box_keys, max, KEY_INTEGER), -GRID_MAX_SIDE, GRID_MAX_SIDE, .length = 3, .required = true},
    {KEY(box_keys, block, KEY_TEXT), .required = true},
    {0},
};

/* Puts the scene's line, and a file's name if there is one, before a failure that names neither. */
static bool blame(const node *culprit, const char *file, failure *why) {
    const failure cause = *why;
    refuse_at(culprit->at, why, "%s%s%s", file ? file : "", file ? ": " : "", cause.message);
    why->code = cause.code;
    return false;
}

static bool check_colours(const node *map, failure *why) {
    if (map && map->type != NODE_MAP)
        return REFUSE(map->at, why, "colours must give colours a block, as in {ff8800: planks}");
    for (size_t i = 0; map && i < map->count; i++) {
        uint32_t colour = 0;
        if (!crater_parse_colour(map->children[i]->key, &colour) ||
            map->children[i]->type != NODE_SCALAR)
            return REFUSE(map->children[i]->key_at, why,
                          "expected six hex digits and a block, as in ff8800: planks");
    }
    return true;
}

static bool find_block(void *context, voxel_grid *grid, uint32_t colour, block_id *block,
                       failure *why) {
    const node *map = *(const node **)context;
    for (size_t i = 0; map && i < map->count; i++) {
        uint32_t listed = 0;
        if (crater_parse_colour(map->children[i]->key, &listed) && listed == colour)
            return grid_block(grid, map->children[i]->text, block, why);
    }
    char name[32];
    snprintf(name, sizeof name, CRATER_COLOUR_PREFIX "%06x", colour);
    const char *built_in = crater_block_of_colour(colour);
    return grid_block(grid, built_in ? built_in : name, block, why);
}

bool crater_parse_file(const crater_scene *crater, voxel_grid *grid, failure *why) {
    const node *colours = crater->colours;
    return crater->file.is_vox ? vox_parse(crater->file.bytes, crater->file.size, find_block,
                                           (void *)&colours, grid, why)
                               : schem_parse(crater->file.bytes, crater->file.size, grid, why);
}

static bool read_file(crater_scene *crater, attachments *files, const node *file, failure *why) {
    const char *dot = strrchr(file->text, '.');
    const bool is_vox = dot && text_same_word(dot, ".vox");
    if (!is_vox && !(dot && text_same_word(dot, ".schem")))
        return REFUSE(file->at, why, "file is %.200s; expected a .schem or a .vox", file->text);
    if (!is_vox && crater->colours)
        return REFUSE(crater->colours->key_at, why,
                      "only a .vox file has colours; a .schem names its blocks");
    const attachment *got = attachments_get(files, file, MOST_FILE_BYTES, why);
    if (!got)
        return false;
    crater->file.bytes = got->bytes;
    crater->file.size = got->size;
    crater->file.is_vox = is_vox;
    return crater_parse_file(crater, &crater->grid, why) || blame(file, file->text, why);
}

static bool add_terrain(crater_scene *crater, const node *given, failure *why) {
    terrain_keys keys;
    if (!keys_read(given, terrain_table, &keys, why))
        return false;
    const int relief = keys.relief == BY_GROUND ? keys.ground / GROUND_PER_RELIEF : keys.relief;
    return crater_raise_hills(&crater->grid, keys.ground, relief, crater->seed, why) ||
           blame(given, NULL, why);
}

static bool add_box(voxel_grid *grid, const node *given, failure *why) {
    box_keys keys;
    if (!keys_read(given, crater_box_table, &keys, why))
        return false;
    const voxel_box box = {voxel_from(keys.min), voxel_from(keys.max)};
    if (box_is_empty(box))
        return REFUSE(given->at, why, CRATER_EMPTY_BOX);
    block_id block = GRID_AIR;
    return (grid_block(grid, keys.block, &block, why) && grid_fill(grid, box, block, why)) ||
           blame(given, NULL, why);
}

bool crater_read_world(crater_scene *crater, const system_source *source, const node *world,
                       const node *boxes, failure *why) {
    world_keys keys;
    if (!keys_read(world, crater_world_table, &keys, why) || !check_colours(keys.colours, why))
        return false;
    crater->colours = keys.colours;
    if (keys.file ? keys.size[0] || keys.terrain : !keys.size[0] || keys.colours)
        return REFUSE(
            world->at, why,
            "a world has either a size, and perhaps terrain; or a file, and perhaps colours");
    bool good = keys.file ? read_file(crater, source->files, node_find(world, "file"), why)
                          : grid_create(&crater->grid, voxel_from(keys.size), why) ||
                                blame(node_near(world, "size"), NULL, why);
    good = good && (!keys.terrain || add_terrain(crater, keys.terrain, why));
    for (size_t i = 0; good && i < list_length(boxes); i++)
        good = add_box(&crater->grid, boxes->children[i], why);
    return good;
}
