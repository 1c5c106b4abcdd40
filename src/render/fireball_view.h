/* What a fireball's painters and exporters share. */
#ifndef RENDER_FIREBALL_VIEW_H
#define RENDER_FIREBALL_VIEW_H

#include "render/frame.h"
#include "render/smoke.h"

static inline camera fireball_camera(const fireball_scene *fire) {
    const fireball_picture *picture = &fire->picture;
    return camera_framing(smoke_size_of(fire), picture->pixels, picture->yaw, picture->pitch,
                          picture->zoom);
}

/* Through the middle of a pixel whose row counts from the top. */
static inline ray fireball_ray(const camera *view, int x, int row) {
    return camera_ray(view, (float)x + 0.5f, (float)(view->height - row) - 0.5f);
}

/* The air's velocity at a cell's centre, in m/s. */
static inline vector fireball_wind_at(const float *velocity, air_grid grid, int cell) {
    float mean[3] = {0};
    for (int axis = 0; axis < (grid.slab ? 3 : 2); axis++) {
        const int face = axis * grid.stride + cell;
        mean[axis] = (velocity[face] + velocity[face + AIR_STEP(grid, axis)]) / 2;
    }
    return (vector){mean[0], mean[1], mean[2]};
}

/* Turns a direction so that the scene's up axis is the export's. */
static inline vector fireball_exported(const fireball_scene *fire, vector way) {
    return fire->export.up == FIREBALL_Z_UP ? (vector){way.x, -way.z, way.y} : way;
}

/* fireball.c: the light that the air sends back along a ray, up to a distance, and then the share
 * of what is behind that still shows. */
quad fireball_light_along(const smoke *cloud, ray line, float far);

/* fireball_particles.c */
bool fireball_draw_particles(const smoke *cloud, const plan *state, const camera *view,
                             image *result, failure *why);

/* fireball_volume.c */
bool fireball_write_volume(const world *source, const char *path, failure *why);

/* fireball_motion.c: what flipbook_write needs of this frame for its motion vectors. */
bool fireball_keep_motion(const world *source, const char *folder, unsigned frame, failure *why);

#endif
