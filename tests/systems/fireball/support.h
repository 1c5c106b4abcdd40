/* What the fireball's tests share. */
#ifndef TESTS_FIREBALL_SUPPORT_H
#define TESTS_FIREBALL_SUPPORT_H

#include "systems/fireball/fireball.h"
#include "tests/systems/lab/support.h"

#include <math.h>

/* A world from the keys of its `fireball` map, in YAML's flow style, with its fuel in place. */
#define fire_with(...) fire_from(1, formatted(__VA_ARGS__))
#define fire_2_with(...) fire_from(2, formatted(__VA_ARGS__)) /* in a scene of version 2 */

static inline world *fire_from(int version, const char *keys) {
    world *fire = world_from("{version: %d, duration: 1, fireball: {%s}}", version, keys);
    run_for(fire, 0);
    return fire;
}

static inline const fireball_scene *keys_of_fire(const world *fire) {
    return fire->scene->setup;
}

static inline fireball_outcome outcome_of_fire(const world *fire) {
    return fireball_outcome_of(keys_of_fire(fire), &fire->plan);
}

static inline fireball_particle particle_of_fire(const world *fire, int index) {
    const fireball_cloud cloud = fireball_cloud_of(keys_of_fire(fire), &fire->plan);
    return fireball_particle_of(&cloud, index);
}

static inline double distance_between(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

#endif
