/* The plan of bodies, and the one-shots that make up a blast and an edit. */
#include "core/common_stages.h"
#include "systems/bodies/bodies.h"
#include "systems/common/reading.h"

static void add_templates(plan *target, uint32_t bodies, const lane *alarm) {
    plan_add_refusal(target,
                     "blast: it would leave a body at 1e8 m/s or rad/s, or faster than that");
    plan_add_refusal(target, "blast: this substep has had as many as spare.blasts allows");
    plan_add_lane(target, "bodies.proposal", LANE_TRANSIENT, LANE_FLOAT, bodies,
                  BODIES_SCREW_PLANES);
    plan_add_lane(target, "bodies.struck", LANE_TRANSIENT, LANE_INT, bodies, 1);
    const stage *const stages[] = {bodies_arm_stage(),     bodies_check_stage(),
                                   bodies_commit_stage(),  bodies_wake_stage(),
                                   bodies_disturb_stage(), bodies_edit_stage()};
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        plan_add_template(target, (dispatch_request){stages[i], .count = bodies});
    plan_add_template(target,
                      (dispatch_request){common_fill_stage(), bodies, .bind = {{"target", alarm}}});
}

void bodies_enqueue_blast(const bodies_scene *setup, queue *target, bodies_blast blast,
                          uint32_t substep) {
    const uint32_t bodies = (uint32_t)setup->capacity.bodies;
    if (blast.shielding && setup->ground.voxel > 0)
        blast.shielding = BODIES_GROUND_SHIELDS;
    blast.stride = PLANE_STRIDE(setup->capacity.bodies);
    queue_add(target, common_fill_stage(), bodies, &(fill_params){0}, substep);
    queue_add(target, bodies_arm_stage(), 1, &blast, substep);
    queue_add(target, bodies_check_stage(), bodies, &blast, substep);
    queue_add(target, bodies_commit_stage(), bodies, &blast, substep);
    queue_add(target, bodies_wake_stage(), bodies, &(bodies_no_arguments){0}, substep);
}

static void enqueue_disturbance(const bodies_scene *setup, queue *target, bodies_change change,
                                uint32_t substep) {
    const uint32_t bodies = (uint32_t)setup->capacity.bodies;
    change.stride = PLANE_STRIDE(setup->capacity.bodies);
    queue_add(target, common_fill_stage(), bodies, &(fill_params){0}, substep);
    queue_add(target, bodies_disturb_stage(), bodies, &change, substep);
    queue_add(target, bodies_wake_stage(), bodies, &(bodies_no_arguments){0}, substep);
}

/* Sleepers wake where a body was. Where it comes to be, its contacts wake them, unless it is
 * static. A body that is new was nowhere, and in no island. */
void bodies_enqueue_change(const bodies_scene *setup, queue *target, bodies_change change,
                           bool is_static, bool is_new, uint32_t substep) {
    change.stride = PLANE_STRIDE(setup->capacity.bodies);
    if (is_static)
        change.sets = (change.sets | BODIES_STOP) & ~BODIES_SET_ASLEEP;
    if (!is_new)
        enqueue_disturbance(setup, target, change, substep);
    queue_add(target, bodies_edit_stage(), 1, &change, substep);
    if (is_static && change.reach >= 0)
        enqueue_disturbance(setup, target, change, substep);
}

static void add_script(const bodies_scene *setup, queue *target) {
    const bodies_view view = bodies_view_of(setup, target->plan);
    for (const bodies_entry *edit = setup->scripted; edit < setup->scripted + setup->scripted_count;
         edit++) {
        bodies_change change = bodies_change_of(edit);
        if (change.sets & (BODIES_SET_POSITION | BODIES_SET_ROTATION))
            change.reach = view.reach[edit->body];
        bodies_enqueue_change(setup, target, change, view.ledger[edit->body].type == BODIES_STATIC,
                              false, substeps_in(edit->time, setup->substep));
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
    const uint32_t bodies = (uint32_t)own->capacity.bodies;
    bodies_add_lanes(own, target, script);
    bodies_add_ground(own, target);
    const lane *alarm = plan_add_lane(target, "bodies.alarm", LANE_TRANSIENT, LANE_INT, bodies, 1);
    if (!own->frozen)
        bodies_add_substep(own, target);
    add_templates(target, bodies, alarm);
    if (!target->trouble.code)
        add_script(own, script);
    return queue_check(script, why);
}
