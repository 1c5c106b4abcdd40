// Narrow phase, removal of ghost collisions.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_OCCLUDE)

#include "bodies/nearest.glsl"
#include "bodies/prediction.glsl"

#define ALIGNED 0.9995

struct occluder {
    vec3 normal, point;
    int shape;
};

bool is_static(int shape) {
    return lane_traits[lane_shapes[shape].body].role == BODIES_STATIC;
}

int index_in(uint word) {
    return int(word & ((1u << OCCLUDER_INDEX_BITS) - 1u));
}

occluder occluder_in(uint word, int mover) {
    int index = index_in(word);
    int shape = lane_candidates[index].a + lane_candidates[index].b - mover;
    bodies_shape solid = lane_shapes[shape];
    bodies_face face = HULL_FACE(lane_hulls, solid.hull, lane_axes[index].landing);
    frame place = LOAD_FRAME(lane_pose, args.stride, solid.body);
    return occluder(rotated(place.rotation, face.normal), out_of(place, corner_of(solid, face, 0)),
                    shape);
}

float height_of(int shape, frame place, occluder plane) {
    bodies_shape solid = lane_shapes[shape];
    vec3 normal = unrotated(place.rotation, plane.normal), base = into(place, plane.point);
    float highest = -BODIES_HUGE;
    for (int point = 0; point < lane_hulls[solid.hull].point_count; point++)
        highest = greater(dot3(normal, point_of(solid, point) - base), highest);
    return highest + solid.radius;
}

bool is_hidden(int mover, occluder own) {
    frame place = LOAD_FRAME(lane_pose, args.stride, lane_shapes[own.shape].body);
    for (int way = 0; way < OCCLUDER_WAYS; way++) {
        uint word = lane_occluders[mover * OCCLUDER_WAYS + way];
        if (word == 0u)
            continue;
        occluder other = occluder_in(word, mover);
        if (dot3(other.normal, own.normal) < ALIGNED &&
            height_of(own.shape, place, other) < BODIES_SLOP)
            return true;
    }
    return false;
}

int face_toward(int shape, vec3 way) {
    bodies_shape solid = lane_shapes[shape];
    vec3 normal = unrotated(LOAD_FRAME(lane_pose, args.stride, solid.body).rotation, way);
    int best = BODIES_NONE;
    float most = ALIGNED;
    for (int face = 0; solid.hull >= BODIES_BOX && face < lane_hulls[solid.hull].face_count;
         face++) {
        float cosine = dot3(HULL_FACE(lane_hulls, solid.hull, face).normal, normal);
        best = cosine > most ? face : best;
        most = greater(cosine, most);
    }
    return best;
}

void join(int index, int face, bool flipped, uint word) {
    int time = OCCLUDER_TIMES + 1 - int(word >> OCCLUDER_INDEX_BITS);
    lane_candidates[index].time = float(time) * OCCLUDER_TIME_UNIT;
    lane_axes[index].edge_gap = -BODIES_HUGE;
    lane_axes[index].face_gap = 0.0;
    lane_axes[index].face = face;
    lane_axes[index].flipped = flipped ? 1 : 0;
}

void occlude(int index, int mover, int shape) {
    frame place = predicted_pose(lane_shapes[shape].body,
                                 is_static(shape) ? 0.0 : lane_candidates[index].time);
    for (int way = 0; way < OCCLUDER_WAYS; way++) {
        uint word = lane_occluders[mover * OCCLUDER_WAYS + way];
        if (word == 0u || index_in(word) == index)
            continue;
        occluder plane = occluder_in(word, mover);
        float height = height_of(shape, place, plane);
        if (height >= BODIES_SLOP || is_hidden(mover, plane))
            continue;
        int face = height > -BODIES_SLOP && is_static(shape) ? face_toward(shape, plane.normal)
                                                             : BODIES_NONE;
        if (face == BODIES_NONE) {
            lane_candidates[index].status = CANDIDATE_APART;
            lane_candidates[index].clearance = 0.0;
        } else {
            join(index, face, shape == lane_candidates[index].b, word);
        }
        return;
    }
}

void occlude_pair(int index) {
    int a = lane_candidates[index].a, b = lane_candidates[index].b,
        slot = lane_candidates[index].slot;
    if (lane_pairs[slot].points > 0 && lane_pairs[slot].cold == 0)
        return;
    for (int side = 0; side < 2; side++) {
        int mover = side == 0 ? a : b, shape = a + b - mover;
        if (!is_static(mover) && (is_static(shape) || lane_candidates[index].time > 0.0))
            occlude(index, mover, shape);
    }
}

void main() {
    int index = this_element();
    if (index < int(lane_pair_extent[0].count) && lane_candidates[index].status == CANDIDATE_NEAR)
        occlude_pair(index);
}
