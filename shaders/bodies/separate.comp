// Narrow phase, separating axis test.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_SEPARATE)

#include "bodies/axes.glsl"
#include "bodies/prediction.glsl"

#define SAME_WAY 0.9
#define LANDING_DEPTH 0.0085
#define LANDING_OVERLAP 0.012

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

int way_of(vec3 normal) {
    vec3 size = magnitude3(normal);
    int axis = size.y >= greater(size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
    return 2 * axis + (dot3(normal, axis_of(axis)) > 0.0 ? 1 : 0);
}

void note_landing(int index, bodies_candidate found, face_axes of_a, face_axes of_b) {
    bool flipped = lane_traits[lane_shapes[found.b].body].role == BODIES_STATIC;
    bodies_shape still = lane_shapes[flipped ? found.b : found.a];
    int mover = flipped ? found.a : found.b;
    face_axes faces = flipped ? of_b : of_a;
    float radius = lane_shapes[mover].radius;
    if (lane_traits[still.body].role != BODIES_STATIC || still.hull < BODIES_BOX ||
        found.clearance > BODIES_MARGIN || faces.gap - radius < -LANDING_DEPTH ||
        faces.next_gap - radius > -LANDING_OVERLAP)
        return;
    vec3 normal = rotated(LOAD_FRAME(lane_pose, args.stride, still.body).rotation,
                          HULL_FACE(lane_hulls, still.hull, faces.face).normal);
    int earliness = OCCLUDER_TIMES + 1 - int(found.time * float(OCCLUDER_TIMES));
    atomicMax(lane_occluders[mover * OCCLUDER_WAYS + way_of(normal)],
              (uint(earliness) << OCCLUDER_INDEX_BITS) | uint(index));
    lane_axes[index].landing = faces.face;
    if (found.time <= 0.0)
        return;
    lane_axes[index].edge_gap = -BODIES_HUGE;
    lane_axes[index].face = faces.face;
    lane_axes[index].flipped = flipped ? 1 : 0;
    lane_axes[index].snapped = 1;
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
    bodies_axes parted = {crossing.normal,
                          crossing.gap,
                          crossing.of_a,
                          crossing.of_b,
                          face_gap,
                          flipped ? of_b.face : of_a.face,
                          flipped ? 1 : 0,
                          BODIES_NONE,
                          0,
                          0};
    lane_axes[index] = parted;
    if (found.clearance > margin)
        return false;
    if (found.time <= 0.0 && a.hull >= BODIES_BOX) {
        if (b.hull < BODIES_BOX)
            found.grazes = face_gap - radii > -BODIES_SLOP && !bears_load(found.slot) ? 1 : 0;
        else if (polyhedra_graze(found, parted, of_a, of_b, b_place.rotation))
            return false;
    }
    note_landing(index, found, of_a, of_b);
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
