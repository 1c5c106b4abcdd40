/* A substep of bodies, and the one-shots that make up a blast and an edit. */
#include "core/common_stages.h"
#include "systems/bodies/bodies.h"
#include "systems/common/reading.h"

#define MOST_TURN (M_PI / 4) /* in a substep */
#define CONTACT_PERIOD 8.0   /* slices: of a contact, as a spring */
#define CONTACT_DAMPING 10.0 /* times the critical */
#define ISLAND_INTERVAL 0.1  /* s between searches for islands that may sleep */
enum { GRID_WORDS_PER_SHAPE = 16, LEAST_GRID_WORDS = 1024 };

static uint32_t grid_words(const bodies_scene *setup) {
    uint32_t words = LEAST_GRID_WORDS;
    while (words < GRID_WORDS_PER_SHAPE * (uint32_t)setup->capacity.shapes)
        words *= 2;
    return words;
}

static bodies_params params_of(const bodies_scene *setup) {
    const double slice = setup->substep / setup->slices, phase = 2 * M_PI / CONTACT_PERIOD;
    const double stiffness = phase * (2 * CONTACT_DAMPING + phase);
    return (bodies_params){
        .stride = PLANE_STRIDE(setup->capacity.bodies),
        .shapes = setup->capacity.shapes,
        .slots = setup->neighbours,
        .grid_mask = grid_words(setup) - 1,
        .step = (float)setup->substep,
        .slice = (float)slice,
        .inverse_slice = (float)(1 / slice),
        .gravity_x = setup_stored(setup->gravity[0]),
        .gravity_y = setup_stored(setup->gravity[1]),
        .gravity_z = setup_stored(setup->gravity[2]),
        .max_speed = (float)setup->max_speed,
        .max_spin = (float)(MOST_TURN / setup->substep),
        .recovery = (float)(phase * phase / stiffness / slice),
        .softness = (float)(stiffness / (1 + stiffness)),
        .patience = (int)substeps_in(setup->sleep_after, setup->substep),
    };
}

typedef struct {
    plan *target;
    bodies_params params;
    uint32_t bodies, shapes, period;
} builder;

static const lane *add_scratch(const builder *work, const char *name, lane_type type,
                               uint32_t count) {
    return plan_add_lane(work->target, name, LANE_TRANSIENT, type, count, 1);
}

static void add_pass(const builder *work, const stage *next, uint32_t count, int pass) {
    bodies_params params = work->params;
    params.pass = pass;
    plan_add_dispatch(work->target,
                      (dispatch_request){next, count, work->period, .arguments = &params});
}

static void add_contacts(const builder *work, const lane *alarm) {
    const uint32_t slots = work->shapes * (uint32_t)work->params.slots;
    plan_add_lane(work->target, "bodies.crowded", LANE_STATE, LANE_UINT, 1, 1);
    add_scratch(work, "bodies.movers", LANE_STRUCT, work->bodies * WORDS_OF(bodies_mover));
    add_scratch(work, "bodies.tally", LANE_INT, work->bodies);
    add_scratch(work, "bodies.boxes", LANE_STRUCT, work->shapes * WORDS_OF(bodies_box));
    add_scratch(work, "bodies.pairs", LANE_INT, slots);
    add_scratch(work, "bodies.pair_count", LANE_INT, work->shapes);
    add_scratch(work, "bodies.partings", LANE_STRUCT, slots * WORDS_OF(bodies_separating_axes));
    add_scratch(work, "bodies.parting_count", LANE_INT, work->shapes);
    add_scratch(work, "bodies.touches", LANE_STRUCT,
                slots * BODIES_MAX_MANIFOLD_POINTS * WORDS_OF(bodies_contact_point));
    add_scratch(work, "bodies.contacts", LANE_STRUCT, slots * WORDS_OF(bodies_contact));
    add_scratch(work, "bodies.polygons", LANE_FLOAT, work->shapes * 2 * BODIES_POLYGON_WORDS);
    add_scratch(work, "bodies.contact_count", LANE_INT, work->shapes);
    plan_add_clear(work->target,
                   add_scratch(work, "bodies.grid", LANE_INT, work->params.grid_mask + 2), 1);
    plan_add_clear(work->target, alarm, 1);
    add_pass(work, bodies_begin_stage(), work->bodies, 0);
    add_pass(work, bodies_bound_stage(), work->shapes, 0);
    add_pass(work, bodies_pair_stage(), work->shapes, 0);
    add_pass(work, bodies_separate_stage(), work->shapes, BODIES_OF_WAKEFUL);
    add_pass(work, bodies_collide_stage(), work->shapes, BODIES_OF_WAKEFUL);
    add_pass(work, bodies_wake_stage(), work->bodies, 0);
    add_pass(work, bodies_separate_stage(), work->shapes, BODIES_OF_WOKEN);
    add_pass(work, bodies_collide_stage(), work->shapes, BODIES_OF_WOKEN);
}

