/* Where the bodies are. */
#include "formats/json.h"
#include "systems/bodies/bodies.h"

bodies_view bodies_view_of(const bodies_scene *setup, const plan *state) {
    return (bodies_view){.count = setup->capacity.bodies,
                         .shape_count = setup->capacity.shapes,
                         .stride = PLANE_STRIDE(setup->capacity.bodies),
                         .ledger = plan_values(state, "bodies.ledger", 0),
                         .traits = plan_values(state, "bodies.traits", 0),
                         .shapes = plan_values(state, "bodies.shapes", 0),
                         .hulls = plan_values(state, "bodies.hulls", 0),
                         .reach = plan_values(state, "bodies.reach", 0),
                         .pose = plan_values(state, "bodies.pose", 0),
                         .motion = plan_values(state, "bodies.motion", 0),
                         .island = plan_values(state, "bodies.island", 0)};
}

static triple planes_at(const bodies_view *view, const float *planes, int first, int body) {
    const float *x = planes + first * view->stride + body;
    return triple_of((vec3){x[0], x[view->stride], x[2 * view->stride]});
}

bodies_state bodies_state_of(const bodies_view *view, int body) {
    const int role = view->traits[body].role;
    return (bodies_state){
        .position = planes_at(view, view->pose, 0, body),
        .axis = planes_at(view, view->pose, BODIES_ROTATION, body),
        .w = (double)view->pose[(BODIES_POSE_PLANES - 1) * view->stride + body],
        .velocity = planes_at(view, view->motion, 0, body),
        .spin = planes_at(view, view->motion, BODIES_ANGULAR, body),
        .mass = view->ledger[body].type == BODIES_DYNAMIC ? (double)view->ledger[body].mass : 0,
        .awake = (role == BODIES_DYNAMIC || role == BODIES_KINEMATIC) &&
                 view->island[body] == BODIES_AWAKE,
    };
}

static json_t *json_of(triple a) {
    return json_pack("[fff]", a.x, a.y, a.z);
}

json_t *bodies_summarize(const void *setup, const plan *state) {
    const bodies_view view = bodies_view_of(setup, state);
    const lane *crowded = plan_find_lane(state, "bodies.crowded");
    json_t *list = json_array();
    int awake = 0;
    for (int body = 0; body < view.count; body++) {
        if (!view.ledger[body].live)
            continue;
        const bodies_state now = bodies_state_of(&view, body);
        awake += now.awake;
        list = json_with_item(list, json_pack("{sI sf so s[ffff] so so sb}", "number",
                                              (json_int_t)view.ledger[body].number, "mass",
                                              now.mass, "position", json_of(now.position),
                                              "rotation", now.axis.x, now.axis.y, now.axis.z, now.w,
                                              "velocity", json_of(now.velocity), "angular_velocity",
                                              json_of(now.spin), "awake", now.awake));
    }
    return json_pack("{si sI so}", "awake", awake, "crowded",
                     (json_int_t)(crowded ? *(const uint32_t *)crowded->data : 0), "list", list);
}
