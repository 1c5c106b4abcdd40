/* Fills objects with particles, four to a cell, and writes their first state. */
#include "core/numeric.h"
#include "systems/lab/lab.h"

#include <math.h>

enum { SITES_PER_SIDE = 2, USE_SEED = 0 };

/* What a channel map's 255 stands for. */
static const double channel_ranges[LAB_CHANNELS] = {2, 2, 1, 1};

static double site_position(int site) {
    return (site + 0.5) / SITES_PER_SIDE;
}

typedef struct {
    int begin[2], end[2], pitch;
} site_range;

static site_range sites_around(const lab_scene *lab, const lab_body *body) {
    const bounds box = shape_bounds(&body->outline);
    site_range range = {.pitch = lab->cells[0] * SITES_PER_SIDE};
    for (int axis = 0; axis < 2; axis++) {
        range.begin[axis] = (int)fmax(box.min[axis] / lab->cell * SITES_PER_SIDE, 0);
        range.end[axis] = (int)fmin(box.max[axis] / lab->cell * SITES_PER_SIDE + 1,
                                    lab->cells[axis] * SITES_PER_SIDE);
    }
    return range;
}

bool lab_claim_sites(lab_scene *lab, size_t index, failure *why) {
    lab_body *body = &lab->bodies[index];
    const site_range range = sites_around(lab, body);
    body->first = lab->particles;
    for (int row = range.begin[1]; row < range.end[1]; row++)
        for (int column = range.begin[0]; column < range.end[0]; column++) {
            const double x = site_position(column), y = site_position(row);
            uint16_t *site = &lab->sites[row * range.pitch + column];
            if (*site || shape_distance(&body->outline, x * lab->cell, y * lab->cell) >= 0 ||
                !lab_terrain_admits(lab, x, y))
                continue;
            *site = (uint16_t)(index + 1);
            body->count++;
            if (++lab->particles > LAB_MAX_PARTICLES)
                return REFUSE(body->outline.at, why,
                              "\"%s\" takes the scene over the limit of %d particles; use larger "
                              "cells or smaller objects",
                              body->name, LAB_MAX_PARTICLES);
        }
    if (body->count == 0)
        return REFUSE(body->outline.at, why,
                      "\"%s\" gets no particle: it must be half a cell (%g m) across, and clear of "
                      "terrain and of earlier objects",
                      body->name, lab->cell / SITES_PER_SIDE);
    return true;
}

double lab_first_temperature(const lab_body *body, int index) {
    return body->temperature + body->temperature_step * index;
}

/* The map is stretched over the object's bounds. */
static double channel_at(const lab_body *body, const bounds *box, double x, double y, int channel) {
    const image *map = &body->channel_map;
    if (!map->pixels)
        return body->channels[channel];
    const int column =
        (int)fmin((x - box->min[0]) / (box->max[0] - box->min[0]) * map->width, map->width - 1);
    const int row =
        (int)fmin((box->max[1] - y) / (box->max[1] - box->min[1]) * map->height, map->height - 1);
    return map->pixels[(row * map->width + column) * LAB_CHANNELS + channel] *
           channel_ranges[channel] / UINT8_MAX;
}

typedef struct {
    const lane *owner, *traits, *position, *velocity, *affine, *deformation, *temperature, *draw;
} spawned_lanes;

static void put(const lane *target, int plane, int particle, double value) {
    ((float *)lane_plane(target, (uint32_t)plane))[particle] = setup_stored(value);
}

