#include "formats/vox_scene.h"

#include <limits.h>
#include <stdlib.h>

enum { MOST_DEPTH = 64, MOST_VISITS = 1 << 20, FARTHEST = 1 << 20 };
enum { UNTURNED = 4 /* the rotation byte of the identity */ };

#define DAMAGED(why) FAIL(why, FAILURE_INPUT, "it is cut short or damaged")

static const vox_transform identity = {{0, 1, 2}, {1, 1, 1}, {0}};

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

vox_chunk vox_next_chunk(cursor *rest) {
    vox_chunk chunk = {.whole = *rest};
    chunk.kind = cursor_take(rest, VOX_WORD);
    const uint32_t own_size = vox_word(rest), children_size = vox_word(rest);
    chunk.content = cursor_take(rest, own_size);
    cursor_take(rest, children_size);
    chunk.whole.left -= rest->left;
    return chunk;
}

static bool add_model(vox_scene *scene, cursor size, vox_chunk chunk, failure *why) {
    cursor content = chunk.content;
    vox_model added = {.voxels = cursor_take(&content, (uint64_t)vox_word(&content) * VOX_WORD),
                       .chunk = chunk};
    for (int axis = 0; axis < 3; axis++) {
        added.size[axis] = (int)vox_word(&size);
        if (added.size[axis] < 1 || added.size[axis] > VOX_MODEL_SIDE)
            return FAIL(why, FAILURE_INPUT, "a model has a side of %d; expected 1 to %d",
                        added.size[axis], VOX_MODEL_SIDE);
    }
    if (content.overran)
        return DAMAGED(why);
    vox_model *all = grow(scene->models, scene->model_count, sizeof *all, why);
    if (!all)
        return false;
    scene->models = all;
    all[scene->model_count++] = added;
    return true;
}

static bool read_chunks(vox_scene *scene, failure *why) {
    cursor rest = scene->chunks, size = {rest.at, .left = 0};
    while (rest.left) {
        const vox_chunk chunk = vox_next_chunk(&rest);
        const cursor kind = chunk.kind;
        cursor content = chunk.content;
        if (cursor_is(kind, "SIZE"))
            size = content;
        if (cursor_is(kind, "XYZI") && !rest.overran && !add_model(scene, size, chunk, why))
            return false;
        for (int i = 1; cursor_is(kind, "RGBA") && i < VOX_COLOURS; i++)
            scene->colours[i] = cursor_big_endian(&content, VOX_WORD) >> 8;
        if (cursor_is(kind, "nTRN") || cursor_is(kind, "nGRP") || cursor_is(kind, "nSHP")) {
            const uint32_t id = vox_word(&content);
            if (id >= VOX_MAX_NODES)
                return FAIL(why, FAILURE_INPUT, "its scene has over %d nodes", VOX_MAX_NODES);
            scene->nodes[id] = chunk;
        }
        if (content.overran)
            return DAMAGED(why);
    }
    return !rest.overran || DAMAGED(why);
}

cursor vox_look_up(cursor *from, const char *name) {
    cursor found = {from->at, .left = 0};
    for (uint32_t left = vox_word(from); left && !from->overran; left--) {
        const cursor key = cursor_take(from, vox_word(from));
        const cursor value = cursor_take(from, vox_word(from));
        found = cursor_is(key, name) ? value : found;
    }
    return found;
}

