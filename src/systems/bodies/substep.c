/* The lanes and dispatches of a substep of bodies. */
#include "core/list.h"
#include "systems/bodies/bodies.h"
#include "systems/bodies/ground_layout.h"
#include "systems/bodies/solver_layout.h"
#include "systems/common/lanes.h"
#include "systems/common/reading.h"

#include <stdio.h>

#define MOST_TURN (M_PI / 4) /* in a substep */
#define CONTACT_PERIOD 8.0   /* slices: of a contact, as a spring */
#define CONTACT_DAMPING 10.0 /* times the critical */
#define FIXED_STIFFER 2.0    /* in frequency: a contact with what has no mass */
#define ISLAND_INTERVAL 0.1  /* s between searches for islands that may sleep */
enum {
    GRID_WORDS_PER_SHAPE = 16,
    LEAST_GRID_WORDS = 1024,
    /* A worker's number is multiplied by the pairs. */
    MOST_WORKERS = INT32_MAX / BODIES_MAX_CONTACTS,
    /* A contact that is left over overflows, and tries again in the next substep. */
    COLOURING_ROUNDS = 4,
};

_Static_assert(BODIES_MAX_CONTACTS <= 1 << OCCLUDER_INDEX_BITS, "an occluder names any pair");

static uint32_t grid_words(const bodies_scene *setup) {
    uint32_t words = LEAST_GRID_WORDS;
    while (words < GRID_WORDS_PER_SHAPE * (uint32_t)setup->capacity.shapes)
        words *= 2;
    return words;
}

static void set_spring(double period, double damping, double slice, float *recovery,
                       float *softness) {
    const double phase = 2 * M_PI / period, stiffness = phase * (2 * damping + phase);
    *recovery = (float)(phase * phase / stiffness / slice);
    *softness = (float)(stiffness / (1 + stiffness));
}

static bodies_params params_of(const bodies_scene *setup) {
    const double slice = setup->substep / setup->slices;
    bodies_params params = {
        .stride = PLANE_STRIDE(setup->capacity.bodies),
        .bodies = setup->capacity.bodies,
        .shapes = setup->capacity.shapes,
        .slots = setup->neighbours,
        .grid_mask = grid_words(setup) - 1,
        .workers = setup->capacity.shapes < MOST_WORKERS ? setup->capacity.shapes : MOST_WORKERS,
        .step = (float)setup->substep,
        .slice = (float)slice,
        .inverse_slice = (float)(1 / slice),
        .gravity_x = setup_stored(setup->gravity[0]),
        .gravity_y = setup_stored(setup->gravity[1]),
        .gravity_z = setup_stored(setup->gravity[2]),
        .max_speed = (float)setup->max_speed,
        .max_spin = (float)(MOST_TURN / setup->substep),
        .patience = (int)substeps_in(setup->sleep_after, setup->substep),
        .hit_speed = (float)setup->hits.speed,
        .most_hits = setup->hits.most,
        .first_hit = setup->capacity.blasts,
        .ground = bodies_ground_slot(setup),
    };
    set_spring(CONTACT_PERIOD, CONTACT_DAMPING, slice, &params.recovery, &params.softness);
    set_spring(CONTACT_PERIOD / FIXED_STIFFER, CONTACT_DAMPING, slice, &params.fixed_recovery,
               &params.fixed_softness);
    return params;
}

typedef struct {
    plan *target;
    bodies_params params;
    uint32_t bodies, shapes, pairs; /* the most of each */
    uint32_t period, fault;
    const lane *batches[BODIES_BATCHES]; /* the extent of each colour */
} builder;

static bool has_ground(const builder *work) {
    return work->params.ground != BODIES_NONE;
}

/* The shapes, and then their tiles. */
static uint32_t proxy_count(const builder *work) {
    return work->shapes * (has_ground(work) ? 1 + BODIES_TILES : 1);
}

static void add_tile_lanes(const builder *work) {
    const lane_row lanes[] = {
        {"bodies.tilings", LANE_STATE, LANE_STRUCT, work->shapes * WORDS_OF(bodies_tiling), 1},
        {"bodies.solids", LANE_STATE, LANE_STRUCT, proxy_count(work) * WORDS_OF(bodies_shape), 1},
        {"bodies.shaken", LANE_TRANSIENT, LANE_INT, 1, 1},
    };
    add_lane_rows(work->target, lanes, COUNT_OF(lanes));
}

