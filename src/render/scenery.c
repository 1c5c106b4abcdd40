#include "render/scenery.h"

#define NO_END 1e30f
#define TOUCH 0.02f /* cells from a surface that count as on it */
enum { MOST_STRIDES = 200 };

#define STONE 0.35f /* albedos */
#define GROUND 0.08f
#define MOONLIGHT ((vector){0.16f, 0.18f, 0.23f})
#define SKYLIGHT ((vector){0.05f, 0.055f, 0.075f})
#define HORIZON ((vector){0.008f, 0.011f, 0.02f})
#define ZENITH ((vector){0.001f, 0.0015f, 0.005f})
#define SKY_FADE 4.0f /* over the sine of the elevation */
#define HAZE 0.01f    /* over the square of the distance in world widths */
#define LAMP 1.0f     /* share of the flame's light that leaves its own soot */

static float clearance(const smoke *cloud, vector point) {
    const fireball_scene *fire = cloud->fire;
    return (float)solids_distance(fire->solids, fire->solid_count, fire->axes,
                                  (double[]){(double)point.x, (double)point.y, (double)point.z});
}

/* Sphere tracing (Hart, 1996), within the world. */
static float first_hit(const smoke *cloud, ray line, float far) {
    float near = 0;
    if (!cloud->fire->solid_count || !ray_clip(line, cloud->size, &near, &far))
        return NO_END;
    for (int stride = 0; stride < MOST_STRIDES && near < far; stride++) {
        const float free = clearance(cloud, ray_at(line, near));
        if (free < TOUCH * cloud->cell)
            return near;
        near += free;
    }
    return NO_END;
}

static vector normal_at(const smoke *cloud, vector point) {
    const float step = TOUCH * cloud->cell, here = clearance(cloud, point);
    return vector_unit(
        (vector){clearance(cloud, (vector){point.x + step, point.y, point.z}) - here,
                 clearance(cloud, (vector){point.x, point.y + step, point.z}) - here,
                 clearance(cloud, (vector){point.x, point.y, point.z + step}) - here});
}

static vector lit_surface(const smoke *cloud, vector point, vector normal, float albedo) {
    const vector above = vector_plus(point, normal, cloud->cell / 4);
    const vector to_fire = vector_plus(cloud->fire_centre, point, -1), way = vector_unit(to_fire);
    const float squared = vector_dot(to_fire, to_fire);
    vector light = SKYLIGHT;
    if (first_hit(cloud, (ray){above, SMOKE_SUNWARD}, NO_END) == NO_END)
        light = vector_plus(light, MOONLIGHT, fmaxf(vector_dot(normal, SMOKE_SUNWARD), 0));
    if (first_hit(cloud, (ray){above, way}, sqrtf(squared)) == NO_END)
        light = vector_plus(light, cloud->fire_light,
                            LAMP * fmaxf(vector_dot(normal, way), 0) /
                                (squared + cloud->fire_radius * cloud->fire_radius));
    return vector_scaled(light, albedo);
}

scenery scenery_along(const smoke *cloud, ray line) {
    const bool night = cloud->fire->picture.background == FIREBALL_NIGHT;
    if (!cloud->grid.slab) {
        const bool is_solid = clearance(cloud, ray_at(line, 1)) < 0;
        return (scenery){is_solid ? 0 : NO_END,
                         is_solid ? vector_scaled(MOONLIGHT, STONE) : vector_scaled(ZENITH, night),
                         is_solid || night};
    }
    const float hit = first_hit(cloud, line, NO_END);
    if (hit < NO_END) {
        const vector point = ray_at(line, hit);
        return (scenery){hit, lit_surface(cloud, point, normal_at(cloud, point), STONE), true};
    }
    if (!night)
        return (scenery){.distance = NO_END};
    if (line.way.y >= 0 || !(cloud->fire->walls & AIR_FLOOR))
        return (scenery){NO_END, vector_mix(ZENITH, HORIZON, expf(-SKY_FADE * fabsf(line.way.y))),
                         true};
    const float distance = -line.from.y / line.way.y, widths = distance / cloud->size.x;
    const vector ground = lit_surface(cloud, ray_at(line, distance), (vector){0, 1, 0}, GROUND);
    return (scenery){distance, vector_mix(HORIZON, ground, expf(-HAZE * widths * widths)), true};
}
