/* Reads the blocks' keys, and refuses a scene that cannot run. */
#include "core/keys.h"
#include "systems/blocks/blocks.h"
#include "systems/common/reading.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_BLASTS = 16384, MOST_SPOKES = 1 << 18, USUAL_SPARE = 256, MOST_SPARE = 65536 };
enum { USUAL_TRACE = 8192, MOST_TRACE = 1 << 22, MOST_SUBSTEPS = 1 << 30 };
enum { LEAST_USUAL_CAPACITY = 1 << 16, AMPLE_CAPACITY = 1 << 19, MOST_CAPACITY = 1 << 22 };
enum { SMALL_MAP = 1 << 18, LARGE_RAYS = 20000 };

typedef struct {
    const node *legend, *blasts, *grids;
    const char *map, *image;
    int size[2], spare, capacity, trace;
    double cell, substep, viscosity;
} blocks_keys;

static const key grid_row = {"a grid", KEY_CHOICE, .choices = &blocks_model_names[MODEL_PRESSURE]};

const key blocks_table[] = {
    {KEY(blocks_keys, legend, KEY_NODE), .variants = blocks_legend_variants},
    {KEY(blocks_keys, map, KEY_TEXT)},
    {KEY(blocks_keys, image, KEY_TEXT)},
    {KEY(blocks_keys, size, KEY_INTEGER), 1, BLOCKS_MAX_SIDE, .length = 2, .unit = "cells"},
    {KEY(blocks_keys, blasts, KEY_LIST), .max = MOST_BLASTS, .keys = blocks_blast_table},
    {KEY(blocks_keys, cell, KEY_NUMBER), 1e-3, 1e3, {0.04}, .unit = "m"},
    {KEY(blocks_keys, substep, KEY_NUMBER), 1e-5, 1, {0.004}, .unit = "s"},
    {KEY(blocks_keys, viscosity, KEY_NUMBER), 1e-3, 1, .fallback = {0.01}},
    {KEY(blocks_keys, grids, KEY_LIST), .max = BLOCKS_MODELS - 1, .item = &grid_row},
    {KEY(blocks_keys, spare, KEY_INTEGER), 0, MOST_SPARE, .fallback = {USUAL_SPARE}},
    {KEY(blocks_keys, capacity, KEY_INTEGER), 1, MOST_CAPACITY, .unit = "rays"},
    {KEY(blocks_keys, trace, KEY_INTEGER), 0, MOST_TRACE, {USUAL_TRACE}, .unit = "legs"},
    {0},
};

static bool read_map(blocks_scene *blocks, const system_source *source, const blocks_keys *keys,
                     failure *why) {
    if ((keys->map != NULL) + (keys->image != NULL) + (keys->size[0] != 0) != 1)
        return REFUSE(source->section->at, why,
                      "expected exactly one of the keys map, image and size");
    if (keys->map)
        return blocks_read_text(blocks, node_find(source->section, "map"), why);
    if (keys->image)
        return blocks_read_image(blocks, source->files, node_find(source->section, "image"), why);
    blocks->width = keys->size[0];
    blocks->height = keys->size[1];
    blocks->cells = allocate(blocks_cell_count(blocks), 1, why);
    return blocks->cells != NULL;
}

static bool read_charges(blocks_scene *blocks, const node *section, const node *blasts,
                         failure *why) {
    size_t explosives = 0;
    for (size_t cell = 0; cell < blocks_cell_count(blocks); cell++)
        explosives += blocks->legend[blocks->cells[cell]].explosive;
    if (explosives > BLOCKS_MAX_EXPLOSIVES)
        return REFUSE(node_near(section, "map")->at, why,
                      "the map has %zu explosive cells; the limit is %d", explosives,
                      BLOCKS_MAX_EXPLOSIVES);
    blocks->scripted = (uint32_t)list_length(blasts);
    blocks->charges = allocate(blocks->scripted + explosives, sizeof *blocks->charges, why);
    if (!blocks->charges)
        return false;
    for (size_t i = 0; i < blocks->scripted; i++)
        if (!blocks_read_blast(blocks, (blast_request){BLAST_SCRIPTED, .keys = blasts->children[i]},
                               &blocks->spokes, &blocks->charges[blocks->charge_count++], why))
            return false;
    for (uint32_t cell = 0; cell < blocks_cell_count(blocks); cell++) {
        const blocks_kind *kind = &blocks->legend[blocks->cells[cell]];
        if (!kind->explosive)
            continue;
        blocks->charges[blocks->charge_count] = kind->charge;
        blocks->charges[blocks->charge_count++].spot =
            PAIR(cell % (uint32_t)blocks->width, cell / (uint32_t)blocks->width);
    }
    return true;
}

