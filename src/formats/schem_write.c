#include "formats/json.h"
#include "formats/schem_parts.h"

#include <stdio.h>
#include <stdlib.h>

/* Minecraft 1.20.1; and 1.13.2, the last before schematics began to say. */
enum { USUAL_DATA_VERSION = 3465, DATA_VERSION_OF_1 = 1631 };
enum { MOST_LEFT_OUT = 16 };

/* The source's entries stay as they are, used or not, and new ones follow. */
typedef struct {
    json_t *indices; /* by name */
    name_list added;
    uint32_t first_added;
    uint32_t *index_of; /* for each block that stands where it did not before */
    size_t data_size;
} palette;

static bool is_converted(const schem_job *job) {
    return job->before && (job->version == SCHEM_3) != (job->source.version == SCHEM_3);
}

static cursor source_data(const schem_job *job) {
    return nbt_bytes(job->source.holder, schem_data_name(job->source.version));
}

static size_t varint_size(uint32_t value) {
    size_t size = 1;
    for (; value >= VARINT_MORE; value >>= VARINT_BITS)
        size++;
    return size;
}

static bool note_index(palette *used, const char *name, uint32_t index, failure *why) {
    used->indices = json_with_member(used->indices, name, json_integer(index));
    return used->indices || FAIL(why, FAILURE_MEMORY, "out of memory for a palette");
}

static bool list_source_entries(const schem_job *job, palette *used, failure *why) {
    cursor rest = nbt_member(job->source.holder, "Palette", NBT_COMPOUND);
    for (nbt_tag entry; nbt_next_tag(&rest, &entry);) {
        full_name own;
        const uint32_t index = cursor_big_endian(&entry.value, sizeof(int32_t));
        used->first_added = index < used->first_added ? used->first_added : index + 1;
        if (cursor_to_string(entry.name, own.name, sizeof own.name) &&
            !note_index(used, own.name, index, why))
            return false;
    }
    return true;
}

/* Counts the voxels of each block that need an index, and the bytes of those that keep theirs. */
static void count_changes(const schem_job *job, palette *used, uint64_t *counts) {
    const voxel_box whole = grid_box(job->grid);
    cursor data = source_data(job);
    if (!job->before || data.overran) {
        grid_count(job->grid, counts);
        counts[GRID_AIR] = box_volume(whole);
        for (size_t block = GRID_AIR + 1; block < job->grid->names.count; block++)
            counts[GRID_AIR] -= counts[block];
        return;
    }
    FOR_EACH_VOXEL (at, whole) {
        const uint32_t old_index = schem_next_varint(&data);
        const block_id block = grid_at(job->grid, at);
        if (block == grid_at(job->before, at))
            used->data_size += varint_size(old_index);
        else
            counts[block]++;
    }
}

static bool add_entry(palette *used, const char *name, uint32_t *index, failure *why) {
    const json_t *known = json_object_get(used->indices, name);
    *index = known ? (uint32_t)json_integer_value(known)
                   : used->first_added + (uint32_t)used->added.count;
    return known || (note_index(used, name, *index, why) &&
                     name_list_add(&used->added, name, strlen(name), why));
}

static bool make_palette(const schem_job *job, schem_options options, palette *used, failure *why) {
    const name_list *names = &job->grid->names;
    used->indices = json_object();
    used->index_of = allocate(names->count, sizeof *used->index_of, why);
    uint64_t *counts = allocate(names->count, sizeof *counts, why);
    bool good = used->index_of && counts && list_source_entries(job, used, why);
    if (good)
        count_changes(job, used, counts);
    for (size_t block = 0; good && block < names->count; block++) {
        if (!counts[block])
            continue;
        full_name own;
        snprintf(own.name, sizeof own.name, "%s", names->names[block]);
        if (options.rename)
            options.rename(options.context, &own);
        good = add_entry(used, own.name, &used->index_of[block], why);
        used->data_size += counts[block] * varint_size(used->index_of[block]);
    }
    free(counts);
    return good;
}

static void put_palette(schem_job *job, const palette *used) {
    const int old_max = nbt_number(job->source.top, "PaletteMax");
    const bool keeps_max = job->version == job->source.version && !used->added.count;
    if (job->version != SCHEM_3 && (old_max || !keeps_max))
        nbt_put_member(&job->out, NBT_INT, "PaletteMax",
                       keeps_max ? (size_t)old_max : used->first_added + used->added.count);
    nbt_open_tag(&job->out, NBT_COMPOUND, "Palette");
    nbt_copy_others(&job->out, nbt_member(job->source.holder, "Palette", NBT_COMPOUND),
                    (const char *[]){NULL});
    for (size_t i = 0; i < used->added.count; i++)
        nbt_put_member(&job->out, NBT_INT, used->added.names[i], used->first_added + i);
    nbt_put_byte(&job->out, NBT_END);
}

/* A voxel that has not changed keeps its index, and with it its kind of air. */
static void put_blocks(schem_job *job, const palette *used) {
    put_palette(job, used);
    nbt_put_member(&job->out, NBT_BYTES, schem_data_name(job->version), used->data_size);
    const voxel_box whole = grid_box(job->grid);
    cursor data = source_data(job);
    const voxel_grid *before = data.overran ? NULL : job->before;
    FOR_EACH_VOXEL (at, whole) {
        const uint32_t old_index = schem_next_varint(&data);
        const block_id block = grid_at(job->grid, at);
        uint32_t rest = before && block == grid_at(before, at) ? old_index : used->index_of[block];
        for (; rest >= VARINT_MORE; rest >>= VARINT_BITS)
            nbt_put_byte(&job->out, rest | VARINT_MORE);
        nbt_put_byte(&job->out, rest);
    }
    schem_put_block_entities(job);
}

