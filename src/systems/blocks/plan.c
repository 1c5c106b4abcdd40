/* The blocks' lanes, first state and dispatches. */
#include "core/list.h"
#include "core/numeric.h"
#include "systems/blocks/blocks.h"
#include "systems/common/lanes.h"

#include <string.h>

typedef struct {
    plan *target;
    blocks_params params;
    uint32_t cells, slots;
} builder;

static void add_lanes(const builder *work, const blocks_scene *blocks) {
    const uint32_t cells = work->cells, slots = work->slots, rays = blocks->capacity;
    const uint32_t pressed = blocks->has_lanes_for[MODEL_PRESSURE] ? cells : 1;
    const uint32_t nodes = blocks->has_lanes_for[MODEL_LATTICE] ? cells : 1;
    const uint32_t spokes = blocks->spokes.count + (blocks->spare ? BLOCKS_COMMAND_SPOKES : 0);
    const lane_row lanes[] = {
        {"blocks.legend", LANE_CONSTANT, LANE_STRUCT, BLOCKS_MAX_KINDS * WORDS_OF(blocks_material),
         1},
        /* Only the host writes these three. */
        {"blocks.kind", LANE_STATE, LANE_UINT, cells, 1},
        {"blocks.charges", LANE_STATE, LANE_STRUCT, slots * WORDS_OF(blocks_charge), 1},
        {"blocks.spokes", LANE_STATE, LANE_STRUCT, spokes * WORDS_OF(blocks_ray_direction), 1},

        {"blocks.hardness", LANE_STATE, LANE_UINT, cells, 1},
        {"blocks.health", LANE_STATE, LANE_UINT, cells, 1},
        {"blocks.fuses", LANE_STATE, LANE_UINT, slots, 1},
        {"blocks.rays", LANE_STATE, LANE_STRUCT, rays * WORDS_OF(blocks_ray), 1},
        {"blocks.legs", LANE_STATE, LANE_STRUCT, blocks->trace * WORDS_OF(blocks_leg), 1},
        {"blocks.fields", LANE_STATE, LANE_UINT, (BLOCKS_MODELS - 1) * FIELD_WORDS, 1},
        {"blocks.pressure", LANE_STATE, LANE_UINT, pressed, 1},
        {"blocks.still", LANE_STATE, LANE_FLOAT, nodes, 1},
        {"blocks.straight", LANE_STATE, LANE_FLOAT, nodes, SIDES},
        {"blocks.diagonal", LANE_STATE, LANE_FLOAT, nodes, LINKS - SIDES},
        {"blocks.ledger", LANE_STATE, LANE_UINT, 2 * ENTRY_COUNT, 1},
        {"events", LANE_STATE, LANE_STRUCT, slots * WORDS_OF(event_slot), 1},
        {"done", LANE_STATE, LANE_UINT, 1, 1},

        {"blocks.tally", LANE_CLEARED, LANE_UINT, ENTRY_COUNT, 1},
        {"blocks.blows", LANE_CLEARED, LANE_UINT, BLOW_SUM(cells), 1},
        {"blocks.load", LANE_CLEARED, LANE_UINT, nodes, 1},

        {"blocks.pressed", LANE_TRANSIENT, LANE_UINT, pressed, 1},
        {"blocks.spokes_wanted", LANE_TRANSIENT, LANE_UINT, slots, 1},
        {"blocks.wanted", LANE_TRANSIENT, LANE_UINT, rays, 1},
        {"blocks.chosen", LANE_TRANSIENT, LANE_STRUCT, rays * WORDS_OF(list_origin), 1},
        {"blocks.stops", LANE_TRANSIENT, LANE_STRUCT, rays * WORDS_OF(list_origin), 1},
        {"blocks.strikes", LANE_TRANSIENT, LANE_STRUCT, rays * WORDS_OF(blocks_ray_hit), 1},
        {"blocks.waiting", LANE_TRANSIENT, LANE_STRUCT, rays * WORDS_OF(blocks_ray), 1},
    };
    add_lane_rows(work->target, lanes, COUNT_OF(lanes));

    plan_add_extent(work->target, "blocks.slots", LANE_CONSTANT, slots);
    plan_add_extent(work->target, "blocks.live", LANE_STATE, 0);
    const char *const counts[] = {"blocks.kept", "blocks.born", "blocks.stopped",
                                  "blocks.pressure_cells", "blocks.lattice_cells"};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        plan_add_extent(work->target, counts[i], LANE_TRANSIENT, 0);
}

static void add_fixed(const builder *work, const stage *added, uint32_t count) {
    plan_add_dispatch(work->target, (dispatch_request){added, count, .arguments = &work->params});
}

static void add_over_rays(const builder *work, const stage *added, const char *counted_by,
                          uint32_t period) {
    plan_add_list_dispatch(
        work->target, counted_by,
        (dispatch_request){added, work->params.capacity, period, .arguments = &work->params});
}

static void add_over_cells(const builder *work, const stage *added, const char *counted_by) {
    plan_add_list_dispatch(work->target, counted_by,
                           (dispatch_request){added, work->cells, .arguments = &work->params});
}

typedef struct {
    const char *live, *wanted, *made, *origins;
} lane_names;

static void add_choice(const builder *work, lane_names names, uint32_t period) {
    plan *target = work->target;
    plan_add_compaction(target, (compaction){plan_find_lane(target, names.live),
                                             plan_find_lane(target, names.wanted),
                                             plan_find_lane(target, names.made),
                                             plan_find_lane(target, names.origins),
                                             work->params.overflow, period});
}

