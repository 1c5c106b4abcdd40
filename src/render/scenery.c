#include "render/scenery.h"

#include "render/solid_rays.h"

#define NO_END 1e30f
#define TOUCH 0.02f /* cells from a surface at which its normal is taken */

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

scenery_bounds scenery_bounds_of(const smoke *cloud) {
    quad low = quad_of(cloud->size, 0), high = {0};
    for (const solid *own = cloud->fire->solids;
         own < cloud->fire->solids + cloud->fire->solid_count; own++) {
        if (own->cut)
            continue;
        const quad from = {(float)own->from[0], (float)own->from[1], (float)own->from[2]},
                   to = {(float)own->to[0], (float)own->to[1], (float)own->to[2]};
        const float border = (float)own->radius + 2 * TOUCH * cloud->cell;
        low = quad_least(low, quad_least(from, to) - border);
        high = quad_most(high, quad_most(from, to) + border);
    }
    low = quad_most(low, (quad){0});
    high = quad_most(quad_least(high, quad_of(cloud->size, 0)), low);
    return (scenery_bounds){quad_vector(low), quad_vector(high - low)};
}

static float first_hit(const smoke *cloud, scenery_bounds obstacles, ray line, float far) {
    float near = 0;
    const ray shifted = {vector_plus(line.from, obstacles.corner, -1), line.way};
    if (obstacles.size.x == 0 || !ray_clip(shifted, obstacles.size, &near, &far))
        return NO_END;
    const float hit =
        solids_first_hit(cloud->fire->solids, cloud->fire->solid_count, line, near, far);
    return hit < far ? hit : NO_END;
}

vector scenery_normal(const smoke *cloud, ray line, float distance) {
    const vector point = ray_at(line, distance - TOUCH * cloud->cell);
    const float step = TOUCH * cloud->cell, here = clearance(cloud, point);
    return vector_unit(
        (vector){clearance(cloud, (vector){point.x + step, point.y, point.z}) - here,
                 clearance(cloud, (vector){point.x, point.y + step, point.z}) - here,
                 clearance(cloud, (vector){point.x, point.y, point.z + step}) - here});
}

static vector lit_surface(const smoke *cloud, scenery_bounds obstacles, vector point, vector normal,
                          float albedo) {
    const vector above = vector_plus(point, normal, cloud->cell / 4);
    const vector to_fire = vector_plus(cloud->fire_centre, point, -1), way = vector_unit(to_fire);
    const float squared = vector_dot(to_fire, to_fire);
    const float moonlit = vector_dot(normal, SMOKE_SUNWARD), firelit = vector_dot(normal, way);
    vector light = SKYLIGHT;
    if (moonlit > 0 && first_hit(cloud, obstacles, (ray){above, SMOKE_SUNWARD}, NO_END) == NO_END)
        light = vector_plus(light, MOONLIGHT, moonlit);
    if (firelit > 0 && cloud->fire_light.x > 0 &&
        first_hit(cloud, obstacles, (ray){above, way}, sqrtf(squared)) == NO_END)
        light = vector_plus(light, cloud->fire_light,
                            LAMP * firelit / (squared + cloud->fire_radius * cloud->fire_radius));
    return vector_scaled(light, albedo);
}

float scenery_distance(const smoke *cloud, scenery_bounds obstacles, ray line) {
    if (cloud->grid.slab)
        return first_hit(cloud, obstacles, line, NO_END);
    return clearance(cloud, ray_at(line, 1)) < 0 ? 0 : NO_END;
}

scenery scenery_along(const smoke *cloud, scenery_bounds obstacles, ray line, float distance) {
    const bool night = cloud->fire->picture.background == FIREBALL_NIGHT;
    if (!cloud->grid.slab)
        return distance < NO_END ? (scenery){vector_scaled(MOONLIGHT, STONE), true}
                                 : (scenery){vector_scaled(ZENITH, night), night};
    if (distance < NO_END) {
        const vector point = ray_at(line, distance);
        return (scenery){
            lit_surface(cloud, obstacles, point, scenery_normal(cloud, line, distance), STONE),
            true};
    }
    if (!night)
        return (scenery){0};
    if (line.way.y >= 0 || !(cloud->fire->walls & AIR_FLOOR))
        return (scenery){vector_mix(ZENITH, HORIZON, expf(-SKY_FADE * fabsf(line.way.y))), true};
    const float to_ground = -line.from.y / line.way.y, widths = to_ground / cloud->size.x;
    const vector ground =
        lit_surface(cloud, obstacles, ray_at(line, to_ground), (vector){0, 1, 0}, GROUND);
    return (scenery){vector_mix(HORIZON, ground, expf(-HAZE * widths * widths)), true};
}
