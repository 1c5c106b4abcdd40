/* The crater's lanes, and a dispatch for each phase of its schedule. */
#include "core/numeric.h"
#include "systems/crater/blocks.h"

#include <math.h>
#include <string.h>

#define COST_UNITS 256.0
#define NEAR_EXPONENT 0.5 /* a block costs its resistance to a power that grows with distance */
#define EXPONENT_GROWTH 3.5
#define CAPPED_LOG_COST 10.0 /* over any blast's energy */
enum { MOST_ROWS = CRATER_MAX_RESISTANCES + 64 /* the scene's, and the built-in ones */ };

_Static_assert(GRID_BRICK_SIDE == CRATER_BRICK_SIDE && GRID_CHUNK_SIDE == CRATER_CHUNK_SIDE &&
                   GRID_MIXED == CRATER_MIXED,
               "the lanes keep the grid's layout");

/* The different resistances that rays meet. Row 0 costs nothing. */
typedef struct {
    double resistances[MOST_ROWS];
    uint32_t count;
} row_list;

/* A lane that no phase uses still has a word. */
static uint32_t *add_words(plan *target, const char *name, lane_kind kind, uint64_t count) {
    const lane *added =
        plan_add_lane(target, name, kind, LANE_UINT, count ? (uint32_t)count : 1, 1);
    return added ? added->data : NULL;
}

static void add_list(plan *target, const char *name, const word_list *list) {
    uint32_t *words = add_words(target, name, LANE_CONSTANT, list->count);
    if (words && list->count)
        memcpy(words, list->items, list->count * sizeof *words);
}

static void add_blocks(plan *target, const voxel_grid *grid) {
    enum { BRICK_WORDS = GRID_BRICK_VOXELS / 2 };
    uint32_t *entries = add_words(target, "crater.bricks", LANE_CONSTANT, grid_brick_count(grid));
    uint32_t *pairs =
        add_words(target, "crater.voxels", LANE_CONSTANT, grid->mixed_count * BRICK_WORDS);
    if (!entries || !pairs)
        return;
    memcpy(entries, grid->entries, grid_brick_count(grid) * sizeof *entries);
    crater_write_clearances(entries, grid->bricks, &target->trouble);
    for (const mixed_brick *brick = grid->mixed; brick && brick < grid->mixed + grid->mixed_count;
         brick++)
        for (int i = 0; i < GRID_BRICK_VOXELS; i += 2)
            *pairs++ = brick->blocks[i] | (uint32_t)brick->blocks[i + 1] << CRATER_BLOCK_BITS;
}

static void add_traits(plan *target, const crater_scene *crater, row_list *rows) {
    uint32_t *traits = add_words(target, "crater.traits", LANE_CONSTANT, crater->grid.names.count);
    for (size_t block = 0; traits && block < crater->grid.names.count; block++) {
        const block_facts facts = crater_block_facts(crater, (block_id)block);
        const double resistance = facts.is_liquid ? 0 : facts.resistance;
        uint32_t row = 0;
        while (row < rows->count && rows->resistances[row] != resistance)
            row++;
        if (row == rows->count)
            rows->resistances[rows->count++] = resistance;
        traits[block] = row | (facts.resistance >= CRATER_RESISTANT_FROM ? CRATER_RESISTANT : 0);
    }
}

static uint32_t cost_at(double resistance, int distance, int radius) {
    if (resistance == 0 || radius == 0)
        return 0;
    const double exponent = NEAR_EXPONENT + EXPONENT_GROWTH * distance / radius;
    const double log_cost =
        fmax(fmin(exponent * setup_log(resistance), CAPPED_LOG_COST), -CAPPED_LOG_COST);
    return (uint32_t)fmin(round(COST_UNITS * setup_exp(log_cost)),
                          (double)CRATER_ENERGY_PER_RADIUS * radius);
}

/* Where a blast's table starts; for one past the last, the size of them all. */
static uint32_t table_start(const crater_scene *crater, const row_list *rows, size_t blast) {
    uint32_t start = 0;
    for (size_t i = 0; i < blast; i++)
        start += rows->count * (uint32_t)(crater->blasts[i].radius + 1);
    return start;
}

static void add_costs(plan *target, const crater_scene *crater, const row_list *rows) {
    uint32_t *costs = add_words(target, "crater.costs", LANE_CONSTANT,
                                table_start(crater, rows, crater->blast_count));
    for (size_t i = 0; costs && i < crater->blast_count; i++)
        for (uint32_t row = 0; row < rows->count; row++)
            for (int distance = 0; distance <= crater->blasts[i].radius; distance++)
                *costs++ = cost_at(rows->resistances[row], distance, crater->blasts[i].radius);
}