/* Fuse, gas and crack stay zero: a charge born with Jp = 1 would be fully cracked, and a dud. */
static void spawn(const lab_scene *lab, const spawned_lanes *lanes, const lab_body *body,
                  int particle, double x, double y) {
    const bounds box = shape_bounds(&body->outline);
    const double from_x = x * lab->cell - (box.min[0] + box.max[0]) / 2;
    const double from_y = y * lab->cell - (box.min[1] + box.max[1]) / 2;
    ((int *)lanes->owner->data)[particle] = (int)(body - lab->bodies);
    put(lanes->traits, LAB_SEED, particle, setup_random(lab->seed, (uint32_t)particle, USE_SEED));
    for (int channel = 0; channel < LAB_CHANNELS; channel++)
        put(lanes->traits, LAB_OUTGAS + channel, particle,
            channel_at(body, &box, x * lab->cell, y * lab->cell, channel));
    put(lanes->position, 0, particle, x);
    put(lanes->position, 1, particle, y);
    put(lanes->velocity, 0, particle, body->velocity[0] - body->spin * from_y);
    put(lanes->velocity, 1, particle, body->velocity[1] + body->spin * from_x);
    put(lanes->affine, 1, particle, -body->spin * lab->cell);
    put(lanes->affine, 2, particle, body->spin * lab->cell);
    put(lanes->deformation, 0, particle, 1);
    put(lanes->deformation, 3, particle, 1);
    put(lanes->temperature, 0, particle, lab_first_temperature(body, particle - body->first));
    put(lanes->draw, 0, particle, 1);
}

static void spawn_body(const lab_scene *lab, const spawned_lanes *lanes, size_t index) {
    const lab_body *body = &lab->bodies[index];
    const site_range range = sites_around(lab, body);
    int particle = body->first;
    for (int row = range.begin[1]; row < range.end[1]; row++)
        for (int column = range.begin[0]; column < range.end[0]; column++)
            if (lab->sites[row * range.pitch + column] == index + 1)
                spawn(lab, lanes, body, particle++, site_position(column), site_position(row));
}

void lab_add_particles(const lab_scene *lab, plan *target) {
    static const struct {
        const char *name;
        uint32_t planes;
    } state[] = {{"lab.temperature", 1}, {"lab.damage", 1},     {"lab.phase", 1},
                 {"lab.jp", 1},          {"lab.pressure", 1},   {"lab.peak_pressure", 1},
                 {"lab.draw", 1},        {"lab.puff", 1},       {"lab.launch", LAB_LAUNCH_PLANES},
                 {"lab.kick", 2},        {"lab.position", 2},   {"lab.velocity", 2},
                 {"lab.affine", 4},      {"lab.deformation", 4}};
    const uint32_t count = (uint32_t)lab->particles;
    for (size_t i = 0; i < COUNT_OF(state); i++)
        plan_add_lane(target, state[i].name, LANE_STATE, LANE_FLOAT, count, state[i].planes);
    plan_add_lane(target, "lab.status", LANE_STATE, LANE_UINT, count, 1);
    plan_add_lane(target, "lab.owner", LANE_CONSTANT, LANE_INT, count, 1);
    plan_add_lane(target, "lab.traits", LANE_CONSTANT, LANE_FLOAT, count, LAB_TRAITS);
    const lane *objects = plan_add_lane(target, "lab.objects", LANE_CONSTANT, LANE_STRUCT,
                                        (uint32_t)lab->body_count * WORDS_OF(lab_object), 1);
    if (!objects)
        return;

    const spawned_lanes lanes = {
        plan_find_lane(target, "lab.owner"),       plan_find_lane(target, "lab.traits"),
        plan_find_lane(target, "lab.position"),    plan_find_lane(target, "lab.velocity"),
        plan_find_lane(target, "lab.affine"),      plan_find_lane(target, "lab.deformation"),
        plan_find_lane(target, "lab.temperature"), plan_find_lane(target, "lab.draw")};
    for (size_t i = 0; i < lab->body_count; i++) {
        lab_object *object = (lab_object *)objects->data + i;
        *object =
            lab_material_row(lab->bodies[i].material, lab->substep, lab->cell, lab->enclosure);
        object->first = lab->bodies[i].first;
        object->count = lab->bodies[i].count;
        spawn_body(lab, &lanes, i);
    }
}
