/* The models and the scene graph of a MagicaVoxel file, as cursors over its bytes. */
#ifndef FORMATS_VOX_SCENE_H
#define FORMATS_VOX_SCENE_H

#include "formats/cursor.h"
#include "formats/vox.h"

enum { VOX_WORD = 4, VOX_MAX_NODES = 1 << 16 };
#define VOX_NONE UINT32_MAX

typedef struct {
    cursor kind, content;
    cursor whole; /* with its header and its children */
} vox_chunk;

typedef struct {
    int size[3];
    cursor voxels; /* x, y, z and a palette index, a byte each */
    vox_chunk chunk;
} vox_model;

/* Axis i of the parent is `sign[i]` times axis `from[i]` of the child, plus `shift[i]`. */
typedef struct {
    int from[3], sign[3], shift[3];
} vox_transform;

typedef struct {
    uint32_t model;
    vox_transform placed;
} vox_instance;

/* A node refers to `count` others, or a shape to as many models, the first at `links`. */
typedef struct {
    bool is_shape, is_transform, is_animated;
    uint32_t count;
    cursor links;
    cursor frame; /* a transform's first, or empty */
} vox_node;

typedef struct {
    cursor head, chunks, tail; /* up to the children of MAIN, those, and whatever follows */
    vox_model *models;
    size_t model_count;
    vox_chunk *nodes;        /* by id */
    vox_instance *instances; /* depth first */
    size_t instance_count;
    uint64_t visits, voxel_count;
    bool is_animated;
    uint32_t colours[VOX_COLOURS];
    voxel_box bounds; /* of all instances; its least corner is the grid's first voxel */
} vox_scene;

/* Of an animation, only the first frame is placed. Close it whether or not this succeeds. */
bool vox_open(cursor file, vox_scene *scene, failure *why);
void vox_close(vox_scene *scene);

static inline bool vox_has_node(const vox_scene *scene, uint32_t id) {
    return id < VOX_MAX_NODES && scene->nodes[id].kind.left;
}

static inline uint32_t vox_word(cursor *from) {
    return cursor_little_endian(from, VOX_WORD);
}

vox_chunk vox_next_chunk(cursor *rest);

/* Passes a dictionary, and returns the value of one key, which is empty if there is none. */
cursor vox_look_up(cursor *from, const char *name);

/* `links` has `overran` set if the node is damaged. */
vox_node vox_node_of(const vox_chunk *chunk);

/* Whether the root is a transform that moves nothing, over a group. */
bool vox_has_plain_root(const vox_scene *scene);

/* Where a voxel of a model's list lies in the grid. */
voxel vox_place(const vox_scene *scene, const vox_instance *item, const uint8_t *listed);

#endif
