/* Continuous collision with static shapes and the ground, whatever the solver has made of a body's
 * motion. A body whose way would enter one is moved back out along the normal, so it slides. If a
 * few such tries leave no clear way, it stops at its time of impact. Its velocity is left to the
 * next substep's contact, which so has friction, restitution and a hit. */
#include "ref/bodies/core_box.h"
#include "ref/bodies/impact.h"
#include "ref/bodies/tree.h"
#include "ref/bodies/voxels.h"
#include "systems/bodies/solver_layout.h"

#define LEAST_SWEPT 0.01f /* m: a body that moves less is held by its contacts alone */
#define SLIDES 4
/* Of an arc's radius: more than it strays from its chord in an eighth of a turn. */
#define ARC_SHARE 0.1f

/* The first static shape from that place in the order on whose box meets another, or the count. */
INLINE int next_static(const bodies_sweep_lanes *lane, const bodies_params *args, box swept,
                       int at) {
    while (at < args->shapes) {
        int level = BODIES_TREE_LEVELS;
        while (level > 0 && ((at & ((1 << (level * BODIES_TREE_BITS)) - 1)) != 0 ||
                             boxes_meet(swept, load_node(lane->tree, args, level,
                                                         at >> (level * BODIES_TREE_BITS)))))
            level--;
        if (level == 0 && (lane->proxies[lane->order[at]].flags & PROXY_STATIC) != 0 &&
            boxes_meet(swept, load_box(lane->boxes, lane->order[at])))
            return at;
        at += 1 << (level * BODIES_TREE_BITS);
    }
    return args->shapes;
}

/* Its normal is in the world's frame. A shape that starts deep in the other is swept as its
 * centroid. */
INLINE impact impact_on(const bodies_sweep_lanes *lane, const bodies_params *args,
                        const bodies_shape *fixed_shape, int shape, path way) {
    const path still = {load_frame(lane->pose, args->stride, fixed_shape->body), ZERO3, ZERO3,
                        ZERO3};
    bodies_shape moving = lane->shapes[shape];
    impact hit = {false, 0.0f, 0.0f, ZERO3, 0.0f};
    for (int tried = 0; tried < 2 && hit.first_gap <= 0.0f; tried++) {
        hit = impact_of(lane->hulls, fixed_shape, &moving, still, way);
        moving.hull = BODIES_SPHERE;
        moving.stretch = ZERO3;
        moving.radius = 0.0f;
    }
    hit.normal = rotated(still.start.rotation, hit.normal);
    return hit;
}

/* The voxels that a shape may get into by more than its skin. An arc strays from its chord by an
 * eighth of its radius, times its angle squared. */
INLINE bodies_span voxels_passed(const bodies_sweep_lanes *lane, const bodies_shape *solid,
                                 path way, frame end) {
    const box passed =
        joined(core_box(lane->hulls, solid, way.start), core_box(lane->hulls, solid, end));
    const float bulge = 0.125f * square3(way.turn) * lever_of(solid, way.centre);
    return window_for(lane->ground_frame, widened(passed, solid->radius + bulge - BODIES_SLOP),
                      out_of(way.start, solid->middle));
}

INLINE impact first_impact(const bodies_sweep_lanes *lane, const bodies_params *args, int body,
                           path way) {
    const frame end = pose_on(way, 1.0f);
    impact first = {false, 0.0f, BODIES_HUGE, ZERO3, 0.0f};
    for (int shape = lane->traits[body].first_shape; shape != BODIES_NONE;
         shape = lane->shapes[shape].next) {
        const bodies_shape *solid = &lane->shapes[shape];
        if (solid->sensor != 0)
            continue;
        const vec3 from = out_of(way.start, solid->middle), to = out_of(end, solid->middle);
        const box swept =
            widened((box){lesser3(from, to), greater3(from, to)},
                    solid->reach + ARC_SHARE * taxicab(difference3(solid->middle, way.centre)));
        run_walk walk =
            walk_in(args->ground == BODIES_NONE ? NO_SPAN : voxels_passed(lane, solid, way, end));
        for (int at = next_static(lane, args, swept, 0);
             at < args->shapes || find_row(lane->ground_frame, lane->ground_solid, &walk);
             at = next_static(lane, args, swept, at + 1)) {
            const bodies_shape obstacle =
                at < args->shapes
                    ? lane->shapes[lane->order[at]]
                    : shape_of(box_of(lane->ground_frame,
                                      take_run(&walk.left, walk.window.low[0], walk.y, walk.z)),
                               args->ground);
            const impact hit = impact_on(lane, args, &obstacle, shape, way);
            if (hit.happens && hit.time < first.time)
                first = hit;
        }
    }
    return first;
}

REF_STAGE(bodies, sweep, 256) {
    for (int index = work.begin; index < work.end; index++) {
        const int body = (int)lane->awake_list[index].element;
        const bodies_mover *mover = &lane->movers[body];
        if (mover->inverse_mass <= 0.0f ||
            (mover->sunk == 0 &&
             taxicab(mover->shift) + taxicab(mover->turn) * mover->reach < LEAST_SWEPT))
            continue;
        path way = {load_frame(lane->pose, args->stride, body), lane->traits[body].centre,
                    mover->shift, mover->turn};
        for (int tried = 0; tried <= SLIDES; tried++) {
            const impact hit = first_impact(lane, args, body, way);
            if (!hit.happens)
                break;
            way.shift = tried < SLIDES ? sum3(way.shift, scaled3(hit.normal, hit.depth))
                                       : scaled3(way.shift, hit.time);
            way.turn = tried < SLIDES ? way.turn : scaled3(way.turn, hit.time);
        }
        lane->movers[body].shift = way.shift;
        lane->movers[body].turn = way.turn;
    }
}
