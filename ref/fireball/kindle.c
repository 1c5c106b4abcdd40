/* Blast on particles. Heats the particles within a radius, and throws them outward. */
#include "ref/fireball/particle.h"

GRID_STAGE(fireball, kindle, PARTICLE_GRAIN) {
    for (int particle = work.begin; particle < work.end; particle++) {
        const vec3 position = load3(lane->position, args->stride, particle, deep);
        const vec3 inward = difference3((vec3){args->x, args->y, args->z}, position);
        const float squared = dot3(inward, inward);
        if (squared > args->reach || !is_in_world(args->grid, position, deep))
            continue;
        const float scale = args->kick * reciprocal_root(greater(squared, SMALLEST_ROOTED));
        const vec3 velocity = load3(lane->velocity, args->stride, particle, deep);
        store3(lane->velocity, args->stride, particle,
               difference3(velocity, scaled3(inward, scale)), deep);
        lane->temperature[particle] = greater(lane->temperature[particle], args->temperature);
    }
}
