#include "formats/cursor.h"
#include "formats/vox.h"

#include <limits.h>
#include <stdlib.h>

enum { WORD = 4, MOST_NODES = 1 << 16, MOST_DEPTH = 64, MOST_VISITS = 1 << 20, FARTHEST = 1 << 20 };
enum { UNTURNED = 4 /* the rotation byte of the identity */ };

#define DAMAGED(why) FAIL(why, FAILURE_INPUT, "it is cut short or damaged")

typedef struct {
    int size[3];
    cursor voxels;
} model;

typedef struct {
    cursor kind, content;
} chunk;

/* Axis i of the parent is `sign[i]` times axis `from[i]` of the child, plus `shift[i]`. */
typedef struct {
    int from[3], sign[3], shift[3];
} transform;

typedef struct {
    const model *shown;
    transform placed;
} instance;

typedef struct {
    model *models;
    size_t model_count;
    chunk *nodes; /* by id */
    instance *instances;
    size_t instance_count;
    uint64_t visits, voxel_count;
    uint32_t colours[VOX_COLOURS];
} vox_file;

static const transform identity = {{0, 1, 2}, {1, 1, 1}, {0}};

static uint32_t word(cursor *from) {
    return cursor_little_endian(from, WORD);
}

/* What a file with no palette means: a colour cube less its black, then four ramps. */
static void use_default_colours(uint32_t *colours) {
    static const uint32_t ramp[] = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    static const uint32_t tints[] = {0x010000, 0x000100, 0x000001, 0x010101};
    enum { LEVELS = 6, LEVEL = 0x33, CUBE = LEVELS * LEVELS * LEVELS - 1, WHITE = 0xffffff };
    for (uint32_t i = 0; i < CUBE; i++)
        *++colours =
            WHITE - LEVEL * (i / LEVELS / LEVELS << 16 | i / LEVELS % LEVELS << 8 | i % LEVELS);
    for (size_t i = 0; i < COUNT_OF(tints) * COUNT_OF(ramp); i++)
        *++colours = tints[i / COUNT_OF(ramp)] * ramp[i % COUNT_OF(ramp)];
}

static bool add_model(vox_file *file, cursor size, cursor content, failure *why) {
    model added = {.voxels = cursor_take(&content, (uint64_t)word(&content) * WORD)};
    for (int axis = 0; axis < 3; axis++) {
        added.size[axis] = (int)word(&size);
        if (added.size[axis] < 1 || added.size[axis] > VOX_MODEL_SIDE)
            return FAIL(why, FAILURE_INPUT, "a model has a side of %d; expected 1 to %d",
                        added.size[axis], VOX_MODEL_SIDE);
    }
    if (content.overran)
        return DAMAGED(why);
    model *all = grow(file->models, file->model_count, sizeof *all, why);
    if (!all)
        return false;
    file->models = all;
    all[file->model_count++] = added;
    return true;
}

static bool read_chunks(cursor rest, vox_file *file, failure *why) {
    cursor size = {rest.at, .left = 0};
    while (rest.left) {
        const cursor kind = cursor_take(&rest, WORD);
        const uint32_t own_size = word(&rest), children_size = word(&rest);
        cursor content = cursor_take(&rest, own_size);
        cursor_take(&rest, children_size);
        if (cursor_is(kind, "SIZE"))
            size = content;
        if (cursor_is(kind, "XYZI") && !rest.overran && !add_model(file, size, content, why))
            return false;
        for (int i = 1; cursor_is(kind, "RGBA") && i < VOX_COLOURS; i++)
            file->colours[i] = cursor_big_endian(&content, WORD) >> 8;
        if (cursor_is(kind, "nTRN") || cursor_is(kind, "nGRP") || cursor_is(kind, "nSHP")) {
            const uint32_t id = word(&content);
            if (id >= MOST_NODES)
                return FAIL(why, FAILURE_INPUT, "its scene has over %d nodes", MOST_NODES);
            file->nodes[id] = (chunk){kind, content};
        }
        if (content.overran)
            return DAMAGED(why);
    }
    return !rest.overran || DAMAGED(why);
}