/* Leaves `numbers` alone if there is no such key. */
static bool read_numbers(cursor dictionary, const char *name, int *numbers, int count) {
    char words[64], *next = words;
    if (!cursor_to_string(vox_look_up(&dictionary, name), words, sizeof words))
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
static bool apply_frame(cursor frame, vox_transform *placed) {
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

vox_node vox_node_of(const vox_chunk *chunk) {
    vox_node node = {.is_shape = cursor_is(chunk->kind, "nSHP"),
                     .is_transform = cursor_is(chunk->kind, "nTRN")};
    cursor rest = chunk->content;
    vox_word(&rest);
    vox_look_up(&rest, "");
    node.count = node.is_transform ? 1 : vox_word(&rest);
    node.links = rest;
    node.is_animated = node.is_shape && node.count > 1;
    if (node.is_transform) {
        cursor_take(&rest, 3 * VOX_WORD); /* the child, a reserved word, and the layer */
        const uint32_t frames = vox_word(&rest);
        node.frame = frames ? rest : (cursor){0};
        node.is_animated = frames > 1;
    }
    node.links.overran |= rest.overran;
    return node;
}

static bool add_instance(vox_scene *scene, uint32_t model, vox_transform placed, failure *why) {
    if (model >= scene->model_count)
        return DAMAGED(why);
    scene->voxel_count += scene->models[model].voxels.left / VOX_WORD;
    if (scene->voxel_count > VOX_MAX_VOXELS)
        return FAIL(why, FAILURE_INPUT, "it places over %d voxels", VOX_MAX_VOXELS);
    vox_instance *all = grow(scene->instances, scene->instance_count, sizeof *all, why);
    if (!all)
        return false;
    scene->instances = all;
    all[scene->instance_count++] = (vox_instance){model, placed};
    return true;
}

static bool visit(vox_scene *scene, uint32_t id, vox_transform placed, int depth, failure *why) {
    if (!vox_has_node(scene, id))
        return DAMAGED(why);
    scene->visits += 1 + scene->nodes[id].content.left / VOX_MODEL_SIDE;
    if (depth > MOST_DEPTH || scene->visits > MOST_VISITS)
        return FAIL(why, FAILURE_INPUT, "its scene holds itself, or has over %d parts",
                    MOST_VISITS);
    vox_node node = vox_node_of(&scene->nodes[id]);
    scene->is_animated |= node.is_animated;
    if (node.frame.at && !apply_frame(node.frame, &placed))
        return DAMAGED(why);
    for (uint32_t left = node.count; left; left--) {
        const uint32_t child = vox_word(&node.links);
        if (node.links.overran)
            break;
        if (node.is_shape)
            return add_instance(scene, child, placed, why);
        if (!visit(scene, child, placed, depth + 1, why))
            return false;
    }
    return !node.links.overran || DAMAGED(why);
}

bool vox_has_plain_root(const vox_scene *scene) {
    vox_node root = vox_node_of(&scene->nodes[0]);
    vox_transform placed = identity;
    return root.is_transform && (!root.frame.at || apply_frame(root.frame, &placed)) &&
           memcmp(&placed, &identity, sizeof placed) == 0 &&
           cursor_is(scene->nodes[vox_word(&root.links)].kind, "nGRP");
}

/* A model turns about the corner of its voxel at half its size. */
static voxel placed_voxel(const vox_scene *scene, const vox_instance *item, const uint8_t *local) {
    const int *size = scene->models[item->model].size;
    int at[3];
    for (int axis = 0; axis < 3; axis++) {
        const int from = item->placed.from[axis], offset = local[from] - size[from] / 2;
        at[axis] = item->placed.shift[axis] + (item->placed.sign[axis] > 0 ? offset : -1 - offset);
    }
    return (voxel){at[0], at[2], -at[1]};
}

voxel vox_place(const vox_scene *scene, const vox_instance *item, const uint8_t *listed) {
    const voxel at = placed_voxel(scene, item, listed), first = scene->bounds.min;
    return (voxel){at.x - first.x, at.y - first.y, at.z - first.z};
}

static void stretch(int at, int *min, int *max) {
    *min = at < *min ? at : *min;
    *max = at >= *max ? at + 1 : *max;
}

static voxel_box bounds_of(const vox_scene *scene) {
    voxel_box box = {{INT_MAX, INT_MAX, INT_MAX}, {INT_MIN, INT_MIN, INT_MIN}};
    for (size_t i = 0; i < 2 * scene->instance_count; i++) {
        const vox_instance *item = &scene->instances[i / 2];
        uint8_t local[3] = {0};
        for (int axis = 0; i % 2 && axis < 3; axis++)
            local[axis] = (uint8_t)(scene->models[item->model].size[axis] - 1);
        const voxel corner = placed_voxel(scene, item, local);
        stretch(corner.x, &box.min.x, &box.max.x);
        stretch(corner.y, &box.min.y, &box.max.y);
        stretch(corner.z, &box.min.z, &box.max.z);
    }
    return box;
}

bool vox_open(cursor file, vox_scene *scene, failure *why) {
    *scene = (vox_scene){.head = file};
    if (!cursor_is(cursor_take(&file, VOX_WORD), "VOX "))
        return FAIL(why, FAILURE_INPUT, "it is not a MagicaVoxel file, which starts with \"VOX \"");
    vox_word(&file); /* versions differ only in chunks that are skipped */
    if (!cursor_is(cursor_take(&file, VOX_WORD), "MAIN"))
        return DAMAGED(why);
    const uint32_t own_size = vox_word(&file), children_size = vox_word(&file);
    cursor_take(&file, own_size);
    scene->head.left -= file.left;
    scene->chunks = cursor_take(&file, children_size);
    scene->tail = file;

    scene->nodes = allocate(VOX_MAX_NODES, sizeof *scene->nodes, why);
    use_default_colours(scene->colours);
    if (!scene->nodes || !read_chunks(scene, why) ||
        !(vox_has_node(scene, 0) ? visit(scene, 0, identity, 0, why)
                                 : !scene->model_count || add_instance(scene, 0, identity, why)))
        return false;
    scene->is_animated |= !vox_has_node(scene, 0) && scene->model_count > 1;
    scene->bounds = bounds_of(scene);
    return scene->instance_count || FAIL(why, FAILURE_INPUT, "it holds no model");
}

void vox_close(vox_scene *scene) {
    free(scene->models);
    free(scene->nodes);
    free(scene->instances);
}
