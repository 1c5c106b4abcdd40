/* A fireball's particles as dots, from the farthest to the nearest. */
#include "render/fireball_view.h"
#include "render/scenery.h"

#include <stdlib.h>

#define PARTICLE_RADIUS 0.7 /* pixels */
#define PARTICLE_OPACITY 0.8

typedef struct {
    vector at; /* as camera_project gives it */
    int particle;
} spot;

static int farthest_first(const void *one, const void *other) {
    const spot *a = one, *b = other;
    return a->at.z != b->at.z ? (a->at.z < b->at.z ? 1 : -1) : a->particle - b->particle;
}

static colour colour_of_particle(const fireball_scene *fire, fireball_particle particle) {
    static const colour blue = {50, 110, 255}, dull = {130, 0, 0}, bright = {255, 40, 20},
                        grey = {120, 120, 120};
    if (particle.state == FIREBALL_BURNING)
        return colour_mix(dull, bright, particle.temperature / fire->raw.flame_temperature);
    return particle.state == FIREBALL_SPENT ? grey : blue;
}

static bool is_seen(const smoke *cloud, scenery_bounds obstacles, const camera *view, vector at) {
    if (!(at.x >= 0 && at.x < (float)view->width && at.y >= 0 && at.y < (float)view->height))
        return false;
    const ray line = camera_ray(view, at.x, at.y);
    return at.z < scenery_distance(cloud, obstacles, line) * vector_dot(line.way, view->forward);
}

bool fireball_draw_particles(const smoke *cloud, const plan *state, const camera *view,
                             image *result, failure *why) {
    const fireball_cloud particles = fireball_cloud_of(cloud->fire, state);
    const scenery_bounds obstacles = scenery_bounds_of(cloud);
    spot *spots = allocate((size_t)cloud->fire->particles, sizeof *spots, why);
    if (!spots)
        return false;
    size_t count = 0;
    for (int i = 0; i < cloud->fire->particles; i++) {
        const fireball_particle particle = fireball_particle_of(&particles, i);
        const vector at =
            camera_project(view, (vector){(float)particle.position[0], (float)particle.position[1],
                                          (float)particle.position[2]});
        if (!particle.escaped && is_seen(cloud, obstacles, view, at))
            spots[count++] = (spot){at, i};
    }
    qsort(spots, count, sizeof *spots, farthest_first);
    for (size_t i = 0; i < count; i++)
        canvas_disc(
            result, (double)spots[i].at.x, (double)spots[i].at.y, PARTICLE_RADIUS,
            colour_of_particle(cloud->fire, fireball_particle_of(&particles, spots[i].particle)),
            PARTICLE_OPACITY);
    free(spots);
    return true;
}
