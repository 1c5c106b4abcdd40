/* Narrow phase, removal of ghost collisions. A shape that lands on a static face stays above its
 * plane, so it cannot reach what is all under that. But each pair was swept alone, and may have met
 * the side of the next tile, or a crate behind a wall. */
#include "ref/bodies/nearest.h"
#include "ref/bodies/prediction.h"
#include "systems/bodies/collision_layout.h"

#define ALIGNED 0.9995f /* the cosine within which two faces look the same way */

typedef struct {
    vec3 normal, point;
    int shape;
} occluder;

INLINE bool is_static(const bodies_occlude_lanes *lane, int shape) {
    return lane->traits[lane->shapes[shape].body].role == BODIES_STATIC;
}

INLINE int index_in(uint word) {
    return (int)(word & ((1u << OCCLUDER_INDEX_BITS) - 1u));
}

/* It reads only members that this stage leaves alone. */
INLINE occluder occluder_in(const bodies_occlude_lanes *lane, const bodies_params *args, uint word,
                            int mover) {
    const int index = index_in(word);
    const int shape = lane->candidates[index].a + lane->candidates[index].b - mover;
    const bodies_shape *solid = &lane->shapes[shape];
    const bodies_face face = HULL_FACE(lane->hulls, solid->hull, lane->axes[index].landing);
    const frame place = load_frame(lane->pose, args->stride, solid->body);
    return (occluder){rotated(place.rotation, face.normal),
                      out_of(place, corner_of(lane->hulls, solid, face, 0)), shape};
}

/* How far a shape stands out above the occluder's plane, with its body in that place. */
INLINE float height_of(const bodies_occlude_lanes *lane, int shape, frame place, occluder plane) {
    const bodies_shape *solid = &lane->shapes[shape];
    const vec3 normal = unrotated(place.rotation, plane.normal), base = into(place, plane.point);
    float highest = -BODIES_HUGE;
    for (int point = 0; point < lane->hulls[solid->hull].point_count; point++)
        highest =
            greater(dot3(normal, difference3(point_of(lane->hulls, solid, point), base)), highest);
    return highest + solid->radius;
}

/* Whether an occluder is a ghost itself, as the side of the next tile is. */
INLINE bool is_hidden(const bodies_occlude_lanes *lane, const bodies_params *args, int mover,
                      occluder own) {
    const frame place = load_frame(lane->pose, args->stride, lane->shapes[own.shape].body);
    for (int way = 0; way < OCCLUDER_WAYS; way++) {
        const uint word = lane->occluders[mover * OCCLUDER_WAYS + way];
        if (word == 0u)
            continue;
        const occluder other = occluder_in(lane, args, word, mover);
        if (dot3(other.normal, own.normal) < ALIGNED &&
            height_of(lane, own.shape, place, other) < BODIES_SLOP)
            return true;
    }
    return false;
}

/* The shape's face that looks that way, or BODIES_NONE. */
INLINE int face_toward(const bodies_occlude_lanes *lane, const bodies_params *args, int shape,
                       vec3 way) {
    const bodies_shape *solid = &lane->shapes[shape];
    const vec3 normal = unrotated(load_frame(lane->pose, args->stride, solid->body).rotation, way);
    int best = BODIES_NONE;
    float most = ALIGNED;
    for (int face = 0; solid->hull >= BODIES_BOX && face < lane->hulls[solid->hull].face_count;
         face++) {
        const float cosine = dot3(HULL_FACE(lane->hulls, solid->hull, face).normal, normal);
        best = cosine > most ? face : best;
        most = greater(cosine, most);
    }
    return best;
}

/* The pair becomes what is over that face at the occluder's time, as on one slab. */
INLINE void join(const bodies_occlude_lanes *lane, int index, int face, bool flipped, uint word) {
    const int time = OCCLUDER_TIMES + 1 - (int)(word >> OCCLUDER_INDEX_BITS);
    lane->candidates[index].time = (float)time * OCCLUDER_TIME_UNIT;
    lane->axes[index].edge_gap = -BODIES_HUGE;
    lane->axes[index].face_gap = 0.0f;
    lane->axes[index].face = face;
    lane->axes[index].flipped = flipped ? 1 : 0;
}

INLINE void occlude(const bodies_occlude_lanes *lane, const bodies_params *args, int index,
                    int mover, int shape) {
    const frame place =
        predicted_pose(lane->traits, lane->pose, lane->motion, args, lane->shapes[shape].body,
                       is_static(lane, shape) ? 0.0f : lane->candidates[index].time);
    for (int way = 0; way < OCCLUDER_WAYS; way++) {
        const uint word = lane->occluders[mover * OCCLUDER_WAYS + way];
        if (word == 0u || index_in(word) == index)
            continue;
        const occluder plane = occluder_in(lane, args, word, mover);
        const float height = height_of(lane, shape, place, plane);
        if (height >= BODIES_SLOP || is_hidden(lane, args, mover, plane))
            continue;
        const int face = height > -BODIES_SLOP && is_static(lane, shape)
                             ? face_toward(lane, args, shape, plane.normal)
                             : BODIES_NONE;
        if (face == BODIES_NONE) {
            lane->candidates[index].status = CANDIDATE_APART;
            lane->candidates[index].clearance = 0.0f;
        } else {
            join(lane, index, face, shape == lane->candidates[index].b, word);
        }
        return;
    }
}

/* Two shapes that both move are looked at from each, and only if they have been swept. */
INLINE void occlude_pair(const bodies_occlude_lanes *lane, const bodies_params *args, int index) {
    const int a = lane->candidates[index].a, b = lane->candidates[index].b,
              slot = lane->candidates[index].slot;
    if (lane->pairs[slot].points > 0 && lane->pairs[slot].cold == 0)
        return;
    for (int side = 0; side < 2; side++) {
        const int mover = side == 0 ? a : b, shape = a + b - mover;
        if (!is_static(lane, mover) &&
            (is_static(lane, shape) || lane->candidates[index].time > 0.0f))
            occlude(lane, args, index, mover, shape);
    }
}

REF_STAGE(bodies, occlude, 1024) {
    for (int index = work.begin; index < work.end; index++)
        if (lane->candidates[index].status == CANDIDATE_NEAR)
            occlude_pair(lane, args, index);
}