/* A grid model has its lanes if the scene uses it or asks for it; on a small map, by default. */
static bool reserve_grids(blocks_scene *blocks, const node *grids, failure *why) {
    for (size_t model = 0; model < BLOCKS_MODELS; model++)
        blocks->has_lanes_for[model] =
            model == MODEL_RAYS || (!grids && blocks_cell_count(blocks) <= SMALL_MAP);
    for (size_t i = 0; i < list_length(grids); i++) {
        int grid = 0;
        if (!keys_read_value(grids->children[i], &grid_row, &grid, why))
            return false;
        blocks->has_lanes_for[MODEL_PRESSURE + (size_t)grid] = true;
    }
    for (size_t i = 0; i < blocks->scripted; i++)
        blocks->has_lanes_for[blocks->charges[i].model] = true;
    for (size_t kind = 0; kind < BLOCKS_MAX_KINDS; kind++)
        blocks->has_lanes_for[blocks->legend[kind].charge.model] = true;
    return true;
}

static bool size_up(blocks_scene *blocks, const node *section, int capacity, system_facts *facts,
                    failure *why) {
    /* At worst, every explosive cell waits for the last moment of another blast. */
    double energy = 0, rays = 0, scripted_end = 0, chain = 0;
    bool on_grid = false;
    for (size_t i = 0; i < blocks->charge_count; i++) {
        const blocks_charge *charge = &blocks->charges[i];
        energy += charge->energy;
        rays += charge->rays;
        on_grid |= charge->model != MODEL_RAYS;
        if (i < blocks->scripted)
            scripted_end = fmax(scripted_end, charge->until);
        else
            chain += charge->substeps;
    }
    if (energy > BLOCKS_MAX_ENERGY)
        return REFUSE(node_near(section, "blasts")->at, why,
                      "the blasts and explosive cells hold an energy of %.0f; the limit is %.0f",
                      energy, BLOCKS_MAX_ENERGY);
    /* Each ray that ever exists is born with its blast, or with at least the cut-off energy. */
    const double wanted = fmax(fmin((RAY_SPLITS + 1) * rays, AMPLE_CAPACITY), 4 * rays);
    blocks->capacity =
        (uint32_t)(capacity ? capacity : fmin(fmax(wanted, LEAST_USUAL_CAPACITY), MOST_CAPACITY));
    facts->substeps = (uint32_t)fmin(scripted_end + chain + SWEEP_PERIOD + 1, MOST_SUBSTEPS);
    facts->ends_itself = true;
    facts->elements = (uint64_t)rays + (on_grid || rays == 0 ? blocks_cell_count(blocks) : 0);
    facts->dimensions = 2;
    facts->large = blocks_cell_count(blocks) > SMALL_MAP || rays > LARGE_RAYS;
    return true;
}

void *blocks_read(const system_source *source, system_facts *facts, failure *why) {
    blocks_keys keys;
    blocks_scene *blocks = keys_read(source->section, blocks_table, &keys, why)
                               ? allocate(1, sizeof *blocks, why)
                               : NULL;
    if (!blocks)
        return NULL;
    *blocks = (blocks_scene){.spare = (uint32_t)keys.spare,
                             .trace = (uint32_t)keys.trace,
                             .spokes = {allocate(MOST_SPOKES, sizeof(blocks_ray_direction), why),
                                        .capacity = MOST_SPOKES},
                             .cell = keys.cell,
                             .substep = keys.substep,
                             .viscosity = keys.viscosity};
    round_substep(&blocks->substep, facts);
    if (blocks->spokes.items && blocks_read_legend(blocks, keys.legend, why) &&
        read_map(blocks, source, &keys, why) &&
        read_charges(blocks, source->section, keys.blasts, why) &&
        reserve_grids(blocks, keys.grids, why) &&
        size_up(blocks, source->section, keys.capacity, facts, why))
        return blocks;
    blocks_release(blocks);
    return NULL;
}

void blocks_release(void *setup) {
    blocks_scene *blocks = setup;
    free(blocks->cells);
    free(blocks->charges);
    free(blocks->spokes.items);
    free(blocks);
}