static void add_state(const builder *work) {
    const uint32_t words = work->params.grid_mask + 1;
    const lane_row lanes[] = {
        {"bodies.crowded", LANE_STATE, LANE_UINT, 1, 1},
        {"bodies.proxies", LANE_STATE, LANE_STRUCT, proxy_count(work) * WORDS_OF(bodies_proxy), 1},
        {"bodies.boxes", LANE_STATE, LANE_FLOAT, proxy_count(work) * BODIES_BOX_WORDS, 1},
        {"bodies.grid", LANE_STATE, LANE_INT, BODIES_GRID_WORDS(work->params.grid_mask), 1},
        {"bodies.stamps", LANE_STATE, LANE_UINT, words >> BODIES_STAMP_SHIFT, 1},
        {"bodies.order", LANE_CONSTANT, LANE_INT, work->shapes, 1},
        {"bodies.tree", LANE_STATE, LANE_FLOAT,
         BODIES_TREE_LEVELS * BODIES_TREE_NODES(work->shapes, 1) * BODIES_BOX_WORDS, 1},
        {"bodies.memory_count", LANE_STATE, LANE_INT, work->shapes, 1},
        {"bodies.partners", LANE_STATE, LANE_INT, work->pairs, 1},
        {"bodies.pairs", LANE_STATE, LANE_STRUCT, work->pairs * WORDS_OF(bodies_pair_state), 1},
        {"bodies.manifolds", LANE_STATE, LANE_FLOAT, work->pairs * MANIFOLD_WORDS, 1},
        {"bodies.memory", LANE_STATE, LANE_FLOAT, work->pairs * BODIES_MEMORY_WORDS, 1},
    };
    add_lane_rows(work->target, lanes, COUNT_OF(lanes));
}

/* Until a static shape has been boxed, every node of the tree is empty. */
static void start_broad_phase(const bodies_scene *setup, const builder *work) {
    bodies_proxy *proxies = plan_values(work->target, "bodies.proxies", 0);
    for (uint32_t shape = 0; shape < proxy_count(work); shape++)
        proxies[shape] = (bodies_proxy){.cell = BODIES_NO_CELL, .body = BODIES_NONE};
    const lane *tree = plan_find_lane(work->target, "bodies.tree");
    for (uint32_t word = 0; word < tree->count; word++)
        ((float *)tree->data)[word] = word % BODIES_BOX_WORDS < 3 ? BODIES_HUGE : -BODIES_HUGE;
    bodies_order_statics(setup, work->target);
}

static void add_scratch(builder *work) {
    static const char *const extents[] = {"body", "shape", "worker", "search",  "grid",
                                          "tree", "pair",  "awake",  "contact", "gather"};
    const uint32_t bodies = work->bodies, pairs = work->pairs;
    const uint32_t places = (pairs / BODIES_BLOCK + BODIES_BATCHES) * BODIES_BLOCK;
    const lane_row lanes[] = {
        {"bodies.found", LANE_TRANSIENT, LANE_INT, pairs, 1},
        {"bodies.found_count", LANE_TRANSIENT, LANE_INT, work->shapes, 1},
        {"bodies.chosen", LANE_TRANSIENT, LANE_INT, work->shapes, 1},
        {"bodies.wanted", LANE_TRANSIENT, LANE_UINT, pairs > bodies ? pairs : bodies, 1},
        {"bodies.pair_list", LANE_TRANSIENT, LANE_STRUCT, pairs * WORDS_OF(list_origin), 1},
        {"bodies.candidates", LANE_TRANSIENT, LANE_STRUCT, pairs * WORDS_OF(bodies_candidate), 1},
        {"bodies.axes", LANE_TRANSIENT, LANE_STRUCT, pairs * WORDS_OF(bodies_axes), 1},
        {"bodies.occluders", LANE_TRANSIENT, LANE_UINT, work->shapes * OCCLUDER_WAYS, 1},
        {"bodies.polygons", LANE_TRANSIENT, LANE_FLOAT,
         2 * BODIES_MAX_POLYGON * 3 * (uint32_t)PLANE_STRIDE(work->params.workers), 1},
        {"bodies.awake_list", LANE_TRANSIENT, LANE_STRUCT, bodies * WORDS_OF(list_origin), 1},
        {"bodies.movers", LANE_TRANSIENT, LANE_STRUCT, (bodies + 1) * WORDS_OF(bodies_mover), 1},
        {"bodies.inertias", LANE_TRANSIENT, LANE_STRUCT, bodies * WORDS_OF(bodies_inertia), 1},
        {"bodies.colours", LANE_TRANSIENT, LANE_INT, bodies, 1},
        {"bodies.bids", LANE_TRANSIENT, LANE_UINT, bodies, 1},
        {"bodies.splits", LANE_TRANSIENT, LANE_INT, bodies, 1},
        {"bodies.sums", LANE_TRANSIENT, LANE_INT, bodies * BODIES_SCREW_PLANES, 1},
        {"bodies.contact_list", LANE_TRANSIENT, LANE_STRUCT, pairs * WORDS_OF(list_origin), 1},
        {"bodies.contacts", LANE_TRANSIENT, LANE_STRUCT, pairs * WORDS_OF(bodies_contact), 1},
        {"bodies.counts", LANE_TRANSIENT, LANE_INT,
         (pairs / BODIES_SORT_GROUP + 1) * BODIES_BATCHES, 1},
        {"bodies.starts", LANE_TRANSIENT, LANE_INT, BODIES_BATCHES + 1, 1},
        {"bodies.ends", LANE_TRANSIENT, LANE_INT, 2 * places, 1},
        {"bodies.constraints", LANE_TRANSIENT, LANE_FLOAT, places * CONSTRAINT_WORDS, 1},
        {"bodies.impulses", LANE_TRANSIENT, LANE_FLOAT, places * IMPULSE_WORDS, 1},
        {"bodies.label", LANE_TRANSIENT, LANE_INT, bodies, 1},
        {"bodies.parent", LANE_TRANSIENT, LANE_UINT, bodies, 1},
    };
    add_lane_rows(work->target, lanes, COUNT_OF(lanes));
    char name[LANE_NAME_SIZE];
    for (size_t i = 0; i < COUNT_OF(extents); i++) {
        snprintf(name, sizeof name, "bodies.%s_extent", extents[i]);
        plan_add_extent(work->target, name, LANE_TRANSIENT, 0);
    }
    for (int colour = 0; colour < BODIES_BATCHES; colour++) {
        snprintf(name, sizeof name, "bodies.batch_extent_%d", colour);
        work->batches[colour] = plan_add_extent(work->target, name, LANE_TRANSIENT, 0);
    }
}

