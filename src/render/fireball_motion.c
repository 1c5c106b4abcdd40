/* How fast the smoke that a pixel shows moves across the picture. */
#include "render/fireball_view.h"
#include "render/flipbook.h"
#include "render/scenery.h"
#include "render/smoke_sample.h"

#include <stdlib.h>

#define INSTANT 0.25f /* cells that a point is moved, to see where its picture goes */
#define HIDDEN 0.01f  /* share of light under which a ray ends */
#define BORDER 0.05f  /* of thin soot: what the clear air beside smoke counts as */

/* Pixels a second, to the right and downward. */
static vector on_screen(const smoke *cloud, const camera *view, vector point, vector velocity) {
    const float speed = sqrtf(vector_dot(velocity, velocity));
    if (speed == 0)
        return (vector){0};
    const float seconds = INSTANT * cloud->cell / speed;
    const vector moved = vector_plus(camera_project(view, vector_plus(point, velocity, seconds)),
                                     camera_project(view, point), -1);
    return (vector){moved.x / seconds, -moved.y / seconds, 0};
}

/* The mean along a ray, weighted by what is seen. It reaches a little past the smoke's edge, where
 * a shader that blends two frames looks too. */
static vector motion_along(const smoke *cloud, const float *velocity, const camera *view, ray line,
                           float far) {
    float near = 1, through = 1;
    if (view->flat)
        far = far > 0 ? near + cloud->cell / 2 : 0;
    else if (!ray_clip(line, cloud->size, &near, &far))
        return (vector){0};
    vector sum = {0};
    for (int i = 0; near + (float)i * cloud->cell < far && through > HIDDEN; i++) {
        const vector point = ray_at(line, near + (float)i * cloud->cell);
        const quad at = smoke_within(cloud, smoke_place_of(cloud, point));
        const float clearance = smoke_clearance(cloud, at);
        if (clearance > 1) {
            i += (int)clearance - 1;
            continue;
        }
        const float depth =
            (smoke_read(cloud, cloud->voxels, at)[SMOKE_SOOT] + BORDER * cloud->thin) * cloud->cell;
        const float seen = through * depth / (1 + depth);
        const vector wind =
            fireball_wind_at(velocity, cloud->grid, smoke_cell_below(cloud, at + 0.5f));
        sum = vector_plus(sum, on_screen(cloud, view, point, wind), seen);
        through -= seen;
    }
    return through < 1 ? vector_scaled(sum, 1 / (1 - through)) : sum;
}

bool fireball_keep_motion(const world *source, const char *folder, unsigned frame, failure *why) {
    const fireball_scene *fire = source->scene->setup;
    const camera view = fireball_camera(fire);
    smoke *cloud = smoke_create(fire, &source->plan, source->substep,
                                (smoke_options){fire->picture.detail, true, view.forward}, why);
    motion_field *field = cloud ? motion_field_create(view.width, view.height, why) : NULL;
    if (field) {
        const float *velocity = plan_values(&source->plan, "air.velocity", 0);
        const scenery_bounds obstacles = scenery_bounds_of(cloud);
        field->seconds = scene_seconds(source->scene, source->substep);
#pragma omp parallel for schedule(dynamic)
        for (int row = 0; row < field->rows; row++)
            for (int column = 0; column < field->columns; column++) {
                const ray line = fireball_ray(&view, column * MOTION_SPACING, row * MOTION_SPACING);
                const vector speed = motion_along(cloud, velocity, &view, line,
                                                  scenery_distance(cloud, obstacles, line));
                float *kept = field->speeds[row * field->columns + column];
                kept[0] = speed.x;
                kept[1] = speed.y;
            }
    }
    const bool good = field && motion_field_keep(field, folder, frame, why);
    free(field);
    smoke_destroy(cloud);
    return good;
}