static void add_solver(const builder *work, int slices) {
    const uint32_t slots = work->shapes * (uint32_t)work->params.slots;
    plan_add_lane(work->target, "bodies.memory_count", LANE_STATE, LANE_INT, work->shapes, 1);
    plan_add_lane(work->target, "bodies.partners", LANE_STATE, LANE_INT, slots, 1);
    plan_add_lane(work->target, "bodies.memory", LANE_STATE, LANE_FLOAT,
                  slots * BODIES_MEMORY_WORDS, 1);
    plan_add_clear(work->target,
                   add_scratch(work, "bodies.kicks", LANE_INT, work->bodies * BODIES_SCREW_PLANES),
                   1);
    add_pass(work, bodies_prepare_stage(), work->shapes, 0);
    for (int slice = 1; slice <= slices; slice++) {
        add_pass(work, bodies_gather_stage(), work->bodies, BODIES_ACCELERATE);
        add_pass(work, bodies_solve_stage(), work->shapes, BODIES_PUSH);
        add_pass(work, bodies_gather_stage(), work->bodies, BODIES_MOVE);
        add_pass(work, bodies_solve_stage(), work->shapes,
                 slice < slices ? BODIES_RELAX : BODIES_RELAX_LAST);
    }
    add_pass(work, bodies_finish_stage(), work->bodies, 0);
    add_pass(work, bodies_remember_stage(), work->shapes, 0);
}

/* A round about halves the number of labels in an island, and mostly does far better. */
static void add_islands(const builder *work) {
    add_scratch(work, "bodies.label", LANE_INT, work->bodies);
    add_scratch(work, "bodies.parent", LANE_UINT, work->bodies);
    add_pass(work, bodies_seed_stage(), work->bodies, 0);
    for (uint32_t left = work->bodies; left; left /= 2) {
        add_pass(work, bodies_link_stage(), work->shapes, 0);
        add_pass(work, bodies_flatten_stage(), work->bodies,
                 left > 1 ? BODIES_EARLY_ROUND : BODIES_LAST_ROUND);
    }
    add_pass(work, bodies_sleep_stage(), work->bodies, 0);
}

static void add_templates(const builder *work, const lane *alarm) {
    plan_add_refusal(work->target,
                     "blast: it would leave a body at 1e8 m/s or rad/s, or faster than that");
    plan_add_refusal(work->target, "blast: this substep has had as many as spare.blasts allows");
    plan_add_lane(work->target, "bodies.proposal", LANE_TRANSIENT, LANE_FLOAT, work->bodies,
                  BODIES_SCREW_PLANES);
    add_scratch(work, "bodies.struck", LANE_INT, work->bodies);
    const stage *const stages[] = {bodies_arm_stage(),     bodies_check_stage(),
                                   bodies_commit_stage(),  bodies_wake_stage(),
                                   bodies_disturb_stage(), bodies_edit_stage()};
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        plan_add_template(work->target, (dispatch_request){stages[i], .count = work->bodies});
    plan_add_template(work->target, (dispatch_request){common_fill_stage(), work->bodies,
                                                       .bind = {{"target", alarm}}});
}