static bool runs(const crater_phase *phase, const char *stage_name) {
    return strcmp(phase->stage->name, stage_name) == 0;
}

static void add_headings(plan *target, const crater_schedule *schedule) {
    uint32_t *headings =
        add_words(target, "crater.headings", LANE_CONSTANT, schedule->heading_words);
    for (size_t i = 0; headings && i < schedule->phase_count; i++) {
        const crater_phase *phase = &schedule->phases[i];
        if (runs(phase, "crater.trace") || runs(phase, "crater.pierce"))
            crater_write_headings(headings + phase->arguments.spiral.headings,
                                  phase->arguments.job.total);
    }
}

/* Voxels of air under a burst, up to its radius. */
static int height_over_ground(const voxel_grid *grid, const crater_blast *blast) {
    int height = 0;
    for (voxel at = crater_burst(blast); height < blast->radius; height++) {
        at.y--;
        if (box_holds(grid_box(grid), at) && grid_at(grid, at) != GRID_AIR)
            break;
    }
    return height;
}

/* In tenths of a voxel. Mk3 reaches as far under the ground as it would from on it. */
static uint32_t depth_of(const voxel_grid *grid, const crater_blast *blast) {
    const uint32_t flat = (uint32_t)blast->radius, whole = flat * CRATER_TENTHS;
    if (blast->algorithm != MK3)
        return blast->algorithm == MK0 ? whole : flat;
    const uint32_t raised = flat + CRATER_TENTHS * (uint32_t)height_over_ground(grid, blast);
    return raised < whole ? raised : whole;
}

static crater_voxel for_stages(voxel at) {
    return (crater_voxel){at.x, at.y, at.z};
}

static void add_dispatch(plan *target, const crater_scene *crater, const row_list *rows,
                         crater_phase phase) {
    const crater_blast *blast = &crater->blasts[phase.blast];
    crater_job *common = &phase.arguments.job;
    common->size = for_stages(crater->grid.size);
    common->bricks = for_stages(crater->grid.bricks);
    common->burst = for_stages(crater_burst(blast));
    common->radius = blast->radius;
    common->costs = table_start(crater, rows, phase.blast);
    if (runs(&phase, "crater.shape"))
        phase.arguments.shape.depth = depth_of(&crater->grid, blast);
    if (runs(&phase, "crater.release"))
        phase.arguments.release.outbox_chunks = crater->schedule.outbox_chunks;
    plan_order_during(target, phase.stage, common->slice, &phase.arguments, phase.during);
}

static void add_standby(plan *target, const crater_schedule *schedule, const stage *wanted) {
    uint32_t most = 0;
    for (const crater_phase *phase = schedule->phases;
         phase < schedule->phases + schedule->phase_count; phase++)
        if (runs(phase, wanted->name) && phase->arguments.job.slice > most)
            most = phase->arguments.job.slice;
    if (most)
        plan_add_standby(target, (dispatch_request){wanted, .count = most});
}

bool crater_build(const void *setup, plan *target, failure *why) {
    const crater_scene *crater = setup;
    const crater_schedule *schedule = &crater->schedule;
    row_list rows = {.count = 1};
    add_blocks(target, &crater->grid);
    add_traits(target, crater, &rows);
    add_costs(target, crater, &rows);
    add_headings(target, schedule);
    add_list(target, "crater.columns", &schedule->columns);
    add_list(target, "crater.chunks", &schedule->chunks);

    const size_t mask_words = grid_brick_count(&crater->grid) * CRATER_BRICK_WORDS;
    add_words(target, "crater.rays", LANE_STATE, schedule->ray_words);
    add_words(target, "crater.marked", LANE_STATE, mask_words);
    add_words(target, "crater.gone", LANE_STATE, mask_words);
    add_words(target, "crater.told", LANE_STATE, mask_words);
    add_words(target, "crater.outbox", LANE_STATE, schedule->outbox_chunks * CRATER_CHUNK_WORDS);
    const stage *const stages[] = {crater_shape_stage(), crater_trace_stage(),
                                   crater_erase_stage(), crater_pierce_stage(),
                                   crater_split_stage(), crater_release_stage()};
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        add_standby(target, schedule, stages[i]);
    for (size_t i = 0; i < schedule->phase_count; i++)
        add_dispatch(target, crater, &rows, schedule->phases[i]);
    return plan_check(target, why);
}