/* Passes a dictionary, and returns the value of one key, which is empty if there is none. */
static cursor look_up(cursor *from, const char *name) {
    cursor found = {from->at, .left = 0};
    for (uint32_t left = word(from); left && !from->overran; left--) {
        const cursor key = cursor_take(from, word(from));
        const cursor value = cursor_take(from, word(from));
        found = cursor_is(key, name) ? value : found;
    }
    return found;
}

/* Leaves `numbers` alone if there is no such key. */
static bool read_numbers(cursor dictionary, const char *name, int *numbers, int count) {
    char words[64], *next = words;
    if (!cursor_to_string(look_up(&dictionary, name), words, sizeof words))
        return false;
    for (int i = 0; *words && i < count; i++) {
        const char *start = next;
        const long number = strtol(start, &next, 10);
        if (next == start || number < -FARTHEST || number > FARTHEST)
            return false;
        numbers[i] = (int)number;
    }
    return !dictionary.overran;
}

/* A rotation byte holds the columns of the first two rows' entries, then three signs. */
static bool apply_frame(cursor frame, transform *placed) {
    int rotation = UNTURNED, shift[3] = {0};
    if (!read_numbers(frame, "_r", &rotation, 1) || !read_numbers(frame, "_t", shift, 3))
        return false;
    const int first = rotation & 3, second = rotation >> 2 & 3;
    if (first == 3 || second == 3 || first == second)
        return false;
    const int from[3] = {first, second, 3 - first - second};
    for (int axis = 0; axis < 3; axis++) {
        const int inner = placed->from[axis];
        placed->shift[axis] += placed->sign[axis] * shift[inner];
        placed->sign[axis] *= rotation >> (4 + inner) & 1 ? -1 : 1;
        placed->from[axis] = from[inner];
    }
    return true;
}

static bool add_instance(vox_file *file, size_t index, transform placed, failure *why) {
    if (index >= file->model_count)
        return DAMAGED(why);
    file->voxel_count += file->models[index].voxels.left / WORD;
    if (file->voxel_count > VOX_MAX_VOXELS)
        return FAIL(why, FAILURE_INPUT, "it places over %d voxels", VOX_MAX_VOXELS);
    instance *all = grow(file->instances, file->instance_count, sizeof *all, why);
    if (!all)
        return false;
    file->instances = all;
    all[file->instance_count++] = (instance){&file->models[index], placed};
    return true;
}

/* Of an animation, only the first frame is read. */
static bool visit(vox_file *file, uint32_t id, transform placed, int depth, failure *why) {
    if (id >= MOST_NODES || !file->nodes[id].kind.left)
        return DAMAGED(why);
    cursor content = file->nodes[id].content;
    file->visits += 1 + content.left / VOX_MODEL_SIDE;
    if (depth > MOST_DEPTH || file->visits > MOST_VISITS)
        return FAIL(why, FAILURE_INPUT, "its scene holds itself, or has over %d parts",
                    MOST_VISITS);
    look_up(&content, "");
    if (cursor_is(file->nodes[id].kind, "nTRN")) {
        const uint32_t child = word(&content);
        cursor_take(&content, 2 * WORD); /* a reserved word, and the layer */
        if ((word(&content) && !apply_frame(content, &placed)) || content.overran)
            return DAMAGED(why);
        return visit(file, child, placed, depth + 1, why);
    }
    const bool is_shape = cursor_is(file->nodes[id].kind, "nSHP");
    for (uint32_t left = word(&content); left; left--) {
        const uint32_t child = word(&content);
        if (content.overran)
            break;
        if (is_shape)
            return add_instance(file, child, placed, why);
        if (!visit(file, child, placed, depth + 1, why))
            return false;
    }
    return !content.overran || DAMAGED(why);
}

