/* The tree is that of Museth, "VDB: High-Resolution Sparse Volumes with Dynamic Topology", 2013: a
 * root, nodes of 32^3 and of 16^3 children, and leaves of 8^3 voxels. A grid is written twice over:
 * the masks of all its nodes, and then the values of its leaves. */
#include "formats/vdb.h"

#include "formats/output.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MAGIC = 0x56444220, FILE_VERSION = 224, LIBRARY_MAJOR = 10, ONLY_ACTIVE_VALUES = 2 };
enum { LEAF = 0, TOP = 2, LARGEST_MASK = 32 * 32 * 32 / 8 };
static const int side_bits[] = {3, 4, 5}, child_bits[] = {0, 3, 7};

/* Readers only compare it, to notice a file that changed while they held it open. */
#define IDENTIFIER "00000000-0000-4000-8000-000000000000"

typedef struct {
    int at[3];
} voxel;

static void put_property(text *out, const char *name, const char *value) {
    output_put_string(out, name);
    output_put_string(out, "string");
    output_put_string(out, value);
}

/* A grid, and which of its leaves hold anything. */
typedef struct {
    const vdb_grid *grid;
    int leaves[3]; /* along each axis */
    bool *filled;
} tree;

static bool is_in_block(const vdb_grid *grid, voxel place) {
    return place.at[0] < grid->size[0] && place.at[1] < grid->size[1] &&
           place.at[2] < grid->size[2];
}

static const float *value_at(const vdb_grid *grid, voxel place) {
    ptrdiff_t index = 0;
    for (int axis = 0; axis < 3; axis++)
        index += (ptrdiff_t)place.at[axis] * grid->steps[axis];
    return grid->values + index;
}

static size_t value_bytes(const vdb_grid *grid) {
    return (grid->is_vector ? 3 : 1) * sizeof(float);
}

static bool is_nonzero(const vdb_grid *grid, const float *value) {
    return value[0] != 0 || (grid->is_vector && (value[1] != 0 || value[2] != 0));
}

static bool *leaf_of(const tree *whole, voxel place) {
    const int bits = side_bits[LEAF];
    return &whole->filled[((place.at[2] >> bits) * whole->leaves[1] + (place.at[1] >> bits)) *
                              whole->leaves[0] +
                          (place.at[0] >> bits)];
}

static bool find_leaves(tree *whole, failure *why) {
    const vdb_grid *grid = whole->grid;
    size_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        whole->leaves[axis] = (grid->size[axis] >> side_bits[LEAF]) + 1;
        count *= (size_t)whole->leaves[axis];
    }
    whole->filled = allocate(count, sizeof *whole->filled, why);
    for (int z = 0; whole->filled && z < grid->size[2]; z++)
        for (int y = 0; y < grid->size[1]; y++) {
            const float *row = value_at(grid, (voxel){{0, y, z}});
            for (int x = 0; x < grid->size[0]; x++)
                if (is_nonzero(grid, row + (ptrdiff_t)x * grid->steps[0]))
                    *leaf_of(whole, (voxel){{x, y, z}}) = true;
        }
    return whole->filled != NULL;
}

static int child_count(int level) {
    return 1 << 3 * side_bits[level];
}

/* Children are ordered with z changing fastest. */
static voxel child_of(voxel origin, int level, int child) {
    for (int axis = 0; axis < 3; axis++)
        origin.at[axis] += (child >> (2 - axis) * side_bits[level] & ((1 << side_bits[level]) - 1))
                           << child_bits[level];
    return origin;
}

/* Below the leaves, at level -1, a node is one voxel. */
static bool is_active(const tree *whole, voxel origin, int level) {
    if (!is_in_block(whole->grid, origin))
        return false;
    if (level <= LEAF)
        return level == LEAF ? *leaf_of(whole, origin)
                             : is_nonzero(whole->grid, value_at(whole->grid, origin));
    for (int child = 0; child < child_count(level); child++)
        if (is_active(whole, child_of(origin, level, child), level - 1))
            return true;
    return false;
}

