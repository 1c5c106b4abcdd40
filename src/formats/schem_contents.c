/* What a schematic holds besides its blocks: block entities, entities and biomes. */
#include "formats/schem_parts.h"

#include <math.h>

/* Entities of either kind. A `Pos` less `shift` is a place in the grid. */
typedef struct {
    const char *name;
    cursor list;
    double shift[3];
} entity_list;

static bool find_place(const entity_list *all, cursor entity, double xyz[3]) {
    if (!nbt_vector(entity, "Pos", xyz))
        return false;
    for (int axis = 0; axis < 3; axis++)
        xyz[axis] -= all->shift[axis];
    return true;
}

static int voxel_holding(double coordinate) {
    return (int)fmax(fmin(floor(coordinate), GRID_MAX_SIDE), -1);
}

static bool has_lost_its_block(const schem_job *job, const entity_list *all, cursor entity) {
    double xyz[3];
    if (!find_place(all, entity, xyz))
        return false;
    const voxel at = {voxel_holding(xyz[0]), voxel_holding(xyz[1]), voxel_holding(xyz[2])};
    return box_holds(grid_box(job->grid), at) && grid_at(job->before, at) != GRID_AIR &&
           grid_at(job->before, at) != grid_at(job->grid, at);
}

/* Version 3 keeps an entity's own tags in `Data`, and the others beside `Id` and `Pos`. */
static void put_converted(schem_job *job, const entity_list *all, cursor entity) {
    static const char *const outer[] = {"Id", "Pos", "ContentVersion", NULL};
    nbt_writer *out = &job->out;
    nbt_copy_member(out, entity, "Id", NBT_STRING, "Id");
    nbt_copy_member(out, entity, "Pos", NBT_INTS, "Pos");
    double xyz[3];
    if (nbt_member(entity, "Pos", NBT_INTS).overran && find_place(all, entity, xyz))
        nbt_put_vector(out, "Pos", xyz);
    if (job->version == SCHEM_3) {
        nbt_open_tag(out, NBT_COMPOUND, "Data");
        nbt_copy_others(out, entity, outer);
        nbt_put_byte(out, NBT_END);
    } else {
        nbt_copy_others(out, nbt_member(entity, "Data", NBT_COMPOUND), outer);
    }
    nbt_put_byte(out, NBT_END);
}

static void put_list(schem_job *job, const entity_list *all) {
    if (all->list.overran)
        return;
    const nbt_list whole = nbt_list_of(all->list);
    nbt_open_tag(&job->out, NBT_LIST, all->name);
    if (whole.type != NBT_COMPOUND) {
        nbt_put_bytes(&job->out, all->list);
        return;
    }
    uint32_t count = 0;
    cursor entity;
    for (nbt_list rest = whole; nbt_next_item(&rest, &entity);)
        count += !has_lost_its_block(job, all, entity);
    nbt_put_byte(&job->out, NBT_COMPOUND);
    nbt_put_number(&job->out, count, NBT_COUNT_BYTES);
    for (nbt_list rest = whole; nbt_next_item(&rest, &entity);) {
        if (has_lost_its_block(job, all, entity))
            continue;
        if ((job->version == SCHEM_3) == (job->source.version == SCHEM_3))
            nbt_put_bytes(&job->out, entity);
        else
            put_converted(job, all, entity);
    }
}

void schem_put_block_entities(schem_job *job) {
    const char *name = job->source.block_entities_name;
    put_list(job, &(entity_list){job->version == job->source.version ? name : "BlockEntities",
                                 .list = nbt_member(job->source.holder, name, NBT_LIST)});
}

/* Before version 3, WorldEdit gives an entity's place in the world that it was copied from, and not
 * in the schematic as the specification has it. Its files have this tag. */
void schem_put_entities(schem_job *job) {
    const schematic *source = &job->source;
    entity_list all = {"Entities", .list = nbt_member(source->top, "Entities", NBT_LIST)};
    const cursor metadata = nbt_member(source->top, "Metadata", NBT_COMPOUND);
    double offset[3];
    if (source->version != SCHEM_3 && !nbt_member(metadata, "WEOffsetX", NBT_INT).overran &&
        nbt_vector(source->top, "Offset", offset))
        memcpy(all.shift, offset, sizeof offset);
    put_list(job, &all);
}

/* The indices of one horizontal layer; absent if there are too few. */
static cursor take_layer(cursor *data, voxel size) {
    const cursor start = *data;
    for (int left = size.x * size.z; left; left--)
        if (schem_next_varint(data) == UINT32_MAX)
            return NBT_ABSENT;
    return (cursor){start.at, .left = start.left - data->left};
}

static bool raise_biomes(schem_job *job) {
    cursor data = nbt_bytes(job->source.top, "BiomeData");
    if (data.overran)
        return true;
    const voxel size = job->grid->size;
    const cursor layer = take_layer(&data, size);
    if (layer.overran || layer.left * (size_t)size.y > INT32_MAX)
        return false;
    nbt_open_tag(&job->out, NBT_COMPOUND, "Biomes");
    nbt_copy_member(&job->out, job->source.top, "BiomePalette", NBT_COMPOUND, "Palette");
    nbt_put_member(&job->out, NBT_BYTES, "Data", layer.left * (size_t)size.y);
    for (int y = 0; y < size.y; y++)
        nbt_put_bytes(&job->out, layer);
    nbt_put_byte(&job->out, NBT_END);
    return true;
}

static bool flatten_biomes(schem_job *job) {
    const cursor biomes = nbt_member(job->source.top, "Biomes", NBT_COMPOUND);
    if (biomes.overran)
        return true;
    cursor data = nbt_bytes(biomes, "Data"), palette = nbt_member(biomes, "Palette", NBT_COMPOUND);
    const cursor layer = take_layer(&data, job->grid->size);
    if (layer.overran)
        return false;
    size_t count = 0;
    for (nbt_tag entry; nbt_next_tag(&palette, &entry);)
        count++;
    nbt_put_member(&job->out, NBT_INT, "BiomePaletteMax", count);
    nbt_copy_member(&job->out, biomes, "Palette", NBT_COMPOUND, "BiomePalette");
    nbt_put_member(&job->out, NBT_BYTES, "BiomeData", layer.left);
    nbt_put_bytes(&job->out, layer);
    /* All layers are alike if the array equals itself, moved by one. */
    return memcmp(layer.at, data.at, data.left) == 0;
}

bool schem_convert_biomes(schem_job *job) {
    return job->version == SCHEM_3 ? raise_biomes(job) : flatten_biomes(job);
}