/* A model turns about the corner of its voxel at half its size. */
static voxel placed_voxel(const instance *item, const int local[3]) {
    int at[3];
    for (int axis = 0; axis < 3; axis++) {
        const int from = item->placed.from[axis],
                  offset = local[from] - item->shown->size[from] / 2;
        at[axis] = item->placed.shift[axis] + (item->placed.sign[axis] > 0 ? offset : -1 - offset);
    }
    return (voxel){at[0], at[2], -at[1]};
}

static void stretch(int at, int *min, int *max) {
    *min = at < *min ? at : *min;
    *max = at >= *max ? at + 1 : *max;
}

static voxel_box bounds_of(const vox_file *file) {
    voxel_box box = {{INT_MAX, INT_MAX, INT_MAX}, {INT_MIN, INT_MIN, INT_MIN}};
    for (size_t i = 0; i < 2 * file->instance_count; i++) {
        const instance *item = &file->instances[i / 2];
        const int *size = item->shown->size, far = (int)(i % 2);
        const voxel corner = placed_voxel(
            item, (int[]){far * (size[0] - 1), far * (size[1] - 1), far * (size[2] - 1)});
        stretch(corner.x, &box.min.x, &box.max.x);
        stretch(corner.y, &box.min.y, &box.max.y);
        stretch(corner.z, &box.min.z, &box.max.z);
    }
    return box;
}

static bool place_all(const vox_file *file, vox_block_finder *find, void *context, voxel_grid *grid,
                      failure *why) {
    if (!file->instance_count)
        return FAIL(why, FAILURE_INPUT, "it holds no model");
    const voxel_box box = bounds_of(file);
    const voxel size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    if (!grid_create(grid, size, why))
        return false;
    block_id blocks[VOX_COLOURS] = {GRID_AIR};
    bool found[VOX_COLOURS] = {true};
    for (size_t i = 0; i < file->instance_count; i++) {
        const instance *item = &file->instances[i];
        const int *sides = item->shown->size;
        for (cursor rest = item->shown->voxels; rest.left;) {
            const uint8_t *bytes = cursor_take(&rest, WORD).at, colour = bytes[3];
            if (bytes[0] >= sides[0] || bytes[1] >= sides[1] || bytes[2] >= sides[2])
                return FAIL(why, FAILURE_INPUT, "a voxel lies outside its model");
            if (!found[colour] && !find(context, grid, file->colours[colour], &blocks[colour], why))
                return false;
            found[colour] = true;
            const voxel at = placed_voxel(item, (int[]){bytes[0], bytes[1], bytes[2]});
            if (!grid_set(grid, (voxel){at.x - box.min.x, at.y - box.min.y, at.z - box.min.z},
                          blocks[colour], why))
                return false;
        }
    }
    return true;
}

bool vox_parse(const void *bytes, size_t size, vox_block_finder *find, void *context,
               voxel_grid *grid, failure *why) {
    *grid = (voxel_grid){0};
    cursor rest = {bytes, .left = size};
    if (!cursor_is(cursor_take(&rest, WORD), "VOX "))
        return FAIL(why, FAILURE_INPUT, "it is not a MagicaVoxel file, which starts with \"VOX \"");
    word(&rest); /* versions differ only in chunks that are skipped */
    if (!cursor_is(cursor_take(&rest, WORD), "MAIN"))
        return DAMAGED(why);
    const uint32_t own_size = word(&rest), children_size = word(&rest);
    cursor_take(&rest, own_size);

    vox_file file = {.nodes = allocate(MOST_NODES, sizeof(chunk), why)};
    use_default_colours(file.colours);
    const bool good =
        file.nodes && read_chunks(cursor_take(&rest, children_size), &file, why) &&
        (file.nodes[0].kind.left ? visit(&file, 0, identity, 0, why)
                                 : !file.model_count || add_instance(&file, 0, identity, why)) &&
        place_all(&file, find, context, grid, why);
    free(file.models);
    free(file.nodes);
    free(file.instances);
    return good;
}