static void put_node(text *out, const tree *whole, voxel origin, int level, bool values) {
    static const uint8_t no_tiles[LARGEST_MASK];
    uint8_t mask[LARGEST_MASK] = {0};
    const int children = child_count(level);
    for (int child = 0; child < children; child++)
        if (is_active(whole, child_of(origin, level, child), level - 1))
            mask[child / 8] |= (uint8_t)(1 << child % 8);
    if (level == LEAF || !values)
        text_add_bytes(out, mask, (size_t)children / 8);
    if (level > LEAF && !values)
        text_add_bytes(out, no_tiles, (size_t)children / 8);
    if ((level == LEAF) == values)
        OUTPUT_PUT(out, uint8_t, 0); /* every inactive value is the background */
    for (int child = 0; child < children; child++) {
        if (!(mask[child / 8] >> child % 8 & 1))
            continue;
        if (level > LEAF)
            put_node(out, whole, child_of(origin, level, child), level - 1, values);
        else if (values)
            text_add_bytes(out, value_at(whole->grid, child_of(origin, level, child)),
                           value_bytes(whole->grid));
    }
}

static void put_transform(text *out, double side) {
    /* The translation, the scale, the voxel's size, and three inverses that readers keep. */
    const double rows[] = {side / 2, side, side, 1 / side, 1 / (side * side), 1 / (2 * side)};
    output_put_string(out, "UniformScaleTranslateMap");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        OUTPUT_PUT(out, double, rows[i], rows[i], rows[i]);
}

static void put_grid(text *out, const tree *whole) {
    static const float background[3];
    const vdb_grid *grid = whole->grid;
    output_put_string(out, grid->name);
    output_put_string(out, grid->is_vector ? "Tree_vec3s_5_4_3" : "Tree_float_5_4_3");
    output_put_string(out, ""); /* it is no instance of another */
    const size_t table = out->length;
    OUTPUT_PUT(out, uint64_t, 0, 0, 0);
    uint64_t offsets[3] = {out->length}; /* of its start, its values and its end */

    OUTPUT_PUT(out, uint32_t, ONLY_ACTIVE_VALUES, 2); /* and two properties */
    if (grid->is_vector)
        put_property(out, "vector_type", "contravariant relative"); /* it turns with the volume */
    else
        put_property(out, "class", "fog volume");
    put_property(out, "name", grid->name);
    put_transform(out, grid->voxel);
    const voxel origin = {{0}};
    const bool any = is_active(whole, origin, TOP);
    OUTPUT_PUT(out, uint32_t, 1); /* buffer */
    text_add_bytes(out, background, value_bytes(grid));
    OUTPUT_PUT(out, uint32_t, 0, any); /* the root's tiles and children */
    if (any) {
        OUTPUT_PUT(out, int32_t, 0, 0, 0);
        put_node(out, whole, origin, TOP, false);
    }
    offsets[1] = out->length;
    put_node(out, whole, origin, TOP, true);
    offsets[2] = out->length;
    if (!out->out_of_memory)
        memcpy(out->data + table, offsets, sizeof offsets);
}

bool vdb_write(const char *path, const vdb_grid *grids, size_t count, failure *why) {
    text out = {0};
    OUTPUT_PUT(&out, uint64_t, MAGIC);
    OUTPUT_PUT(&out, uint32_t, FILE_VERSION, LIBRARY_MAJOR, 0);
    OUTPUT_PUT(&out, uint8_t, 1); /* grids have offsets */
    text_add(&out, IDENTIFIER);
    OUTPUT_PUT(&out, uint32_t, 0, (uint32_t)count); /* the file has no properties */
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        tree whole = {.grid = &grids[i]};
        good = find_leaves(&whole, why);
        if (good)
            put_grid(&out, &whole);
        free(whole.filled);
    }
    if (!good)
        free(out.data);
    return good && output_save(path, &out, why);
}