/* Over the list that the named extent counts, or with no name over `most` elements. */
static void add_pass(const builder *work, const stage *next, const char *extent, uint32_t most,
                     int pass) {
    bodies_params params = work->params;
    params.pass = pass;
    const dispatch_request request = {next, most, work->period, .arguments = &params};
    if (extent)
        plan_add_list_dispatch(work->target, extent, request);
    else
        plan_add_dispatch(work->target, request);
}

static void over_shapes(const builder *work, const stage *next) {
    add_pass(work, next, "shape_extent", work->shapes, 0);
}

static void over_awake(const builder *work, const stage *next, int pass) {
    add_pass(work, next, "awake_extent", work->bodies, pass);
}

static void over_contacts(const builder *work, const stage *next, int pass) {
    add_pass(work, next, "contact_extent", work->pairs, pass);
}

/* Makes a list from "bodies.wanted". Each has room for all that can be wanted. */
static void add_list(const builder *work, const char *live, const char *made, const char *origins) {
    const plan *lanes = work->target;
    plan_add_compaction(work->target, (compaction){plan_find_lane(lanes, live),
                                                   plan_find_lane(lanes, "bodies.wanted"),
                                                   plan_find_lane(lanes, made),
                                                   plan_find_lane(lanes, origins), work->fault, 1});
}

static void add_broad_phase(const builder *work) {
    plan_add_clear(work->target, plan_find_lane(work->target, "bodies.alarm"), 1);
    if (has_ground(work))
        add_pass(work, bodies_notice_stage(), NULL, 1, 0);
    add_pass(work, bodies_gate_stage(), NULL, 1, 0);
    over_shapes(work, bodies_bound_stage());
    if (has_ground(work))
        over_shapes(work, bodies_cover_stage());
    add_pass(work, bodies_survey_stage(), NULL, 1, 0);
    add_pass(work, bodies_erase_stage(), "grid_extent", BODIES_GRID_WORDS(work->params.grid_mask),
             0);
    add_pass(work, bodies_enter_stage(), "search_extent", work->shapes, 0);
    for (int level = 1; level <= BODIES_TREE_LEVELS; level++)
        add_pass(work, bodies_refit_stage(), "tree_extent", BODIES_TREE_NODES(work->shapes, 1),
                 level);
    add_pass(work, bodies_pair_stage(), "search_extent", work->shapes, 0);
    if (has_ground(work))
        add_pass(work, bodies_adjoin_stage(), "search_extent", work->shapes, 0);
    over_shapes(work, bodies_merge_stage());
    add_list(work, "bodies.shape_extent", "bodies.pair_extent", "bodies.pair_list");
}

static void add_narrow_phase(const builder *work) {
    add_pass(work, bodies_predict_stage(), "pair_extent", work->pairs, 0);
    add_pass(work, bodies_separate_stage(), "pair_extent", work->pairs, 0);
    add_pass(work, bodies_occlude_stage(), "pair_extent", work->pairs, 0);
    add_pass(work, bodies_collide_stage(), "worker_extent", (uint32_t)work->params.workers, 0);
    add_pass(work, bodies_activate_stage(), "body_extent", work->bodies, 0);
    add_list(work, "bodies.body_extent", "bodies.awake_extent", "bodies.awake_list");
    over_shapes(work, bodies_select_stage());
    add_list(work, "bodies.shape_extent", "bodies.contact_extent", "bodies.contact_list");
}