static void add_sweep(const builder *work) {
    add_over_rays(work, blocks_mark_stage(), "live", SWEEP_PERIOD);
    add_choice(work, (lane_names){"blocks.live", "blocks.wanted", "blocks.kept", "blocks.chosen"},
               SWEEP_PERIOD);
    add_over_rays(work, blocks_gather_stage(), "kept", SWEEP_PERIOD);
    add_over_rays(work, blocks_restore_stage(), "live", SWEEP_PERIOD);
}

static void add_firing(const builder *work) {
    add_fixed(work, blocks_fire_stage(), work->slots);
    add_choice(work,
               (lane_names){"blocks.slots", "blocks.spokes_wanted", "blocks.born", "blocks.chosen"},
               1);
    add_fixed(work, blocks_muster_stage(), 1);
    add_over_rays(work, blocks_launch_stage(), "born", 1);
}

static void add_rays(const builder *work) {
    add_over_rays(work, blocks_fly_stage(), "live", 1);
    add_choice(work, (lane_names){"blocks.live", "blocks.wanted", "blocks.stopped", "blocks.stops"},
               1);
    if (work->params.trace)
        add_over_rays(work, blocks_trace_stage(), "stopped", 1);
    add_over_rays(work, blocks_bounce_stage(), "stopped", 1);
    add_over_rays(work, blocks_harm_stage(), "stopped", 1);
    add_choice(work,
               (lane_names){"blocks.stopped", "blocks.wanted", "blocks.born", "blocks.chosen"}, 1);
    add_over_rays(work, blocks_split_stage(), "born", 1);
}

/* The lattice is last, so that its rounding on an inexact device reaches no other model within a
 * substep. */
static void add_grids(const builder *work, const blocks_scene *blocks) {
    if (blocks->has_lanes_for[MODEL_PRESSURE]) {
        add_over_cells(work, blocks_press_stage(), "pressure_cells");
        add_over_cells(work, blocks_crush_stage(), "pressure_cells");
    }
    if (blocks->has_lanes_for[MODEL_LATTICE]) {
        add_over_cells(work, blocks_collide_stage(), "lattice_cells");
        add_over_cells(work, blocks_stream_stage(), "lattice_cells");
        add_over_cells(work, blocks_jolt_stage(), "lattice_cells");
    }
}

void blocks_enqueue_fill(const blocks_scene *blocks, queue *target, cell_box box,
                         uint32_t substep) {
    if (box.left >= box.right || box.top >= box.bottom)
        return;
    const blocks_fill_params params = {box.top * blocks->width + box.left, box.right - box.left,
                                       blocks->width};
    queue_add(target, blocks_fill_stage(), (uint32_t)(params.box_width * (box.bottom - box.top)),
              &params, substep);
}

/* Returns the box that holds every block. */
static cell_box write_kinds(const blocks_scene *blocks, uint32_t *kinds) {
    cell_box box = {blocks->width, blocks->height, 0, 0};
    for (int y = 0, cell = 0; y < blocks->height; y++)
        for (int x = 0; x < blocks->width; x++, cell++) {
            kinds[cell] = blocks->cells[cell];
            if (kinds[cell])
                box = (cell_box){x < box.left ? x : box.left, y < box.top ? y : box.top,
                                 x < box.right ? box.right : x + 1, y + 1};
        }
    return box;
}

static void write_first_state(const blocks_scene *blocks, const plan *target, queue *script) {
    blocks_material *legend = plan_values(target, "blocks.legend", 0);
    for (size_t kind = 0; kind < BLOCKS_MAX_KINDS; kind++)
        legend[kind] = blocks->legend[kind].stuff;
    memcpy(plan_values(target, "blocks.charges", 0), blocks->charges,
           blocks->charge_count * sizeof(blocks_charge));
    memcpy(plan_values(target, "blocks.spokes", 0), blocks->spokes.items,
           blocks->spokes.count * sizeof(blocks_ray_direction));
    blocks_enqueue_fill(blocks, script, write_kinds(blocks, plan_values(target, "blocks.kind", 0)),
                        0);
    for (uint32_t slot = 0; slot < blocks->scripted; slot++)
        queue_add(script, blocks_light_stage(), 1, &(blocks_light_params){slot},
                  blocks_due(&blocks->charges[slot]));
}

bool blocks_build(const void *setup, plan *target, queue *script, failure *why) {
    const blocks_scene *blocks = setup;
    const uint32_t slots = blocks->charge_count + blocks->spare;
    builder work = {target,
                    {blocks->width, blocks->height, blocks->capacity, blocks->trace,
                     .relaxation = setup_stored(1 / (3 * blocks->viscosity + 0.5))},
                    (uint32_t)blocks_cell_count(blocks),
                    slots ? slots : 1};
    for (size_t i = 0; i < blocks->scripted; i++)
        if (blocks_due(&blocks->charges[i]) > work.params.last_due)
            work.params.last_due = blocks_due(&blocks->charges[i]);
    add_lanes(&work, blocks);
    work.params.overflow =
        plan_add_clamp(target, "blocks.rays", BLOCKS_CLAMPED_EVENT, (float)blocks->capacity);
    add_sweep(&work);
    add_firing(&work);
    add_rays(&work);
    add_grids(&work, blocks);
    add_fixed(&work, blocks_book_stage(), 1);
    plan_add_template(target, (dispatch_request){blocks_fill_stage(), .count = work.cells});
    plan_add_template(target, (dispatch_request){blocks_light_stage(), .count = 1});
    if (plan_check(target, why))
        write_first_state(blocks, target, script);
    return queue_check(script, why);
}
