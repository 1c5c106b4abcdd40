/* Reads the crater's keys, and refuses a scene that cannot run. */
#include "core/keys.h"
#include "systems/crater/blocks.h"

#include <stdlib.h>
#include <string.h>

enum { TICK = 50000000 /* clock units: a game's 20 a second */, FARTHEST = 8192 };
enum { LEAST_BUDGET = CRATER_CHUNK_VOXELS, USUAL_BUDGET = 1 << 21, MOST_BUDGET = 1 << 30 };
enum { LARGE_RADIUS = 128, LARGE_BRICKS = 1 << 15 };
#define MOST_RESISTANCE 1e9

typedef struct {
    const node *world, *boxes, *resistance, *blasts;
    int budget, schem_version;
} crater_keys;

const char *const crater_generation_names[] = {"mk0", "mk1", "mk2", "mk3",
                                               "mk4", "mk5", "mk6", NULL};

static const key crater_table[] = {
    {KEY(crater_keys, world, KEY_NODE), .required = true},
    {KEY(crater_keys, boxes, KEY_LIST), .max = CRATER_MAX_BOXES},
    {KEY(crater_keys, resistance, KEY_NODE)},
    {KEY(crater_keys, blasts, KEY_LIST), .max = CRATER_MAX_BLASTS},
    {KEY(crater_keys, budget, KEY_INTEGER),
     LEAST_BUDGET,
     MOST_BUDGET,
     {USUAL_BUDGET},
     .unit = "voxel steps"},
    {KEY(crater_keys, schem_version, KEY_INTEGER), 2, 3, .fallback = {3}},
    {0},
};

static const key blast_table[] = {
    {KEY(crater_blast, position, KEY_INTEGER), -FARTHEST, FARTHEST, .length = 3, .required = true},
    {KEY(crater_blast, radius, KEY_INTEGER), 0, CRATER_MAX_RADIUS, .required = true,
     .unit = "voxels"},
    {KEY(crater_blast, algorithm, KEY_CHOICE), .fallback = {MK6},
     .choices = crater_generation_names},
    {0},
};

static bool check_resistances(const node *map, failure *why) {
    if (map && (map->type != NODE_MAP || map->count > CRATER_MAX_RESISTANCES))
        return REFUSE(map->at, why,
                      "resistance must give up to %d blocks a number, as in {wool: 0.8}",
                      CRATER_MAX_RESISTANCES);
    for (size_t i = 0; map && i < map->count; i++) {
        const node *entry = map->children[i];
        double number = 0;
        if (strchr(entry->key, '[') || strcmp(crater_plain_name(entry->key).name, "air") == 0)
            return REFUSE(
                entry->key_at, why,
                "\"%.60s\" takes no resistance; name a block other than air, with no state",
                entry->key);
        if (entry->type != NODE_SCALAR || !text_to_number(entry->text, &number) || number < 0 ||
            number > MOST_RESISTANCE)
            return REFUSE(entry->at, why, "the resistance of %.60s must be a number from 0 to %g",
                          entry->key, MOST_RESISTANCE);
    }
    return true;
}

static bool read_blasts(crater_scene *crater, const node *list, failure *why) {
    for (; crater->blast_count < list_length(list); crater->blast_count++)
        if (!keys_read(list->children[crater->blast_count], blast_table,
                       &crater->blasts[crater->blast_count], why))
            return false;
    return true;
}

static bool schedule_blasts(crater_scene *crater, place at, failure *why) {
    failure cause = {0};
    if (crater_make_schedule(crater, &cause))
        return true;
    *why = cause;
    return cause.code == FAILURE_INPUT && REFUSE(at, why, "%s", cause.message);
}

static void state_facts(const crater_scene *crater, system_facts *facts) {
    facts->substep = TICK;
    facts->substeps = crater->schedule.substeps;
    facts->dimensions = 3;
    facts->warning = crater->warning;
    facts->elements = (uint64_t)crater->grid.size.x * (uint64_t)crater->grid.size.y *
                      (uint64_t)crater->grid.size.z;
    facts->large = grid_brick_count(&crater->grid) > LARGE_BRICKS;
    for (size_t i = 0; i < crater->blast_count; i++)
        facts->large |= crater->blasts[i].radius > LARGE_RADIUS;
}

void *crater_read(const system_source *source, system_facts *facts, failure *why) {
    crater_keys keys;
    if (!keys_read(source->section, crater_table, &keys, why) ||
        !check_resistances(keys.resistance, why))
        return NULL;
    crater_scene *crater = allocate(1, sizeof *crater, why);
    if (!crater)
        return NULL;
    *crater = (crater_scene){.budget = keys.budget,
                             .schem_version = keys.schem_version,
                             .seed = source->seed,
                             .resistance = keys.resistance};
    if (read_blasts(crater, keys.blasts, why) &&
        crater_read_world(crater, source, keys.world, keys.boxes, &facts->files_hash, why) &&
        schedule_blasts(crater, node_near(source->section, "blasts")->at, why) &&
        crater_warn_of_unknown_blocks(crater, why)) {
        state_facts(crater, facts);
        return crater;
    }
    crater_release(crater);
    return NULL;
}

void crater_release(void *setup) {
    crater_scene *crater = setup;
    grid_release(&crater->grid);
    crater_release_schedule(&crater->schedule);
    free(crater->warning);
    free(crater);
}