/* A colour has at most one contact for each body. */
static void add_for_colour(const builder *work, const stage *next, int colour, int pass,
                           bool is_list) {
    bodies_params params = work->params;
    params.pass = pass;
    params.colour = colour;
    const uint32_t most = !is_list ? 1 : colour == BODIES_UNCOLOURED ? work->pairs : work->bodies;
    const dispatch_request request = {next, most, .arguments = &params,
                                      .bind = {{"batch_extent", work->batches[colour]}}};
    if (is_list)
        plan_add_list_dispatch(work->target, "batch_extent", request);
    else
        plan_add_dispatch(work->target, request);
}

static void add_constraints(const builder *work) {
    over_awake(work, bodies_begin_stage(), 0);
    over_contacts(work, bodies_enlist_stage(), 0);
    for (int round = 0; round < COLOURING_ROUNDS; round++) {
        over_contacts(work, bodies_bid_stage(), round);
        over_contacts(work, bodies_colour_stage(), round);
    }
    over_contacts(work, bodies_count_stage(), 0);
    for (int colour = 0; colour < BODIES_BATCHES; colour++)
        add_for_colour(work, bodies_batch_stage(), colour, 0, false);
    over_contacts(work, bodies_prepare_stage(), 0);
}

static void add_solver_pass(const builder *work, int pass) {
    add_for_colour(work, bodies_overflow_stage(), BODIES_UNCOLOURED, pass, true);
    add_pass(work, bodies_gather_stage(), "gather_extent", work->bodies, 0);
    for (int colour = 0; colour < BODIES_COLOURS; colour++)
        add_for_colour(work, bodies_solve_stage(), colour, pass, true);
}

static void add_hits(const builder *work) {
    plan_add_extent(work->target, "bodies.hit_extent", LANE_TRANSIENT, 0);
    plan_add_lane(work->target, "bodies.hit_list", LANE_TRANSIENT, LANE_STRUCT,
                  work->pairs * WORDS_OF(list_origin), 1);
    add_list(work, "bodies.contact_extent", "bodies.hit_extent", "bodies.hit_list");
    add_pass(work, bodies_announce_stage(), "hit_extent", work->pairs, 0);
}

/* Restitution comes after the impulses are remembered, so that no bounce is a warm start. */
static void add_solver(const bodies_scene *setup, const builder *work) {
    add_solver_pass(work, BODIES_WARM_START);
    for (int slice = 0; slice < setup->slices; slice++) {
        if (slice > 0)
            over_awake(work, bodies_integrate_stage(), BODIES_ACCELERATE);
        add_solver_pass(work, BODIES_PUSH);
        over_awake(work, bodies_integrate_stage(), BODIES_MOVE);
        add_solver_pass(work, BODIES_RELAX);
    }
    over_contacts(work, bodies_remember_stage(), 0);
    add_solver_pass(work, BODIES_BOUNCE);
    over_awake(work, bodies_sweep_stage(), 0);
    if (setup->hits.most)
        add_hits(work);
    over_awake(work, bodies_finish_stage(), 0);
}

/* A round about halves the number of labels in an island, and mostly does far better. */
static void add_islands(const builder *work) {
    over_awake(work, bodies_seed_stage(), 0);
    for (uint32_t left = work->bodies; left; left /= 2) {
        over_contacts(work, bodies_link_stage(), 0);
        over_awake(work, bodies_flatten_stage(), left > 1 ? BODIES_EARLY_ROUND : BODIES_LAST_ROUND);
    }
    over_awake(work, bodies_sleep_stage(), 0);
}

void bodies_add_substep(const bodies_scene *setup, plan *target) {
    const uint32_t shapes = (uint32_t)setup->capacity.shapes;
    builder work = {target,
                    params_of(setup),
                    (uint32_t)setup->capacity.bodies,
                    shapes,
                    shapes * (uint32_t)setup->neighbours,
                    .period = 1};
    work.fault = plan_add_fault(target, "bodies.wanted", "a list has outgrown its room");
    add_state(&work);
    add_scratch(&work);
    if (has_ground(&work))
        add_tile_lanes(&work);
    if (target->trouble.code)
        return;
    start_broad_phase(setup, &work);
    add_broad_phase(&work);
    const size_t narrow_phase = target->dispatch_count;
    add_narrow_phase(&work);
    add_constraints(&work);
    add_solver(setup, &work);
    if (has_ground(&work))
        plan_rebind(target, narrow_phase, plan_find_lane(target, "bodies.shapes"),
                    plan_find_lane(target, "bodies.solids"));
    work.period = substeps_in(ISLAND_INTERVAL, setup->substep);
    add_islands(&work);
}
