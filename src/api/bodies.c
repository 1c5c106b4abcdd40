/* The rigid bodies that exist, and their shapes. */
#include "systems/bodies/bodies.h"
#include "api/listing.h"

_Static_assert(BRS_BODY_STATIC == BODIES_STATIC && BRS_BODY_KINEMATIC == BODIES_KINEMATIC &&
                   BRS_BODY_DYNAMIC == BODIES_DYNAMIC && BRS_MAX_HULL_POINTS == BODIES_MAX_POINTS,
               "types and limits are handed out as they are");

static void put(float target[3], triple value) {
    target[0] = (float)value.x;
    target[1] = (float)value.y;
    target[2] = (float)value.z;
}

static void add_body(const bodies_view *view, int body, listing list) {
    const bodies_record *record = &view->ledger[body];
    const bodies_state now = bodies_state_of(view, body);
    brs_body found = {record->number, (uint32_t)record->type, record->enabled != 0, now.awake,
                      .mass = (float)now.mass};
    put(found.position, now.position);
    put(found.rotation, now.axis);
    found.rotation[3] = (float)now.w;
    put(found.velocity, now.velocity);
    put(found.angular_velocity, now.spin);
    listing_add(list, &found, sizeof found);
}

static void add_shapes(const bodies_view *view, int body, listing list) {
    for (int next = view->traits[body].first_shape; next != BODIES_NONE;
         next = view->shapes[next].next) {
        const bodies_shape *own = &view->shapes[next];
        brs_body_shape found = {view->ledger[body].number, BRS_SHAPE_HULL, .radius = own->radius};
        if (own->hull < BODIES_HULL) {
            found.kind = (uint32_t)own->hull;
            put(found.center, triple_of(own->middle));
        } else {
            found.point_count = (uint32_t)view->hulls[own->hull].point_count;
        }
        if (found.kind == BRS_SHAPE_CAPSULE || found.kind == BRS_SHAPE_BOX)
            put(found.extent, triple_of(own->stretch));
        for (uint32_t i = 0; i < found.point_count; i++) {
            const vec3 at = HULL_POINT(view->hulls, own->hull, (int)i), by = own->stretch;
            put(found.points[i],
                triple_plus(triple_of(own->middle),
                            triple_of((vec3){at.x * by.x, at.y * by.y, at.z * by.z}), 1));
        }
        listing_add(list, &found, sizeof found);
    }
}

static bool list_each(brs_world *self, const char *const *lanes,
                      void (*add)(const bodies_view *view, int body, listing list), listing list,
                      failure *why) {
    api_system found;
    if (!api_find_system(self, bodies_system.name, &found, why) ||
        !api_fetch_named(self, &found, lanes, why))
        return false;
    const bodies_view view = bodies_view_of(found.setup, found.state);
    for (int body = 0; body < view.count; body++)
        if (view.ledger[body].live)
            add(&view, body, list);
    return true;
}

bool brs_get_bodies(brs_world *self, brs_body *bodies, size_t capacity, size_t *count,
                    brs_error *error) {
    static const char *const lanes[] = {"bodies.pose", "bodies.motion", "bodies.island", NULL};
    api_call call = call_begin();
    return call_end(
        &call,
        GIVEN_WORLD(call) && GIVEN_LISTING(call, bodies) &&
            list_each(self, lanes, add_body, (listing){bodies, capacity, count}, &call.why),
        error);
}

bool brs_get_body_shapes(brs_world *self, brs_body_shape *shapes, size_t capacity, size_t *count,
                         brs_error *error) {
    api_call call = call_begin();
    return call_end(
        &call,
        GIVEN_WORLD(call) && GIVEN_LISTING(call, shapes) &&
            list_each(self, NULL, add_shapes, (listing){shapes, capacity, count}, &call.why),
        error);
}
