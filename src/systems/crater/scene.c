/* Reads the crater's keys, and refuses a scene that cannot run. */
#include "core/keys.h"
#include "formats/schem.h"
#include "systems/common/reading.h"
#include "systems/crater/blocks.h"
#include "systems/crater/mask.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_BUDGET = 1 << 21, USUAL_RADIUS = 128, USUAL_SPARE = 1024 };
enum { LARGE_RADIUS = 128, LARGE_BRICKS = 1 << 15 };
enum { MOST_DEBRIS = 1 << 20, WIDEST_COLLAPSE = 256 };
#define MOST_RESISTANCE 1e9
#define LATEST 1e6 /* s */

typedef struct {
    const node *world, *boxes, *resistance, *blasts, *repairs;
    int budget, max_radius, spare_bricks, spare_states, schem_version, block_table;
    int collapse;
    crater_debris debris;
    crater_picture picture;
} crater_keys;

typedef struct {
    double time;
    int position[3], radius, algorithm;
    int min[3], max[3];
} act_keys;

const char *const crater_generation_names[] = {"mk0", "mk1", "mk2", "mk3",
                                               "mk4", "mk5", "mk6", NULL};

static const char *const block_tables[] = {"basic", "vanilla", NULL};

static const key blast_table[] = {
    {KEY(act_keys, time, KEY_NUMBER), 0, LATEST, .unit = "s"},
    {KEY(act_keys, position, KEY_INTEGER), -CRATER_FARTHEST, CRATER_FARTHEST, .length = 3,
     .required = true},
    {KEY(act_keys, radius, KEY_INTEGER), 0, CRATER_MAX_RADIUS, .required = true, .unit = "voxels"},
    {KEY(act_keys, algorithm, KEY_CHOICE), .fallback = {MK6}, .choices = crater_generation_names},
    {0},
};

static const key repair_table[] = {
    {KEY(act_keys, time, KEY_NUMBER), 0, LATEST, .required = true, .unit = "s"},
    {KEY(act_keys, min, KEY_INTEGER), -GRID_MAX_SIDE, GRID_MAX_SIDE, .length = 3, .required = true},
    {KEY(act_keys, max, KEY_INTEGER), -GRID_MAX_SIDE, GRID_MAX_SIDE, .length = 3, .required = true},
    {0},
};

static const key debris_table[] = {
    {KEY(crater_debris, count, KEY_INTEGER), 0, MOST_DEBRIS},
    {KEY(crater_debris, speed, KEY_NUMBER), 0, 1000, {30}, .unit = "m/s"},
    {0},
};

static const char *const views[] = {"map", "camera", NULL};
static const char *const lights[] = {"day", "night", NULL};

static const key picture_table[] = {
    {KEY(crater_picture, view, KEY_CHOICE), .choices = views, .in_version_2 = "camera"},
    {KEY(crater_picture, light, KEY_CHOICE), .choices = lights},
    {KEY(crater_picture, pixels, KEY_INTEGER), 16, 4096, {640, 400}, .length = 2},
    {KEY(crater_picture, yaw, KEY_NUMBER), -360, 360, {30}, .unit = "degrees"},
    {KEY(crater_picture, pitch, KEY_NUMBER), 0, 85, {30}, .unit = "degrees"},
    {KEY(crater_picture, zoom, KEY_NUMBER), 0.1, 100, .fallback = {1}},
    {KEY(crater_picture, target, KEY_NUMBER),
     -CRATER_FARTHEST,
     CRATER_FARTHEST,
     {(double)NAN, (double)NAN, (double)NAN},
     .length = 3,
     .unit = "voxels"},
    {0},
};

const key crater_table[] = {
    {KEY(crater_keys, world, KEY_NODE), .required = true, .keys = crater_world_table},
    {KEY(crater_keys, boxes, KEY_LIST), .max = CRATER_MAX_BOXES, .keys = crater_box_table},
    {KEY(crater_keys, block_table, KEY_CHOICE), .choices = block_tables, .in_version_2 = "vanilla"},
    {KEY(crater_keys, resistance, KEY_NODE), .accepts = "a map from blocks to numbers"},
    {KEY(crater_keys, blasts, KEY_LIST), .max = CRATER_MAX_SCRIPTED, .keys = blast_table},
    {KEY(crater_keys, repairs, KEY_LIST), .max = CRATER_MAX_SCRIPTED, .keys = repair_table},
    {KEY(crater_keys, budget, KEY_INTEGER), CRATER_CHUNK_VOXELS, CRATER_MAX_BUDGET,
     .fallback = {USUAL_BUDGET}, .unit = "voxel steps"},
    {KEY(crater_keys, max_radius, KEY_INTEGER), 0, CRATER_MAX_RADIUS, .fallback = {USUAL_RADIUS},
     .unit = "voxels"},
    {KEY(crater_keys, spare_bricks, KEY_INTEGER), 0, GRID_MAX_MIXED, .fallback = {USUAL_SPARE}},
    {KEY(crater_keys, spare_states, KEY_INTEGER), 0, GRID_MAX_BLOCKS - 1,
     .fallback = {USUAL_SPARE}},
    {KEY(crater_keys, debris, KEY_MAP), .keys = debris_table},
    {KEY(crater_keys, collapse, KEY_INTEGER), 0, WIDEST_COLLAPSE, .unit = "voxels"},
    {KEY(crater_keys, picture, KEY_MAP), .keys = picture_table},
    {KEY(crater_keys, schem_version, KEY_INTEGER), SCHEM_2, SCHEM_3,
     .fallback = {SCHEM_SAME_VERSION}},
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
        if (!*entry->text && text_to_number(entry->key, &number))
            return REFUSE(entry->key_at, why,
                          "expected a block and its resistance" KEYS_POINT_ADVICE);
        if (entry->type != NODE_SCALAR || !text_to_number(entry->text, &number) || number < 0 ||
            number > MOST_RESISTANCE)
            return REFUSE(entry->at, why, "the resistance of %.60s must be a number from 0 to %g%s",
                          entry->key, MOST_RESISTANCE,
                          strchr(entry->text, ',') ? KEYS_POINT_ADVICE : "");
    }
    return true;
}

