/* Narrow phase, separating axis test. Finds the axes that best part each pair's cores, now or at
 * their time of impact.
 *
 * No contact begins while a face that points another way parts the shapes too, within BODIES_SLOP.
 * They then only graze, as a crate on one tile does the side of the next. */
#include "ref/bodies/axes.h"
#include "ref/bodies/prediction.h"
#include "systems/bodies/collision_layout.h"

#define SAME_WAY 0.9f /* a cosine */

/* Whether one of those faces grazes. The normal is in the shape's frame, and points out of it. */
INLINE bool has_rival(const bodies_hull *hulls, const bodies_shape *solid, face_axes faces,
                      vec3 normal) {
    return (faces.gap > -BODIES_SLOP &&
            dot3(HULL_FACE(hulls, solid->hull, faces.face).normal, normal) < SAME_WAY) ||
           (faces.next_gap > -BODIES_SLOP &&
            dot3(HULL_FACE(hulls, solid->hull, faces.next_face).normal, normal) < SAME_WAY);
}

INLINE bool bears_load(const bodies_separate_lanes *lane, int slot) {
    return lane->pairs[slot].points > 0 && lane->pairs[slot].cold == 0;
}

/* Whether two polyhedra graze, unless they already press on each other along their best axis. */
INLINE bool polyhedra_graze(const bodies_separate_lanes *lane, const bodies_candidate *found,
                            const bodies_axes *parted, face_axes of_a, face_axes of_b,
                            quaternion b_rotation) {
    const bodies_shape *a = &lane->shapes[found->a];
    const bodies_shape *b = &lane->shapes[found->b];
    const vec3 face_normal =
        HULL_FACE(lane->hulls, parted->flipped != 0 ? b->hull : a->hull, parted->face).normal;
    const vec3 of_face =
        parted->flipped != 0 ? negated3(rotated(b_rotation, face_normal)) : face_normal;
    const vec3 out_of_a =
        parted->edge_gap > parted->face_gap + BODIES_SLOP ? parted->normal : of_face;
    const vec3 out_of_b = unrotated(b_rotation, negated3(out_of_a));
    const vec3 old =
        load_vector(lane->manifolds, 1, found->slot * MANIFOLD_WORDS + MANIFOLD_NORMAL);
    if (bears_load(lane, found->slot) &&
        dot3(old, lane->pairs[found->slot].flipped != 0 ? out_of_b : out_of_a) > SAME_WAY)
        return false;
    return has_rival(lane->hulls, a, of_a, out_of_a) || has_rival(lane->hulls, b, of_b, out_of_b);
}

/* False if the shapes are too far apart, or graze. */
INLINE bool measure(const bodies_separate_lanes *lane, const bodies_params *args, int index,
                    bodies_candidate *found) {
    const bodies_shape *a = &lane->shapes[found->a];
    const bodies_shape *b = &lane->shapes[found->b];
    const frame a_world =
        predicted_pose(lane->traits, lane->pose, lane->motion, args, a->body, found->time);
    const frame b_world =
        predicted_pose(lane->traits, lane->pose, lane->motion, args, b->body, found->time);
    const frame b_place = seen_from(a_world, b_world);
    const float radii = a->radius + b->radius, margin = found->limit - radii;
    found->clearance =
        root(square3(difference3(out_of(b_place, b->middle), a->middle))) - (a->reach + b->reach);
    if (found->clearance > margin)
        return false;
    const face_axes of_a = best_faces(lane->hulls, a, b, b_place);
    found->clearance = greater(of_a.gap - radii, found->clearance);
    if (found->clearance > margin)
        return false;
    const face_axes of_b = best_faces(lane->hulls, b, a, seen_from(b_world, a_world));
    const float face_gap = greater(of_a.gap, of_b.gap);
    found->clearance = greater(face_gap - radii, found->clearance);
    if (found->clearance > margin)
        return false;
    const edge_axis crossing =
        a->hull == BODIES_BOX && b->hull == BODIES_BOX
            ? best_box_edges(lane->hulls, a, b, b_place, face_gap + BODIES_SLOP)
            : best_edges(lane->hulls, a, b, b_place);
    found->clearance = greater(crossing.gap - radii, found->clearance);
    const bool flipped = of_b.gap > of_a.gap + BODIES_FACE_BIAS;
    const bodies_axes parted = {crossing.normal, crossing.gap, crossing.of_a,
                                crossing.of_b,   face_gap,     flipped ? of_b.face : of_a.face,
                                flipped ? 1 : 0, {0, 0, 0}};
    lane->axes[index] = parted;
    if (found->clearance > margin)
        return false;
    if (found->time > 0.0f || a->hull < BODIES_BOX)
        return true;
    if (b->hull >= BODIES_BOX)
        return !polyhedra_graze(lane, found, &parted, of_a, of_b, b_place.rotation);
    found->grazes = face_gap - radii > -BODIES_SLOP && !bears_load(lane, found->slot) ? 1 : 0;
    return true;
}

REF_STAGE(bodies, separate, 128) {
    for (int index = work.begin; index < work.end; index++) {
        if (lane->candidates[index].status != CANDIDATE_NEAR)
            continue;
        bodies_candidate found = lane->candidates[index];
        if (!measure(lane, args, index, &found))
            found.status = CANDIDATE_APART;
        lane->candidates[index] = found;
    }
}
