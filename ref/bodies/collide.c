/* Contact manifolds. The narrow phase's second half: makes contacts of the partings, and raises the
 * alarm for any sleeper in one. Its second pass adds to the contacts of its first. */
#include "ref/bodies/manifold.h"
#include "ref/common/atomics.h"

INLINE void involve(const bodies_collide_lanes *lane, int body) {
    if (lane->movers[body].inverse_mass <= 0.0f)
        return;
    atomic_add(&lane->tally[body], 1);
    if (lane->island[body] != BODIES_AWAKE)
        atomic_or(&lane->alarm[lane->island[body]], 1);
}

/* Writes a contact at `at`, unless the shapes are too far apart. */
INLINE bool meet(const bodies_collide_lanes *lane, const bodies_params *args,
                 const bodies_separating_axes *parting, int shape, int at) {
    const bodies_shape *a = &lane->shapes[parting->a];
    const bodies_shape *b = &lane->shapes[parting->b];
    const frame a_world = load_frame(lane->pose, args->stride, a->body);
    const frame b_world = load_frame(lane->pose, args->stride, b->body);
    const int room = shape * 2 * BODIES_POLYGON_WORDS;
    patch_of_points found = {ZERO3, ZERO3, 0, room, room + BODIES_POLYGON_WORDS};
    const bool flipped = touch(lane->hulls, lane->polygons, &found, a, b, parting,
                               seen_from(b_world, a_world), seen_from(a_world, b_world));
    reduce(lane->polygons, &found, parting->limit);
    if (found.count == 0)
        return false;

    const frame place = flipped ? b_world : a_world;
    vec3 middle = ZERO3;
    for (int index = 0; index < found.count; index++)
        middle = sum3(middle, point_at(lane->polygons, &found, index));
    middle = scaled3(middle, reciprocal((float)found.count));
    for (int index = 0; index < found.count; index++) {
        const vec3 point = point_at(lane->polygons, &found, index);
        lane->touches[at * BODIES_MAX_MANIFOLD_POINTS + index].offset =
            rotated(place.rotation, difference3(point, middle));
        lane->touches[at * BODIES_MAX_MANIFOLD_POINTS + index].gap =
            height_of(&found, point) - (a->radius + b->radius);
    }
    const vec3 normal = rotated(place.rotation, flipped ? negated3(found.normal) : found.normal);
    const vec3 surface = difference3(rotated(place.rotation, middle), scaled3(normal, b->radius));
    lane->contacts[at].normal = normal;
    lane->contacts[at].count = found.count;
    lane->contacts[at].arm_a = difference3(
        sum3(difference3(place.position, a_world.position), surface), lane->movers[a->body].centre);
    lane->contacts[at].arm_b = difference3(
        sum3(difference3(place.position, b_world.position), surface), lane->movers[b->body].centre);
    lane->contacts[at].body_a = a->body;
    lane->contacts[at].body_b = b->body;
    lane->contacts[at].friction = a->grip * b->grip;
    lane->contacts[at].partner = parting->a == shape ? parting->b : parting->a;
    involve(lane, a->body);
    involve(lane, b->body);
    return true;
}

REF_STAGE(bodies, collide, 128) {
    for (int shape = work.begin; shape < work.end; shape++) {
        int count = args->pass == BODIES_OF_WAKEFUL ? 0 : lane->contact_count[shape];
        for (int slot = 0; slot < lane->parting_count[shape]; slot++)
            if (meet(lane, args, &lane->partings[slot * args->shapes + shape], shape,
                     count * args->shapes + shape))
                count++;
        lane->contact_count[shape] = count;
    }
}
