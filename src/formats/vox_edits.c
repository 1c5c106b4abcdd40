#include "formats/vox_edits.h"

#include <stdlib.h>

static bool stays(const vox_edits *edits, const vox_instance *item, const uint8_t *listed) {
    const voxel at = vox_place(&edits->scene, item, listed);
    return grid_at(edits->painter.grid, at) == grid_at(edits->painter.before, at);
}

static bool is_damaged(const vox_edits *edits, const vox_instance *item) {
    for (cursor rest = edits->scene.models[item->model].voxels; rest.left;)
        if (!stays(edits, item, cursor_take(&rest, VOX_WORD).at))
            return true;
    return false;
}

/* Leaves the chunk open, and returns where its content starts. */
static size_t put_what_stays(text *out, const vox_edits *edits, const vox_instance *item) {
    const size_t start = vox_open_chunk(out, "XYZI");
    VOX_PUT(out, 0);
    for (cursor rest = edits->scene.models[item->model].voxels; rest.left;) {
        const uint8_t *listed = cursor_take(&rest, VOX_WORD).at;
        if (stays(edits, item, listed))
            text_add_bytes(out, listed, VOX_WORD);
    }
    return start;
}

/* Returns the model that the instance shows from now on. */
static uint32_t carve_instance(vox_edits *edits, const vox_instance *item) {
    if (!is_damaged(edits, item))
        return item->model;
    vox_edit *own = &edits->models[item->model];
    if (own->users == 1) {
        vox_close_voxels(&own->replacement, put_what_stays(&own->replacement, edits, item));
        return item->model;
    }
    own->users--;
    text *out = &edits->new_models;
    const size_t start = vox_open_chunk(out, "SIZE");
    text_add_bytes(out, edits->scene.models[item->model].size, sizeof(int[3]));
    vox_close_chunk(out, start);
    vox_close_voxels(out, put_what_stays(out, edits, item));
    return edits->model_count++;
}

static void count_users(vox_edits *edits, uint32_t id) {
    vox_node node = vox_node_of(&edits->scene.nodes[id]);
    edits->nodes[id].users++;
    for (uint32_t i = 0; i < node.count; i++) {
        const uint32_t link = vox_word(&node.links);
        if (!node.is_shape) {
            count_users(edits, link);
            continue;
        }
        if (node.links.overran || link >= edits->scene.model_count)
            return; /* only the first frame has been checked */
        edits->models[link].users++;
        vox_look_up(&node.links, "");
    }
}

/* Writes a node under an id, with `links` in place of the first `replaced` of its own. */
static void put_node(text *out, const vox_chunk *chunk, uint32_t id, const text *links,
                     size_t replaced) {
    const vox_node node = vox_node_of(chunk);
    const size_t start = vox_open_chunk(out, (const char *)chunk->kind.at),
                 links_at = (size_t)(node.links.at - chunk->content.at);
    text_add_bytes(out, chunk->content.at, links_at);
    vox_patch_word(out, start, id);
    if (!node.is_shape && !node.is_transform)
        vox_patch_word(out, start + links_at - VOX_WORD, links->length / VOX_WORD);
    output_put_text(out, links);
    text_add_bytes(out, node.links.at + replaced * VOX_WORD, node.links.left - replaced * VOX_WORD);
    vox_close_chunk(out, start);
}

static uint32_t carve_node(vox_edits *edits, uint32_t id, const text *added);

/* Lists what a node leads to from now on. True if any of that is new. */
static bool carve_links(vox_edits *edits, vox_node node, size_t count, const text *added,
                        text *links) {
    bool differs = false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t old = vox_word(&node.links);
        const uint32_t link =
            node.is_shape ? carve_instance(edits, &edits->scene.instances[edits->next_instance++])
                          : carve_node(edits, old, node.is_transform ? added : NULL);
        differs |= link != old;
        VOX_PUT(links, link);
    }
    if (!added || node.is_transform)
        return differs;
    output_put_text(links, added);
    return true;
}

static size_t followed_links(vox_node node) {
    return node.is_shape ? node.count > 0 : node.count;
}

/* Returns the node that this path leads to from now on. The first group gains `added` children. */
static uint32_t carve_node(vox_edits *edits, uint32_t id, const text *added) {
    const vox_chunk *chunk = &edits->scene.nodes[id];
    const vox_node node = vox_node_of(chunk);
    vox_edit *own = &edits->nodes[id];
    text links = {0};
    if (carve_links(edits, node, followed_links(node), added, &links)) {
        const bool is_shared = own->users > 1;
        own->users -= is_shared;
        id = is_shared ? edits->node_count++ : id;
        put_node(is_shared ? &edits->new_nodes : &own->replacement, chunk, id, &links,
                 followed_links(node));
    }
    free(links.data);
    return id;
}

/* New blocks need a group at the origin, so any other root moves into one. */
static void carve_under_new_root(vox_edits *edits, text *children) {
    const vox_chunk *chunk = &edits->scene.nodes[0];
    const vox_node node = vox_node_of(chunk);
    text links = {0};
    carve_links(edits, node, followed_links(node), NULL, &links);
    const uint32_t moved = edits->node_count++;
    put_node(&edits->new_nodes, chunk, moved, &links, followed_links(node));
    free(links.data);
    VOX_PUT(children, moved);
    vox_put_root(&edits->nodes[0].replacement, edits->node_count++, children);
}

/* Lists their transforms in `children`. */
static void add_new_blocks(vox_edits *edits, text *children) {
    const voxel_grid *grid = edits->painter.grid;
    const voxel_box tiles = vox_tiles(grid);
    FOR_EACH_VOXEL (index, tiles) {
        const voxel_box tile = vox_tile(grid, index);
        if (!vox_has_new_blocks(&edits->painter, tile))
            continue;
        vox_put_tile_model(&edits->new_models, &edits->painter, tile);
        vox_put_tile_instance(&edits->new_nodes, tile, edits->scene.bounds.min, edits->node_count,
                              edits->model_count++);
        VOX_PUT(children, edits->node_count);
        edits->node_count += 2;
    }
}

/* With no graph, the first model is the whole world. */
static void edit_lone_model(vox_edits *edits) {
    const vox_instance *item = &edits->scene.instances[0];
    const voxel_box whole = grid_box(edits->painter.grid);
    const bool has_new_blocks = vox_has_new_blocks(&edits->painter, whole);
    if (!has_new_blocks && !is_damaged(edits, item))
        return;
    text *out = &edits->models[0].replacement;
    const size_t start = put_what_stays(out, edits, item);
    if (has_new_blocks)
        vox_put_new_blocks(out, &edits->painter, whole);
    vox_close_voxels(out, start);
}

void vox_make_edits(vox_edits *edits) {
    if (!vox_has_node(&edits->scene, 0)) {
        edit_lone_model(edits);
        return;
    }
    count_users(edits, 0);
    text children = {0};
    add_new_blocks(edits, &children);
    edits->new_nodes.out_of_memory |= children.out_of_memory;
    if (children.length && !vox_has_plain_root(&edits->scene))
        carve_under_new_root(edits, &children);
    else
        carve_node(edits, 0, children.length ? &children : NULL);
    free(children.data);
}