void bodies_enqueue_blast(const bodies_scene *setup, queue *target, bodies_blast blast,
                          uint32_t substep) {
    const uint32_t bodies = (uint32_t)setup->capacity.bodies;
    blast.stride = PLANE_STRIDE(setup->capacity.bodies);
    queue_add(target, common_fill_stage(), bodies, &(fill_params){0}, substep);
    queue_add(target, bodies_arm_stage(), 1, &blast, substep);
    queue_add(target, bodies_check_stage(), bodies, &blast, substep);
    queue_add(target, bodies_commit_stage(), bodies, &blast, substep);
    queue_add(target, bodies_wake_stage(), bodies, &(bodies_params){0}, substep);
}

void bodies_enqueue_disturbance(const bodies_scene *setup, queue *target, bodies_change change,
                                uint32_t substep) {
    const uint32_t bodies = (uint32_t)setup->capacity.bodies;
    change.stride = PLANE_STRIDE(setup->capacity.bodies);
    queue_add(target, common_fill_stage(), bodies, &(fill_params){0}, substep);
    queue_add(target, bodies_disturb_stage(), bodies, &change, substep);
    queue_add(target, bodies_wake_stage(), bodies, &(bodies_params){0}, substep);
}

/* Sleepers wake where a body was. Where it comes to be, its contacts wake them, unless it is
 * static. */
void bodies_enqueue_change(const bodies_scene *setup, queue *target, bodies_change change,
                           bool is_static, uint32_t substep) {
    change.stride = PLANE_STRIDE(setup->capacity.bodies);
    if (is_static)
        change.sets = (change.sets | BODIES_STOP) & ~BODIES_SET_ASLEEP;
    bodies_enqueue_disturbance(setup, target, change, substep);
    queue_add(target, bodies_edit_stage(), 1, &change, substep);
    if (is_static && change.reach >= 0)
        bodies_enqueue_disturbance(setup, target, change, substep);
}

static void add_script(const bodies_scene *setup, queue *target) {
    const bodies_view view = bodies_view_of(setup, target->plan);
    for (const bodies_entry *edit = setup->scripted; edit < setup->scripted + setup->scripted_count;
         edit++) {
        bodies_change change = bodies_change_of(edit);
        if (change.sets & (BODIES_SET_POSITION | BODIES_SET_ROTATION))
            change.reach = view.reach[edit->body];
        bodies_enqueue_change(setup, target, change, view.ledger[edit->body].type == BODIES_STATIC,
                              substeps_in(edit->time, setup->substep));
    }
    for (size_t i = 0; i < setup->charge_count; i++) {
        bodies_blast blast = bodies_blast_of(&setup->charges[i]);
        blast.first_event = blast.last_event = (int)i;
        bodies_enqueue_blast(setup, target, blast,
                             substeps_in(setup->charges[i].def.time, setup->substep));
    }
}

bool bodies_build(const void *setup, plan *target, queue *script, failure *why) {
    const bodies_scene *own = setup;
    builder work = {target, params_of(own), (uint32_t)own->capacity.bodies,
                    (uint32_t)own->capacity.shapes, 1};
    bodies_add_lanes(own, target, script);
    const lane *alarm = add_scratch(&work, "bodies.alarm", LANE_INT, work.bodies);
    if (!own->frozen) {
        add_contacts(&work, alarm);
        add_solver(&work, own->slices);
        work.period = substeps_in(ISLAND_INTERVAL, own->substep);
        add_islands(&work);
    }
    add_templates(&work, alarm);
    if (!target->trouble.code)
        add_script(own, script);
    return queue_check(script, why);
}