/* Each goes behind those already read that are due no later. */
static bool read_acts(crater_scene *crater, const node *list, const key *table, failure *why) {
    for (size_t i = 0; i < list_length(list); i++) {
        act_keys keys = {0};
        if (!keys_read(list->children[i], table, &keys, why))
            return false;
        const crater_action act = {
            .due = (uint32_t)round(keys.time * CLOCK_UNITS_PER_SECOND / CRATER_TICK),
            .burst = voxel_from(keys.position),
            .radius = keys.radius,
            .algorithm = keys.algorithm,
            .is_repair = table == repair_table,
            .box = {voxel_from(keys.min), voxel_from(keys.max)}};
        if (act.is_repair && box_is_empty(act.box))
            return REFUSE(list->children[i]->at, why, CRATER_EMPTY_BOX);
        size_t at = crater->script_length++;
        for (; at > 0 && crater->script[at - 1].due > act.due; at--)
            crater->script[at] = crater->script[at - 1];
        crater->script[at] = act;
        crater->max_radius = act.radius > crater->max_radius ? act.radius : crater->max_radius;
    }
    return true;
}

static int at_most(int wanted, size_t most) {
    return (size_t)wanted < most ? wanted : (int)most;
}

/* No more is reserved than the world could use, or a lane could hold. */
static bool reserve(crater_scene *crater, const crater_keys *keys, failure *why) {
    const voxel_grid *grid = &crater->grid;
    crater->spare_bricks = at_most(keys->spare_bricks, crater_most_spare_bricks(grid));
    crater->spare_states = at_most(keys->spare_states, GRID_MAX_BLOCKS - grid->names.count);
    crater_list_rows(crater);
    return crater_list_nearby(crater->max_radius + crater->collapse, false, &crater->chunks, why) &&
           crater_list_nearby(crater->max_radius, true, &crater->columns, why);
}

static void state_facts(const crater_scene *crater, system_facts *facts) {
    facts->substep = CRATER_TICK;
    facts->substeps = crater_enqueue_script(crater, NULL);
    facts->substeps += crater->debris.count ? CRATER_DEBRIS_LIFE : 0;
    facts->dimensions = 3;
    facts->warning = crater->warning;
    facts->elements = (uint64_t)crater->grid.size.x * (uint64_t)crater->grid.size.y *
                      (uint64_t)crater->grid.size.z;
    facts->large = grid_brick_count(&crater->grid) > LARGE_BRICKS;
    for (size_t i = 0; i < crater->script_length; i++)
        facts->large |= crater->script[i].radius > LARGE_RADIUS;
}

void *crater_read(const system_source *source, system_facts *facts, failure *why) {
    crater_keys keys;
    if (!read_section(source, crater_table, &keys, why) || !check_resistances(keys.resistance, why))
        return NULL;
    crater_scene *crater = allocate(1, sizeof *crater, why);
    if (!crater)
        return NULL;
    *crater = (crater_scene){.budget = keys.budget,
                             .max_radius = keys.max_radius,
                             .schem_version = keys.schem_version,
                             .block_table = keys.block_table,
                             .seed = source->seed,
                             .resistance = keys.resistance,
                             .picture = keys.picture,
                             .debris = keys.debris,
                             .collapse = keys.collapse,
                             .voxel = 1};
    if (read_acts(crater, keys.blasts, blast_table, why) &&
        read_acts(crater, keys.repairs, repair_table, why) &&
        crater_read_world(crater, source, keys.world, keys.boxes, why) &&
        (!(keys.debris.count || keys.collapse) || crater_keep_mask(crater, keys.world->at, why)) &&
        reserve(crater, &keys, why) && crater_warn_of_unknown_blocks(crater, why)) {
        state_facts(crater, facts);
        return crater;
    }
    crater_release(crater);
    return NULL;
}

void crater_release(void *setup) {
    crater_scene *crater = setup;
    grid_release(&crater->grid);
    free(crater->chunks.listed);
    free(crater->columns.listed);
    free(crater->warning);
    free(crater);
}
