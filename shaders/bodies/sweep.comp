// Continuous collision with static shapes and the ground, whatever the solver has made of a body's
// motion.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_SWEEP)

#include "bodies/core_box.glsl"
#include "bodies/impact.glsl"
#include "bodies/tree.glsl"
#include "bodies/voxels.glsl"

#define LEAST_SWEPT 0.01
#define SLIDES 4
#define ARC_SHARE 0.1

int next_static(box swept, int at) {
    while (at < args.shapes) {
        int level = BODIES_TREE_LEVELS;
        while (level > 0 && ((at & ((1 << (level * BODIES_TREE_BITS)) - 1)) != 0 ||
                             boxes_meet(swept, load_node(level, at >> (level * BODIES_TREE_BITS)))))
            level--;
        if (level == 0 && (lane_proxies[lane_order[at]].flags & PROXY_STATIC) != 0 &&
            boxes_meet(swept, load_box(lane_order[at])))
            return at;
        at += 1 << (level * BODIES_TREE_BITS);
    }
    return args.shapes;
}

impact impact_on(bodies_shape fixed_shape, int shape, path way) {
    path still = {LOAD_FRAME(lane_pose, args.stride, fixed_shape.body), ZERO3, ZERO3, ZERO3};
    bodies_shape moving = lane_shapes[shape];
    impact hit = {false, 0.0, 0.0, ZERO3, 0.0};
    for (int tried = 0; tried < 2 && hit.first_gap <= 0.0; tried++) {
        hit = impact_of(fixed_shape, moving, still, way);
        moving.hull = BODIES_SPHERE;
        moving.stretch = ZERO3;
        moving.radius = 0.0;
    }
    hit.normal = rotated(still.start.rotation, hit.normal);
    return hit;
}

span voxels_passed(bodies_shape solid, path way, frame end) {
    box passed = joined(core_box(solid, way.start), core_box(solid, end));
    float bulge = 0.125 * square3(way.turn) * lever_of(solid, way.centre);
    return window_for(widened(passed, solid.radius + bulge - BODIES_SLOP),
                      out_of(way.start, solid.middle));
}

impact first_impact(int body, path way) {
    frame end = pose_on(way, 1.0);
    impact first = {false, 0.0, BODIES_HUGE, ZERO3, 0.0};
    for (int shape = lane_traits[body].first_shape; shape != BODIES_NONE;
         shape = lane_shapes[shape].next) {
        bodies_shape solid = lane_shapes[shape];
        if (solid.sensor != 0)
            continue;
        vec3 from = out_of(way.start, solid.middle), to = out_of(end, solid.middle);
        box swept = widened(box(lesser3(from, to), greater3(from, to)),
                            solid.reach + ARC_SHARE * taxicab(solid.middle - way.centre));
        run_walk walk =
            walk_in(args.ground == BODIES_NONE ? NO_SPAN : voxels_passed(solid, way, end));
        for (int at = next_static(swept, 0); at < args.shapes || find_row(walk);
             at = next_static(swept, at + 1)) {
            bodies_shape obstacle;
            if (at < args.shapes)
                obstacle = lane_shapes[lane_order[at]];
            else
                obstacle = shape_of(box_of(take_run(walk.left, walk.window.low.x, walk.y, walk.z)),
                                    args.ground);
            impact hit = impact_on(obstacle, shape, way);
            if (hit.happens && hit.time < first.time)
                first = hit;
        }
    }
    return first;
}

void main() {
    int index = this_element();
    if (index >= int(lane_awake_extent[0].count))
        return;
    int body = int(lane_awake_list[index].element);
    bodies_mover mover = lane_movers[body];
    if (mover.inverse_mass <= 0.0 ||
        (mover.sunk == 0 && taxicab(mover.shift) + taxicab(mover.turn) * mover.reach < LEAST_SWEPT))
        return;
    path way = {LOAD_FRAME(lane_pose, args.stride, body), lane_traits[body].centre, mover.shift,
                mover.turn};
    for (int tried = 0; tried <= SLIDES; tried++) {
        impact hit = first_impact(body, way);
        if (!hit.happens)
            break;
        way.shift = tried < SLIDES ? way.shift + hit.normal * hit.depth : way.shift * hit.time;
        way.turn = tried < SLIDES ? way.turn : way.turn * hit.time;
    }
    lane_movers[body].shift = way.shift;
    lane_movers[body].turn = way.turn;
}