static bool is_all_air(const palette *used) {
    return used->added.count == 1 && strcmp(used->added.names[0], GRID_NAMESPACE "air") == 0;
}

static void put_holder(schem_job *job, const palette *used) {
    if (job->version != SCHEM_3) {
        put_blocks(job, used);
    } else if (!job->before || !job->source.holder.overran || !is_all_air(used)) {
        nbt_open_tag(&job->out, NBT_COMPOUND, "Blocks");
        if (job->source.version == SCHEM_3)
            nbt_copy_others(
                &job->out, job->source.holder,
                (const char *[]){"Palette", "Data", job->source.block_entities_name, NULL});
        put_blocks(job, used);
        nbt_put_byte(&job->out, NBT_END);
    }
}

/* Lists the names of the source's top tags that are written anew, and so not copied. */
static void list_rewritten(const schem_job *job, const char **names) {
    *names++ = "Entities";
    if (job->version != job->source.version) {
        *names++ = "Version";
        *names++ = "Schematic"; /* under a root with no wrapper, it would pass for the top */
    }
    if (job->version == SCHEM_3 || job->source.version == SCHEM_3)
        *names++ = "Blocks";
    if (job->version != SCHEM_3 || job->source.version != SCHEM_3) {
        const char *const flat[] = {"Palette", "PaletteMax", "BlockData",
                                    job->source.block_entities_name};
        for (size_t i = 0; i < COUNT_OF(flat); i++)
            *names++ = flat[i];
    }
    const char *const biomes[] = {"Biomes", "BiomeData", "BiomePalette", "BiomePaletteMax"};
    for (size_t i = 0; is_converted(job) && i < COUNT_OF(biomes); i++)
        *names++ = biomes[i];
    *names = NULL;
}

static void put_header(schem_job *job) {
    nbt_writer *out = &job->out;
    if (job->version != job->source.version) {
        nbt_put_member(out, NBT_INT, "Version", (size_t)job->version);
        if (nbt_member(job->source.top, "DataVersion", NBT_INT).overran)
            nbt_put_member(out, NBT_INT, "DataVersion",
                           job->source.version == SCHEM_1 ? DATA_VERSION_OF_1 : USUAL_DATA_VERSION);
    }
    if (!job->before) {
        nbt_put_member(out, NBT_SHORT, "Width", (size_t)job->grid->size.x);
        nbt_put_member(out, NBT_SHORT, "Height", (size_t)job->grid->size.y);
        nbt_put_member(out, NBT_SHORT, "Length", (size_t)job->grid->size.z);
    }
    const char *rewritten[MOST_LEFT_OUT];
    list_rewritten(job, rewritten);
    nbt_copy_others(out, job->source.top, rewritten);
}

/* Returns how many compounds it leaves open. */
static int open_root(schem_job *job) {
    const schematic *source = &job->source;
    const bool is_same = job->version == source->version,
               is_nested = is_same ? source->is_nested : job->version == SCHEM_3;
    if (is_same)
        nbt_open_tag_like(&job->out, &source->root);
    else
        nbt_open_tag(&job->out, NBT_COMPOUND, is_nested ? "" : "Schematic");
    if (is_nested && source->is_nested)
        nbt_copy_others(&job->out, source->root.value, (const char *[]){"Schematic", NULL});
    if (is_nested)
        nbt_open_tag(&job->out, NBT_COMPOUND, "Schematic");
    return is_nested ? 2 : 1;
}

static bool put_schematic(schem_job *job, const palette *used, name_list *warnings, failure *why) {
    const int open = open_root(job);
    put_header(job);
    put_holder(job, used);
    schem_put_entities(job);
    const bool kept_biomes = !is_converted(job) || schem_convert_biomes(job);
    for (int i = 0; i < open; i++)
        nbt_put_byte(&job->out, NBT_END);
    nbt_finish(&job->out);
    return !is_converted(job) ||
           name_list_format(warnings, why,
                            "the schematic goes from version %d to %d, and WorldEdit reads their "
                            "offsets differently, so it may paste elsewhere%s",
                            job->source.version, job->version,
                            kept_biomes ? "" : "; only the lowest layer of biomes can be kept");
}

bool schem_write(const voxel_grid *grid, schem_options options, text *file, name_list *warnings,
                 failure *why) {
    const grid_origin *origin = options.origin;
    schem_job job = {.grid = grid,
                     .source = {.top = NBT_ABSENT, .holder = NBT_ABSENT, .block_entities_name = ""},
                     .before = origin ? origin->blocks : NULL};
    bool good =
        !origin || schem_open((cursor){origin->bytes, .left = origin->size}, &job.source, why);
    job.version = origin ? job.source.version : SCHEM_3;
    if (options.version != SCHEM_SAME_VERSION)
        job.version = options.version;
    palette used = {0};
    good = good && make_palette(&job, options, &used, why) && nbt_start(&job.out, file, why) &&
           put_schematic(&job, &used, warnings, why);
    json_decref(used.indices);
    name_list_release(&used.added);
    free(used.index_of);
    free(job.source.unpacked);
    return good;
}
