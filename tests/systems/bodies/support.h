/* What the tests of bodies share. */
#ifndef TESTS_BODIES_SUPPORT_H
#define TESTS_BODIES_SUPPORT_H

#include "tests/support/commands.h"

#include "systems/bodies/bodies.h"

#define FLOOR \
    "{type: static, position: [0, -0.5, 0], shapes: [{kind: box, half_extents: [100, 0.5, 100]}]}"
#define CRATE "shapes: [{kind: box, half_extents: [0.5, 0.5, 0.5], density: 1}]"
#define BALL "shapes: [{kind: sphere, radius: 0.5}]"

static inline bodies_state body_of(const world *source, uint32_t number) {
    const bodies_view view = bodies_view_of(source->scene->setup, &source->plan);
    return bodies_state_of(&view, (int)(number % (uint32_t)view.count));
}

static inline int awake_in(const world *source) {
    const bodies_view view = bodies_view_of(source->scene->setup, &source->plan);
    int count = 0;
    for (int body = 0; body < view.count; body++)
        count += bodies_state_of(&view, body).awake;
    return count;
}

/* `accepted`, with keys from a text or NULL. */
static inline uint32_t tell(world *target, command given, const char *keys) {
    given.keys = keys_of(keys);
    return accepted(target, given);
}

static inline command blast_at(float x, float y, float z, float radius, float strength) {
    return (command){COMMAND_BLAST, {x, y, z}, .radius = radius, .strength = strength};
}

static inline command edit_of(uint32_t number) {
    return (command){COMMAND_EDIT, .object = number};
}

static inline void expect_refused_with_keys(world *target, command given, const char *keys,
                                            const char *words) {
    given.keys = keys_of(keys);
    expect_refused(target, given, words);
}

#define expect_triple(got, wanted_x, wanted_y, wanted_z, tolerance)                            \
    cr_expect_leq(triple_length(triple_plus(got, (triple){wanted_x, wanted_y, wanted_z}, -1)), \
                  tolerance, "got (%g, %g, %g)", (got).x, (got).y, (got).z)

#endif
