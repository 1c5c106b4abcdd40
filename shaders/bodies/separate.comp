// Narrow phase, separating axis test.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_SEPARATE)

#include "bodies/axes.glsl"
#include "bodies/prediction.glsl"

#define SAME_WAY 0.9

bool has_rival(bodies_shape solid, face_axes faces, vec3 normal) {
    return (faces.gap > -BODIES_SLOP &&
            dot3(HULL_FACE(lane_hulls, solid.hull, faces.face).normal, normal) < SAME_WAY) ||
           (faces.next_gap > -BODIES_SLOP &&
            dot3(HULL_FACE(lane_hulls, solid.hull, faces.next_face).normal, normal) < SAME_WAY);
}

bool bears_load(int slot) {
    return lane_pairs[slot].points > 0 && lane_pairs[slot].cold == 0;
}

bool polyhedra_graze(bodies_candidate found, bodies_axes parted, face_axes of_a, face_axes of_b,
                     quaternion b_rotation) {
    bodies_shape a = lane_shapes[found.a];
    bodies_shape b = lane_shapes[found.b];
    vec3 face_normal =
        HULL_FACE(lane_hulls, parted.flipped != 0 ? b.hull : a.hull, parted.face).normal;
    vec3 of_face = parted.flipped != 0 ? -rotated(b_rotation, face_normal) : face_normal;
    vec3 out_of_a = parted.edge_gap > parted.face_gap + BODIES_SLOP ? parted.normal : of_face;
    vec3 out_of_b = unrotated(b_rotation, -out_of_a);
    vec3 old = LOAD_VECTOR(lane_manifolds, 1, found.slot * MANIFOLD_WORDS + MANIFOLD_NORMAL);
    if (bears_load(found.slot) &&
        dot3(old, lane_pairs[found.slot].flipped != 0 ? out_of_b : out_of_a) > SAME_WAY)
        return false;
    return has_rival(a, of_a, out_of_a) || has_rival(b, of_b, out_of_b);
}

bool measure(int index, inout bodies_candidate found) {
    bodies_shape a = lane_shapes[found.a];
    bodies_shape b = lane_shapes[found.b];
    frame a_world = predicted_pose(a.body, found.time);
    frame b_world = predicted_pose(b.body, found.time);
    frame b_place = seen_from(a_world, b_world);
    float radii = a.radius + b.radius, margin = found.limit - radii;
    found.clearance = root(square3(out_of(b_place, b.middle) - a.middle)) - (a.reach + b.reach);
    if (found.clearance > margin)
        return false;
    face_axes of_a = best_faces(a, b, b_place);
    found.clearance = greater(of_a.gap - radii, found.clearance);
    if (found.clearance > margin)
        return false;
    face_axes of_b = best_faces(b, a, seen_from(b_world, a_world));
    float face_gap = greater(of_a.gap, of_b.gap);
    found.clearance = greater(face_gap - radii, found.clearance);
    if (found.clearance > margin)
        return false;
    edge_axis crossing = a.hull == BODIES_BOX && b.hull == BODIES_BOX
                             ? best_box_edges(a, b, b_place, face_gap + BODIES_SLOP)
                             : best_edges(a, b, b_place);
    found.clearance = greater(crossing.gap - radii, found.clearance);
    bool flipped = of_b.gap > of_a.gap + BODIES_FACE_BIAS;
    bodies_axes parted = {crossing.normal, crossing.gap,   crossing.of_a,
                          crossing.of_b,   face_gap,       flipped ? of_b.face : of_a.face,
                          flipped ? 1 : 0, int[3](0, 0, 0)};
    lane_axes[index] = parted;
    if (found.clearance > margin)
        return false;
    if (found.time > 0.0 || a.hull < BODIES_BOX)
        return true;
    if (b.hull >= BODIES_BOX)
        return !polyhedra_graze(found, parted, of_a, of_b, b_place.rotation);
    found.grazes = face_gap - radii > -BODIES_SLOP && !bears_load(found.slot) ? 1 : 0;
    return true;
}

void main() {
    int index = this_element();
    if (index >= int(lane_pair_extent[0].count))
        return;
    if (lane_candidates[index].status != CANDIDATE_NEAR)
        return;
    bodies_candidate found = lane_candidates[index];
    if (!measure(index, found))
        found.status = CANDIDATE_APART;
    lane_candidates[index] = found;
}
