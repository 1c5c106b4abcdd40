/* Reads balls of fuel, a scene's or a command's. */
#include "systems/fireball/fireball.h"

#include <math.h>

#define LONE_SPARE_RADIUS 2.5 /* cells, in a scene with no ball to go by */
enum { USUAL_PARTICLES = 16384 };

/* `particles` is left 0 if it is not given. */
const key fireball_ball_table[] = {
    {KEY(fireball_ball, center, KEY_NODE), .required = true, SOLID_POINT},
    {KEY(fireball_ball, radius, KEY_NUMBER), 0.001, 1e3, .required = true, .unit = "m"},
    {KEY(fireball_ball, particles, KEY_INTEGER), 1, FIREBALL_MAX_PARTICLES},
    {KEY(fireball_ball, ignite_at, KEY_NUMBER),
     0,
     FIREBALL_LONGEST_TIME,
     {(double)NAN},
     .unit = "s"},
    {KEY(fireball_ball, core, KEY_NUMBER), 0, 1, .fallback = {0.5}},
    {0},
};

/* A 2D world is a metre deep. */
double fireball_mass_of(const fireball_scene *fire, double radius) {
    const double area = M_PI * radius * radius;
    return fire->raw.fuel_density * (fire->axes == 3 ? area * radius * 4 / 3 : area);
}

bool fireball_read_ball(const fireball_scene *fire, const node *item, fireball_ball *ball,
                        failure *why) {
    if (!keys_read(item, fireball_ball_table, ball, why) ||
        !solid_read_point(ball->center, fire->axes, ball->at, why))
        return false;
    double middle[3] = {0};
    for (int axis = 0; axis < fire->axes; axis++) {
        const double index = floor(ball->at[axis] / fire->cell);
        const double side = fire->extent[axis] * fire->cell;
        if (index < 0 || index >= fire->extent[axis])
            return REFUSE(
                ball->center->at, why,
                "the fuel's centre is outside the world, where %c is from 0 to under %g m",
                'x' + axis, side);
        middle[axis] = (index + 0.5) * fire->cell;
    }
    if (fireball_blocks_air(fire, middle[0], middle[1], middle[2]))
        return REFUSE(ball->center->at, why,
                      "the fuel's centre is in an obstacle; move it, or cut a hollow");
    ball->mass = fireball_mass_of(fire, ball->radius);
    return true;
}

static bool reserve(fireball_scene *fire, int particles, place at, failure *why) {
    fire->particles += particles;
    if (fire->particles > FIREBALL_MAX_PARTICLES)
        return REFUSE(at, why, "this makes %d particles; the limit is %d", fire->particles,
                      FIREBALL_MAX_PARTICLES);
    return true;
}

bool fireball_read_fuel(fireball_scene *fire, const node *section, failure *why) {
    fire->ball_count = list_length(fire->fuel);
    fire->balls = allocate(fire->ball_count, sizeof *fire->balls, why);
    if (!fire->balls)
        return false;
    for (size_t i = 0; i < fire->ball_count; i++) {
        fireball_ball *ball = &fire->balls[i];
        if (!fireball_read_ball(fire, fire->fuel->children[i], ball, why))
            return false;
        if (!ball->particles)
            ball->particles = USUAL_PARTICLES;
        if (!reserve(fire, ball->particles, fire->fuel->children[i]->at, why))
            return false;
        fire->radius = fmax(fire->radius, ball->radius);
    }
    if (isnan(fire->spare_radius))
        fire->spare_radius = fire->ball_count ? fire->radius : LONE_SPARE_RADIUS * fire->cell;
    fire->radius = fmax(fire->radius, fire->spare ? fire->spare_radius : 0);
    if (fire->radius == 0)
        fire->radius = fire->cell;
    return reserve(fire, fire->spare * fire->spare_particles, node_near(section, "spare")->at, why);
}
