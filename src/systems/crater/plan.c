/* The crater's lanes and stages. But for debris, nothing runs that is not queued. */
#include "core/numeric.h"
#include "systems/common/lanes.h"
#include "systems/crater/blocks.h"
#include "systems/crater/mask.h"

#include <string.h>

#define COST_UNITS 256.0
#define NEAR_EXPONENT 0.5 /* a block costs its resistance to a power that grows with distance */
#define EXPONENT_GROWTH 3.5
#define NEGLIGIBLE_RESISTANCE 1e-6 /* all its costs round to 0 */

_Static_assert(GRID_BRICK_SIDE == CRATER_BRICK_SIDE && GRID_CHUNK_SIDE == CRATER_CHUNK_SIDE &&
                   GRID_MIXED == CRATER_MIXED && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "the lanes keep the grid's layout");

static void add_lanes(const crater_scene *crater, plan *target) {
    const voxel_grid *grid = &crater->grid;
    const uint32_t bricks = (uint32_t)grid_brick_count(grid), mask = bricks * CRATER_BRICK_WORDS,
                   mixed = (uint32_t)grid->mixed_count + (uint32_t)crater->spare_bricks,
                   states = (uint32_t)crater->spare_states,
                   slots = (uint32_t)crater->script_length + CRATER_MAX_COMMANDED;
    const lane_row lanes[] = {
        {"crater.costs", LANE_CONSTANT, LANE_UINT, crater->row_count * (CRATER_COST_STEPS + 1), 1},
        {"crater.chunks", LANE_CONSTANT, LANE_UINT, (uint32_t)crater->chunks.count, 1},
        {"crater.columns", LANE_CONSTANT, LANE_UINT, (uint32_t)crater->columns.count, 1},

        /* Only the host writes these. */
        {"crater.ledger", LANE_STATE, LANE_STRUCT, WORDS_OF(crater_ledger), 1},
        {"events", LANE_STATE, LANE_STRUCT, slots * WORDS_OF(event), 1},
        {"crater.bricks", LANE_STATE, LANE_UINT, bricks, 1},
        {"crater.voxels", LANE_STATE, LANE_UINT, mixed * WORDS_OF(mixed_brick), 1},
        {"crater.clearances", LANE_STATE, LANE_UINT, bricks, 1},
        {"crater.traits", LANE_STATE, LANE_UINT, (uint32_t)grid->names.count + states, 1},
        {"crater.names", LANE_STATE, LANE_UINT, states * WORDS_OF(char[CRATER_ADDED_NAME_SIZE]), 1},

        {"crater.rays", LANE_STATE, LANE_UINT, crater_kept_rays(crater->max_radius), 1},
        {"crater.marked", LANE_STATE, LANE_UINT, mask, 1},
        {"crater.gone", LANE_STATE, LANE_UINT, mask, 1},
        {"crater.flipped", LANE_STATE, LANE_UINT, mask, 1},
        {"crater.stamps", LANE_STATE, LANE_UINT, bricks / CRATER_CHUNK_BRICKS, 1},
    };
    add_lane_rows(target, lanes, COUNT_OF(lanes));
}

static void write_words(plan *target, const char *name, const void *words, size_t count) {
    if (count)
        memcpy(plan_values(target, name, 0), words, count * sizeof(uint32_t));
}

static void write_blocks(const crater_scene *crater, plan *target) {
    const voxel_grid *grid = &crater->grid;
    *(crater_ledger *)plan_values(target, "crater.ledger", 0) =
        (crater_ledger){grid->bricks, .mixed_count = (uint32_t)grid->mixed_count};
    write_words(target, "crater.bricks", grid->entries, grid_brick_count(grid));
    write_words(target, "crater.voxels", grid->mixed, grid->mixed_count * WORDS_OF(mixed_brick));
    crater_update_clearances(plan_values(target, "crater.clearances", 0), grid,
                             (voxel_box){.max = grid->bricks});
    uint32_t *traits = plan_values(target, "crater.traits", 0);
    for (size_t block = 0; block < grid->names.count; block++)
        traits[block] = crater_block_traits(crater, grid->names.names[block]);
}

static void write_costs(uint32_t *row, double resistance) {
    const double logarithm = setup_log(resistance),
                 all_energy = CRATER_ENERGY_PER_RADIUS * CRATER_MAX_RADIUS;
    const double growth = setup_exp(logarithm * EXPONENT_GROWTH / CRATER_COST_STEPS);
    double cost = COST_UNITS * setup_exp(logarithm * NEAR_EXPONENT);
    for (uint32_t step = 0; step <= CRATER_COST_STEPS; step++) {
        row[step] = (uint32_t)(cost < all_energy ? cost + 0.5 : all_energy);
        cost *= growth;
    }
}

bool crater_build(const void *setup, plan *target, queue *script, failure *why) {
    const crater_scene *crater = setup;
    add_lanes(crater, target);
    const stage *const stages[] = {
        crater_sound_stage(), crater_shape_stage(),   crater_trace_stage(), crater_erase_stage(),
        crater_split_stage(), crater_release_stage(), crater_repair_stage()};
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        plan_add_template(target, (dispatch_request){stages[i], .count = CRATER_MAX_BUDGET});
    if (crater->has_mask)
        crater_add_mask(crater, target, script);
    if (!plan_check(target, why))
        return false;

    write_blocks(crater, target);
    write_words(target, "crater.chunks", crater->chunks.listed, crater->chunks.count);
    write_words(target, "crater.columns", crater->columns.listed, crater->columns.count);
    uint32_t *costs = plan_values(target, "crater.costs", 0);
    for (size_t row = 0; row < crater->row_count; row++)
        if (crater->rows[row] >= NEGLIGIBLE_RESISTANCE)
            write_costs(costs + row * (CRATER_COST_STEPS + 1), crater->rows[row]);
    event *slots = plan_values(target, "events", 0);
    for (size_t i = 0; i < crater->script_length; i++)
        if (!crater->script[i].is_repair)
            slots[i] = crater_blast_event(&crater->script[i]);
    crater_enqueue_script(crater, script);
    return queue_check(script, why);
}
