/* Where a click on a fireball's picture lands, and where its lanes lie. */
#include "render/fireball_view.h"

#define CLICK_SPEED 8.0f /* m/s */

/* In 3D, a click lands as far away as the middle of the world is. */
bool frame_aim_fireball(const world *source, picture_point at, command *click, failure *why) {
    (void)why;
    const fireball_scene *fire = source->scene->setup;
    const vector size = smoke_size_of(fire);
    const camera view = fireball_camera(fire);
    const ray line = camera_ray(&view, (float)(at.x * view.width), (float)(at.y * view.height));
    const float depth = camera_project(&view, vector_scaled(size, 0.5f)).z;
    const vector point = ray_at(line, depth / vector_dot(line.way, view.forward));
    *click =
        (command){click->kind,
                  {point.x, point.y, point.z},
                  (float)fmax(fire->radius, 2 * fire->cell),
                  click->kind == COMMAND_BLAST ? CLICK_SPEED : (float)fire->raw.flame_temperature,
                  .system = click->system};
    return true;
}

/* The air's middle layer. */
void frame_locate_fireball(const world *source, const lane *shown, lane_layout *layout) {
    const air_grid air = fireball_grid(source->scene->setup);
    const int first = AIR_FIRST(air) + air.layers / 2 * air.slab + 1;
    if (shown->count == air_stored_cells(air))
        *layout = (lane_layout){air.columns, air.rows, first, .pitch = air.pitch};
}
