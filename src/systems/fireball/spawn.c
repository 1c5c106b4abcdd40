/* The fuel's first state. */
#include "core/numeric.h"
#include "systems/fireball/fireball.h"

#include <math.h>

#define ALL_FUEL 0x1p30 /* units of mass */
#define HEAVIEST 0x1p20 /* units in one particle: well inside what to_fixed takes */
#define COARSEST 0.5    /* fineness, from this to one more */
#define LUMPY 0.75      /* share of the fineness that a patch of fuel has in common */
enum { PATCHES = 4, TRIES = 64, FINENESS_USE = 3 * TRIES, PATCH_USE };

double fireball_mass_unit(const fireball_scene *fire) {
    double total = 0, heaviest = 0;
    for (size_t i = 0; i < fire->ball_count; i++) {
        total += fire->balls[i].mass;
        heaviest = fmax(heaviest, fire->balls[i].mass / fire->balls[i].particles);
    }
    return total > 0 ? fmax(total / ALL_FUEL, heaviest / HEAVIEST) : 1;
}

typedef struct {
    float at[3];    /* cells */
    double away;    /* from the ball's centre, in radii */
    uint32_t patch; /* of those that the ball is cut into, PATCHES along each axis */
} site;

static bool is_in_air(const fireball_scene *fire, const float *room, const float at[3]) {
    const air_grid grid = fireball_grid(fire);
    const air_place cell = {{(int)at[0], (int)at[1], fire->axes == 3 ? (int)at[2] : 1}};
    return air_is_inside(grid, cell) &&
           room[air_cell_at(grid, cell.at[0], cell.at[1], cell.at[2])] > 0;
}

/* Anywhere in the ball where there is air; after `tries` misses, at its centre. */
static site draw_site(const fireball_scene *fire, const fireball_ball *ball, const float *room,
                      uint32_t particle, uint32_t tries) {
    for (uint32_t attempt = 0; attempt < tries; attempt++) {
        site drawn = {0};
        double squared = 0;
        for (uint32_t axis = 0; axis < (uint32_t)fire->axes; axis++) {
            const double offset = 2 * setup_random(fire->seed, particle, 3 * attempt + axis) - 1;
            drawn.at[axis] = (float)(1 + (ball->at[axis] + offset * ball->radius) / fire->cell);
            squared += offset * offset;
            drawn.patch = drawn.patch * PATCHES + (uint32_t)((offset + 1) * PATCHES / 2);
        }
        drawn.away = sqrt(squared);
        if (squared <= 1 && is_in_air(fire, room, drawn.at))
            return drawn;
    }
    /* Rounding to float must not carry it into the next cell, which may be solid. */
    site centre = {0};
    for (int axis = 0; axis < fire->axes; axis++) {
        const double index = ball->at[axis] / fire->cell;
        centre.at[axis] = (float)(1 + fmin(index, floor(index) + 1 - (double)FIREBALL_SKIN));
    }
    return centre;
}

/* Patches that burn at different rates grow into the fireball's billows. */
static double draw_fineness(const fireball_scene *fire, size_t ball, site drawn,
                            uint32_t particle) {
    return COARSEST + LUMPY * setup_random(fire->seed, drawn.patch, PATCH_USE + (uint32_t)ball) +
           (1 - LUMPY) * setup_random(fire->seed, particle, FINENESS_USE);
}

void fireball_add_particles(const fireball_scene *fire, plan *target) {
    /* A lane cannot be empty, so a scene without fuel has one element that nothing reads. */
    const uint32_t count = fire->particles ? (uint32_t)fire->particles : 1,
                   axes = (uint32_t)fire->axes;
    const lane *position =
        plan_add_lane(target, "fireball.position", LANE_STATE, LANE_FLOAT, count, axes);
    plan_add_lane(target, "fireball.velocity", LANE_STATE, LANE_FLOAT, count, axes);
    plan_add_lane(target, "fireball.temperature", LANE_STATE, LANE_FLOAT, count, 1);
    const lane *fuel = plan_add_lane(target, "fireball.fuel", LANE_STATE, LANE_FLOAT, count, 1);
    const lane *traits =
        plan_add_lane(target, "fireball.traits", LANE_CONSTANT, LANE_FLOAT, count, 2);
    const lane *fuse = plan_add_lane(target, "fireball.fuse", LANE_CONSTANT, LANE_UINT, count, 1);
    if (!fuse)
        return;
    const float *room = plan_values(target, "air.room", 0);
    float *mass = lane_plane(traits, FIREBALL_MASS),
          *fineness = lane_plane(traits, FIREBALL_FINENESS);
    const double unit = fireball_mass_unit(fire);
    uint32_t particle = 0;
    for (size_t i = 0; i < fire->ball_count; i++) {
        const fireball_ball *ball = &fire->balls[i];
        const uint32_t lit_at = isnan(ball->ignite_at)
                                    ? FIREBALL_NEVER
                                    : (uint32_t)floor(ball->ignite_at / fire->substep + 0.5);
        for (int k = 0; k < ball->particles; k++, particle++) {
            /* The first is at the centre, so that every core holds one. */
            const site drawn = draw_site(fire, ball, room, particle, k ? TRIES : 0);
            for (uint32_t axis = 0; axis < axes; axis++)
                ((float *)lane_plane(position, axis))[particle] = drawn.at[axis];
            ((float *)fuel->data)[particle] = 1;
            ((uint32_t *)fuse->data)[particle] = drawn.away <= ball->core ? lit_at : FIREBALL_NEVER;
            mass[particle] = setup_stored(ball->mass / ball->particles / unit);
            fineness[particle] = setup_stored(draw_fineness(fire, i, drawn, particle));
        }
    }
}
