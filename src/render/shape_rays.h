/* The shapes of bodies as a camera sees them, by casting rays at each in turn. */
#ifndef RENDER_SHAPE_RAYS_H
#define RENDER_SHAPE_RAYS_H

#include "render/camera.h"
#include "systems/bodies/bodies.h"

typedef struct {
    float distance;
    vector normal;
    int shape; /* counted from 1; 0 where the ray met nothing */
} sighting;

typedef struct {
    camera view;
    sighting *seen; /* by rows from the bottom; the holder frees it */
} exposure;

static inline vector vector_of(triple a) {
    return (vector){(float)a.x, (float)a.y, (float)a.z};
}

static inline triple widened(vector a) {
    return triple_of((vec3){a.x, a.y, a.z});
}

/* Allocates the sightings of a shot that has its view, and fills them in. */
bool expose_bodies(exposure *shot, const bodies_view *bodies, failure *why);

/* Adds one more shape, under that number. Of the body it reads only the pose. */
void expose_shape(exposure *shot, const bodies_shape *shape, const bodies_hull *hulls,
                  bodies_state body, int number);

/* How squarely a sun shines on a point; 0 in the shadow of another shape. */
float exposure_light_on(const exposure *sun, vector point, const sighting *seen);

#endif
