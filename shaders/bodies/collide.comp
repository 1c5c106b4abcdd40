// Contact manifolds.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_COLLIDE)

#include "bodies/manifold.glsl"

void involve(int body) {
    if (lane_movers[body].inverse_mass <= 0.0)
        return;
    atomicAdd(lane_tally[body], 1);
    if (lane_island[body] != BODIES_AWAKE)
        atomicOr(lane_alarm[lane_island[body]], 1);
}

bool meet(bodies_separating_axes parting, int shape, int at) {
    bodies_shape a = lane_shapes[parting.a];
    bodies_shape b = lane_shapes[parting.b];
    frame a_world = LOAD_FRAME(lane_pose, args.stride, a.body);
    frame b_world = LOAD_FRAME(lane_pose, args.stride, b.body);
    int room = shape * 2 * BODIES_POLYGON_WORDS;
    patch_of_points found = patch_of_points(ZERO3, ZERO3, 0, room, room + BODIES_POLYGON_WORDS);
    bool flipped =
        touch(found, a, b, parting, seen_from(b_world, a_world), seen_from(a_world, b_world));
    reduce(found, parting.limit);
    if (found.count == 0)
        return false;

    frame place = flipped ? b_world : a_world;
    vec3 middle = ZERO3;
    for (int index = 0; index < found.count; index++)
        middle = middle + point_at(found, index);
    middle = middle * reciprocal(float(found.count));
    for (int index = 0; index < found.count; index++) {
        vec3 point = point_at(found, index);
        lane_touches[at * BODIES_MAX_MANIFOLD_POINTS + index].offset =
            rotated(place.rotation, point - middle);
        lane_touches[at * BODIES_MAX_MANIFOLD_POINTS + index].gap =
            height_of(found, point) - (a.radius + b.radius);
    }
    vec3 normal = rotated(place.rotation, flipped ? -found.normal : found.normal);
    vec3 surface = rotated(place.rotation, middle) - normal * b.radius;
    lane_contacts[at].normal = normal;
    lane_contacts[at].count = found.count;
    lane_contacts[at].arm_a =
        place.position - a_world.position + surface - lane_movers[a.body].centre;
    lane_contacts[at].arm_b =
        place.position - b_world.position + surface - lane_movers[b.body].centre;
    lane_contacts[at].body_a = a.body;
    lane_contacts[at].body_b = b.body;
    lane_contacts[at].friction = a.grip * b.grip;
    lane_contacts[at].partner = parting.a == shape ? parting.b : parting.a;
    involve(a.body);
    involve(b.body);
    return true;
}

void main() {
    int shape = this_element();
    if (shape >= element_count)
        return;
    int count = args.pass == BODIES_OF_WAKEFUL ? 0 : lane_contact_count[shape];
    for (int slot = 0; slot < lane_parting_count[shape]; slot++)
        if (meet(lane_partings[slot * args.shapes + shape], shape, count * args.shapes + shape))
            count++;
    lane_contact_count[shape] = count;
}
