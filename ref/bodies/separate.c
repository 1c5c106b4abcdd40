/* Narrow phase, separating axis test. Finds the axes that best part each pair's cores, now or at
 * their time of impact.
 *
 * No contact begins while a face that points another way parts the shapes too, within BODIES_SLOP.
 * They then only graze, as a crate on one tile does the side of the next. */
#include "ref/bodies/axes.h"
#include "ref/bodies/prediction.h"
#include "ref/common/atomics.h"
#include "systems/bodies/collision_layout.h"

#define SAME_WAY 0.9f          /* a cosine */
#define LANDING_DEPTH 0.0085f  /* m: under a face; more than at any time of impact on it */
#define LANDING_OVERLAP 0.012f /* m: under every other face */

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

/* Of the six ways along the world's axes, the nearest. */
INLINE int way_of(vec3 normal) {
    const vec3 size = magnitude3(normal);
    const int axis = size.y >= greater(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
    return 2 * axis + (dot3(normal, axis_of(axis)) > 0.0f ? 1 : 0);
}

/* A shape lands on a static one if it is at one of its faces, and well within the others. That
 * face may then hide others from it. An impact that is a landing gets the face's normal. */
INLINE void note_landing(const bodies_separate_lanes *lane, const bodies_params *args, int index,
                         const bodies_candidate *found, face_axes of_a, face_axes of_b) {
    const bool flipped = lane->traits[lane->shapes[found->b].body].role == BODIES_STATIC;
    const bodies_shape *still = &lane->shapes[flipped ? found->b : found->a];
    const int mover = flipped ? found->a : found->b;
    const face_axes faces = flipped ? of_b : of_a;
    const float radius = lane->shapes[mover].radius;
    if (lane->traits[still->body].role != BODIES_STATIC || still->hull < BODIES_BOX ||
        found->clearance > BODIES_MARGIN || faces.gap - radius < -LANDING_DEPTH ||
        faces.next_gap - radius > -LANDING_OVERLAP)
        return;
    const vec3 normal = rotated(load_frame(lane->pose, args->stride, still->body).rotation,
                                HULL_FACE(lane->hulls, still->hull, faces.face).normal);
    const int earliness = OCCLUDER_TIMES + 1 - (int)(found->time * (float)OCCLUDER_TIMES);
    atomic_max(&lane->occluders[mover * OCCLUDER_WAYS + way_of(normal)],
               ((uint)earliness << OCCLUDER_INDEX_BITS) | (uint)index);
    lane->axes[index].landing = faces.face;
    if (found->time <= 0.0f)
        return;
    lane->axes[index].edge_gap = -BODIES_HUGE;
    lane->axes[index].face = faces.face;
    lane->axes[index].flipped = flipped ? 1 : 0;
    lane->axes[index].snapped = 1;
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
    const bodies_axes parted = {crossing.normal,
                                crossing.gap,
                                crossing.of_a,
                                crossing.of_b,
                                face_gap,
                                flipped ? of_b.face : of_a.face,
                                flipped ? 1 : 0,
                                BODIES_NONE,
                                0,
                                0};
    lane->axes[index] = parted;
    if (found->clearance > margin)
        return false;
    if (found->time <= 0.0f && a->hull >= BODIES_BOX) {
        if (b->hull < BODIES_BOX)
            found->grazes =
                face_gap - radii > -BODIES_SLOP && !bears_load(lane, found->slot) ? 1 : 0;
        else if (polyhedra_graze(lane, found, &parted, of_a, of_b, b_place.rotation))
            return false;
    }
    note_landing(lane, args, index, found, of_a, of_b);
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
