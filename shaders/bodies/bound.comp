// Broad phase, bounding boxes.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_BOUND)

#include "bodies/core_box.glsl"
#include "bodies/grid.glsl"
#include "bodies/motion.glsl"

#define MOST_FAT 0.05
#define FAT_SHARE 0.125
#define LOOSEST 24.0
#define STEPS_AHEAD 3.0
#define AHEAD_SHARE 0.4
#define HALF_MARGIN 0.01
#define RESTING_FLAGS (PROXY_MASSIVE | PROXY_STATIC)

box swept_box(bodies_shape solid) {
    box now = core_box(solid, LOAD_FRAME(lane_pose, args.stride, solid.body));
    screw motion = restricted(LOAD_SCREW(lane_motion, args.stride, solid.body), 0);
    vec3 shift = motion.linear * args.step;
    float swing =
        root(square3(motion.angular)) * args.step * lever_of(solid, lane_traits[solid.body].centre);
    return widened(joined(now, box(now.low + shift, now.high + shift)),
                   solid.radius + HALF_MARGIN + swing);
}

vec3 way_ahead(bodies_shape solid) {
    vec3 velocity = LOAD_VECTOR(lane_motion, args.stride, solid.body);
    return within3(velocity * (STEPS_AHEAD * args.step), vec3(AHEAD_SHARE * solid.reach));
}

bool fits(box outer, box inner, float slack) {
    vec3 under = inner.low - outer.low, over = outer.high - inner.high;
    return least_of(lesser3(under, over)) >= 0.0 && taxicab(under + over) <= slack;
}

uint store_box(int shape, box fat) {
    STORE_VECTOR(lane_boxes, 1, shape * BODIES_BOX_WORDS, fat.low);
    STORE_VECTOR(lane_boxes, 1, shape * BODIES_BOX_WORDS + 3, fat.high);
    box stored = load_box(shape);
    int level = level_for(greater(-least_of(stored.low - stored.high), BODIES_MARGIN));
    atomicOr(lane_activity[BODIES_LEVELS_EVER], 1 << level);
    return cell_at(spot_of(stored.low, level), level);
}

int flags_of(int body) {
    bool is_static = lane_traits[body].role == BODIES_STATIC;
    int edited = lane_edited[body];
    return (is_static ? PROXY_STATIC : 0) |
           (lane_traits[body].inverse_mass > 0.0 ? PROXY_MASSIVE : 0) |
           (!is_static && lane_island[body] == BODIES_AWAKE ? PROXY_AWAKE : 0) |
           ((edited & BODIES_REMADE) != 0 ? PROXY_REMADE : 0) |
           (is_static && (edited & BODIES_INTRUDING) != 0 ? PROXY_INTRUDING : 0);
}

bodies_proxy renewed(int shape, bodies_proxy old) {
    bodies_shape solid = lane_shapes[shape];
    if (solid.body == BODIES_NONE || solid.sensor != 0 ||
        lane_traits[solid.body].role == BODIES_ABSENT)
        return bodies_proxy(BODIES_NO_CELL, old.cell == BODIES_NO_CELL ? 0 : PROXY_MOVED,
                            BODIES_NONE, 0);
    int flags = flags_of(solid.body);
    box needed = swept_box(solid);
    float fat = (flags & PROXY_STATIC) != 0 ? 0.0 : lesser(solid.reach * FAT_SHARE, MOST_FAT);
    vec3 ahead = way_ahead(solid);
    if (lane_edited[solid.body] == 0 &&
        ((flags & PROXY_AWAKE) == 0 ||
         (old.crowded == 0 && fits(load_box(shape), needed, LOOSEST * fat + taxicab(ahead)))))
        return bodies_proxy(old.cell, flags, solid.body, old.crowded);
    uint cell = store_box(
        shape, widened(joined(needed, box(needed.low + ahead, needed.high + ahead)), fat));
    return bodies_proxy(cell, flags | PROXY_MOVED | (cell != old.cell ? PROXY_NEW_CELL : 0),
                        solid.body, 0);
}

bool is_at_rest(int shape, bodies_proxy old) {
    int body = lane_shapes[shape].body;
    if ((old.flags & ~RESTING_FLAGS) != 0)
        return false;
    if (body == BODIES_NONE)
        return old.cell == BODIES_NO_CELL;
    return lane_edited[body] == 0 &&
           ((old.flags & PROXY_STATIC) != 0 || lane_island[body] != BODIES_AWAKE);
}

void main() {
    int shape = this_element();
    if (shape >= int(lane_shape_extent[0].count))
        return;
    bodies_proxy old = lane_proxies[shape];
    if (is_at_rest(shape, old))
        return;
    bodies_proxy proxy = renewed(shape, old);
    lane_proxies[shape] = proxy;
    if ((proxy.flags & PROXY_MOVED) == 0)
        return;
    atomicOr(lane_activity[BODIES_ANY_MOVED], 1);
    if (((old.flags | proxy.flags) & PROXY_STATIC) != 0)
        atomicOr(lane_activity[BODIES_STATIC_MOVED], 1);
    if ((proxy.flags & PROXY_NEW_CELL) != 0)
        atomicAdd(lane_activity[BODIES_ENTRIES], 1);
}
