/* Broad phase, bounding boxes. Gives a new fat box to each solid shape whose motion in this substep
 * would leave its old one, or for which that has become too loose. */
#include "ref/bodies/core_box.h"
#include "ref/bodies/flags.h"
#include "ref/bodies/grid.h"
#include "ref/bodies/motion.h"

#define MOST_FAT 0.05f    /* m */
#define FAT_SHARE 0.125f  /* of a small shape's reach */
#define LOOSEST 24.0f     /* times the fat: the most that a box has to spare, on all sides */
#define STEPS_AHEAD 3.0f  /* of its motion that a new box has room for, */
#define AHEAD_SHARE 0.4f  /* up to this share of its reach on each axis */
#define HALF_MARGIN 0.01f /* m */
#define RESTING_FLAGS (PROXY_MASSIVE | PROXY_STATIC)

/* Around all that the shape may touch in this substep, if it keeps its velocity. */
INLINE box swept_box(const bodies_bound_lanes *lane, const bodies_params *args,
                     const bodies_shape *solid) {
    const box now = core_box(lane->hulls, solid, load_frame(lane->pose, args->stride, solid->body));
    const screw motion = restricted(args, load_screw(lane->motion, args->stride, solid->body), 0);
    const vec3 shift = scaled3(motion.linear, args->step);
    const float swing = root(square3(motion.angular)) * args->step *
                        lever_of(solid, lane->traits[solid->body].centre);
    return widened(joined(now, (box){sum3(now.low, shift), sum3(now.high, shift)}),
                   solid->radius + HALF_MARGIN + swing);
}

/* Where the shape is heading, from the end of this substep. */
INLINE vec3 way_ahead(const bodies_bound_lanes *lane, const bodies_params *args,
                      const bodies_shape *solid) {
    const vec3 velocity = load_vector(lane->motion, args->stride, solid->body);
    return within3(scaled3(velocity, STEPS_AHEAD * args->step), all3(AHEAD_SHARE * solid->reach));
}

INLINE bool fits(box outer, box inner, float slack) {
    const vec3 under = difference3(inner.low, outer.low),
               over = difference3(outer.high, inner.high);
    return least_of(lesser3(under, over)) >= 0.0f && taxicab(sum3(under, over)) <= slack;
}

/* Returns the shape's cell. */
INLINE uint store_box(const bodies_bound_lanes *lane, int shape, box fat) {
    store_vector(lane->boxes, 1, shape * BODIES_BOX_WORDS, fat.low);
    store_vector(lane->boxes, 1, shape * BODIES_BOX_WORDS + 3, fat.high);
    const box stored = load_box(lane->boxes, shape);
    const int level =
        level_for(greater(-least_of(difference3(stored.low, stored.high)), BODIES_MARGIN));
    raise_bits(&lane->activity[BODIES_LEVELS_EVER], 1 << level);
    return cell_at(spot_of(stored.low, level), level);
}

INLINE int flags_of(const bodies_bound_lanes *lane, int body) {
    const bool is_static = lane->traits[body].role == BODIES_STATIC;
    const int edited = lane->edited[body];
    return (is_static ? PROXY_STATIC : 0) |
           (lane->traits[body].inverse_mass > 0.0f ? PROXY_MASSIVE : 0) |
           (!is_static && lane->island[body] == BODIES_AWAKE ? PROXY_AWAKE : 0) |
           ((edited & BODIES_REMADE) != 0 ? PROXY_REMADE : 0) |
           (is_static && (edited & BODIES_INTRUDING) != 0 ? PROXY_INTRUDING : 0);
}

INLINE bodies_proxy renewed(const bodies_bound_lanes *lane, const bodies_params *args, int shape,
                            bodies_proxy old) {
    const bodies_shape *solid = &lane->shapes[shape];
    if (solid->body == BODIES_NONE || solid->sensor != 0 ||
        lane->traits[solid->body].role == BODIES_ABSENT)
        return (bodies_proxy){BODIES_NO_CELL, old.cell == BODIES_NO_CELL ? 0 : PROXY_MOVED,
                              BODIES_NONE, 0};
    const int flags = flags_of(lane, solid->body);
    const box needed = swept_box(lane, args, solid);
    const float fat =
        (flags & PROXY_STATIC) != 0 ? 0.0f : lesser(solid->reach * FAT_SHARE, MOST_FAT);
    const vec3 ahead = way_ahead(lane, args, solid);
    if (lane->edited[solid->body] == 0 &&
        ((flags & PROXY_AWAKE) == 0 ||
         (old.crowded == 0 &&
          fits(load_box(lane->boxes, shape), needed, LOOSEST * fat + taxicab(ahead)))))
        return (bodies_proxy){old.cell, flags, solid->body, old.crowded};
    const uint cell = store_box(
        lane, shape,
        widened(joined(needed, (box){sum3(needed.low, ahead), sum3(needed.high, ahead)}), fat));
    return (bodies_proxy){cell, flags | PROXY_MOVED | (cell != old.cell ? PROXY_NEW_CELL : 0),
                          solid->body, 0};
}

INLINE bool is_at_rest(const bodies_bound_lanes *lane, int shape, bodies_proxy old) {
    const int body = lane->shapes[shape].body;
    if ((old.flags & ~RESTING_FLAGS) != 0)
        return false;
    if (body == BODIES_NONE)
        return old.cell == BODIES_NO_CELL;
    return lane->edited[body] == 0 &&
           ((old.flags & PROXY_STATIC) != 0 || lane->island[body] != BODIES_AWAKE);
}

REF_STAGE(bodies, bound, 256) {
    for (int shape = work.begin; shape < work.end; shape++) {
        const bodies_proxy old = lane->proxies[shape];
        if (is_at_rest(lane, shape, old))
            continue;
        const bodies_proxy proxy = renewed(lane, args, shape, old);
        lane->proxies[shape] = proxy;
        if ((proxy.flags & PROXY_MOVED) == 0)
            continue;
        raise_bits(&lane->activity[BODIES_ANY_MOVED], 1);
        if (((old.flags | proxy.flags) & PROXY_STATIC) != 0)
            raise_bits(&lane->activity[BODIES_STATIC_MOVED], 1);
        if ((proxy.flags & PROXY_NEW_CELL) != 0)
            atomic_add(&lane->activity[BODIES_ENTRIES], 1);
    }
}
