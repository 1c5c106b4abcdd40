/* Writes a file again, chunk by chunk, with its edits. Chunks of every other kind are copied. */
#include "formats/vox_edits.h"

#include <stdlib.h>

enum { MAIN_CHILDREN_SIZE_AT = 4 * VOX_WORD, CHUNK_HEADER = 3 * VOX_WORD };

static void find_index_uses(const vox_scene *scene, vox_index_use *uses) {
    for (size_t model = 0; model < scene->model_count; model++) {
        const cursor voxels = scene->models[model].voxels;
        for (size_t at = VOX_WORD - 1; at < voxels.left; at += VOX_WORD)
            uses[voxels.at[at]] = VOX_TAKEN;
    }
    for (cursor rest = scene->chunks; rest.left;) {
        vox_chunk chunk = vox_next_chunk(&rest);
        const uint32_t index = vox_word(&chunk.content);
        if (index >= VOX_COLOURS)
            continue;
        if (cursor_is(chunk.kind, "MATT") && vox_word(&chunk.content))
            uses[index] = VOX_SPECIAL;
        if (!cursor_is(chunk.kind, "MATL"))
            continue;
        const cursor type = vox_look_up(&chunk.content, "_type");
        if (type.left && !cursor_is(type, "_diffuse"))
            uses[index] = VOX_SPECIAL;
    }
}

static bool prepare(vox_edits *edits, failure *why) {
    const vox_scene *scene = &edits->scene;
    edits->model_count = (uint32_t)scene->model_count;
    for (uint32_t id = 0; id < VOX_MAX_NODES; id++)
        if (vox_has_node(scene, id))
            edits->node_count = id + 1;
    memcpy(edits->painter.colours, scene->colours, sizeof scene->colours);
    find_index_uses(scene, edits->painter.uses);
    edits->models = allocate(scene->model_count, sizeof *edits->models, why);
    edits->nodes = allocate(edits->node_count, sizeof *edits->nodes, why);
    return edits->models && edits->nodes;
}

static void put_edited(text *out, const vox_chunk *chunk, vox_edit *edit) {
    if (edit->replacement.length || edit->replacement.out_of_memory)
        output_put_text(out, &edit->replacement);
    else
        text_add_bytes(out, chunk->whole.at, chunk->whole.left);
    free(edit->replacement.data);
}

/* Only the colours that new blocks took are changed, so that the others keep their alpha. */
static void patch_palette(text *out, size_t start, const vox_edits *edits) {
    for (size_t i = 1; !out->out_of_memory && i < VOX_COLOURS; i++) {
        const uint32_t colour = edits->painter.colours[i];
        if (colour != edits->scene.colours[i])
            vox_patch_word(out, start + (i - 1) * VOX_WORD,
                           __builtin_bswap32(colour << 8 | UINT8_MAX));
    }
}

/* New models follow the last old one, as their numbers do, and new nodes the last by id. */
static void put_chunks(text *out, vox_edits *edits, uint32_t old_node_count) {
    const vox_scene *scene = &edits->scene;
    size_t model = 0;
    bool has_palette = false;
    for (cursor rest = scene->chunks; rest.left;) {
        const vox_chunk chunk = vox_next_chunk(&rest);
        const uint32_t id = vox_word(&(cursor){chunk.content.at, .left = chunk.content.left});
        const size_t start = out->length + CHUNK_HEADER;
        if (cursor_is(chunk.kind, "XYZI")) {
            put_edited(out, &chunk, &edits->models[model++]);
            if (model == scene->model_count)
                output_put_text(out, &edits->new_models);
        } else if (vox_has_node(scene, id) && scene->nodes[id].whole.at == chunk.whole.at) {
            put_edited(out, &chunk, &edits->nodes[id]);
            if (id + 1 == old_node_count)
                output_put_text(out, &edits->new_nodes);
        } else {
            text_add_bytes(out, chunk.whole.at, chunk.whole.left);
        }
        if (cursor_is(chunk.kind, "PACK") && chunk.content.left >= VOX_WORD)
            vox_patch_word(out, start, id + edits->model_count - scene->model_count);
        if (cursor_is(chunk.kind, "RGBA")) {
            patch_palette(out, start, edits);
            has_palette = true;
        }
    }
    if (!has_palette && edits->painter.has_new_colours)
        vox_put_palette(out, &edits->painter);
}

static bool put_file(text *out, vox_edits *edits, name_list *warnings, failure *why) {
    const vox_scene *scene = &edits->scene;
    const uint32_t old_node_count = edits->node_count;
    vox_make_edits(edits);
    const size_t start = out->length;
    text_add_bytes(out, scene->head.at, scene->head.left);
    put_chunks(out, edits, old_node_count);
    vox_patch_word(out, start + MAIN_CHILDREN_SIZE_AT, out->length - start - scene->head.left);
    text_add_bytes(out, scene->tail.at, scene->tail.left);
    return vox_warn_of_colours(&edits->painter, warnings, why) &&
           (!scene->is_animated ||
            name_list_format(warnings, why,
                             "it is an animation, and blasts meet only its first frame")) &&
           (edits->node_count <= VOX_MAX_NODES ||
            name_list_format(warnings, why,
                             "its scene now has over %d nodes, so Brisance cannot read it again",
                             VOX_MAX_NODES));
}

bool vox_rewrite(const voxel_grid *grid, const grid_origin *origin, const uint32_t *colours,
                 text *file, name_list *warnings, failure *why) {
    vox_edits *edits = allocate(1, sizeof *edits, why);
    if (!edits)
        return false;
    edits->painter.grid = grid;
    edits->painter.before = origin->blocks;
    edits->painter.block_colours = colours;
    const bool good = vox_open((cursor){origin->bytes, .left = origin->size}, &edits->scene, why) &&
                      prepare(edits, why) && put_file(file, edits, warnings, why);
    vox_close(&edits->scene);
    free(edits->models);
    free(edits->nodes);
    free(edits->new_models.data);
    free(edits->new_nodes.data);
    free(edits);
    return good;
}
