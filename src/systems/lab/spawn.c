/* Fills objects with particles, four to a cell, and writes their first state. */
#include "core/numeric.h"
#include "systems/lab/lab.h"
#include "systems/lab/wave_layout.h"

#include <math.h>

enum { USE_SEED = 0 };

#define WAVE_PUFF 1.5f /* times as large: a quick burst heats the air for less long */

/* What a channel map's 255 stands for. */
static const double channel_ranges[LAB_CHANNELS] = {2, 2, 1, 1};

static double site_position(int site) {
    return (site + 0.5) / LAB_SITES_PER_SIDE;
}

typedef struct {
    int begin[2], end[2], pitch;
} site_range;

static site_range sites_around(const lab_scene *lab, const lab_object_def *body) {
    const bounds box = shape_bounds(&body->outline);
    site_range range = {.pitch = lab->cells[0] * LAB_SITES_PER_SIDE};
    for (int axis = 0; axis < 2; axis++) {
        range.begin[axis] = (int)fmax(box.min[axis] / lab->cell * LAB_SITES_PER_SIDE, 0);
        range.end[axis] = (int)fmin(box.max[axis] / lab->cell * LAB_SITES_PER_SIDE + 1,
                                    lab->cells[axis] * LAB_SITES_PER_SIDE);
    }
    return range;
}

static bool covers(const lab_scene *lab, const lab_object_def *body, int column, int row) {
    const double x = site_position(column), y = site_position(row);
    return shape_distance(&body->outline, x * lab->cell, y * lab->cell) < 0 &&
           (body->ignores_terrain || lab_terrain_admits(lab, x, y));
}

bool lab_count_particles(const lab_scene *lab, lab_object_def *body, failure *why) {
    const site_range range = sites_around(lab, body);
    for (int row = range.begin[1]; row < range.end[1]; row++)
        for (int column = range.begin[0]; column < range.end[0]; column++) {
            uint16_t *site = &lab->sites[row * range.pitch + column];
            if ((body->claim && *site) || !covers(lab, body, column, row))
                continue;
            if (body->claim)
                *site = body->claim;
            if (lab->particles + ++body->count > LAB_MAX_PARTICLES)
                return REFUSE(body->outline.at, why,
                              "\"%s\" takes the scene over the limit of %d particles; use larger "
                              "cells or smaller objects",
                              body->name, LAB_MAX_PARTICLES);
        }
    if (body->count == 0)
        return REFUSE(body->outline.at, why,
                      "\"%s\" gets no particle: it must be half a cell (%g m) across, and clear of "
                      "terrain and of earlier objects",
                      body->name, lab->cell / LAB_SITES_PER_SIDE);
    return true;
}

double lab_first_temperature(const lab_object_def *body, int index) {
    return body->temperature + body->temperature_step * index;
}

/* The map is stretched over the object's bounds. */
static double channel_at(const lab_object_def *body, const bounds *box, double x, double y,
                         int channel) {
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

/* Where a particle's first state is written: its own lanes, or the planes of lab.staged. */
typedef struct {
    float *traits, *position, *velocity, *temperature;
    int stride;
} destination;

static void put(const destination *to, float *planes, int plane, int particle, double value) {
    planes[plane * to->stride + particle] = setup_stored(value);
}

/* Fuse, gas and crack stay zero: a charge born with Jp = 1 would be fully cracked, and a dud. */
static void spawn(const lab_scene *lab, const destination *to, const lab_object_def *body,
                  int particle, double x, double y) {
    const bounds box = shape_bounds(&body->outline);
    const double from_x = x * lab->cell - (box.min[0] + box.max[0]) / 2;
    const double from_y = y * lab->cell - (box.min[1] + box.max[1]) / 2;
    put(to, to->traits, LAB_SEED, particle, setup_random(lab->seed, (uint32_t)particle, USE_SEED));
    for (int channel = 0; channel < LAB_CHANNELS; channel++)
        put(to, to->traits, LAB_OUTGAS + channel, particle,
            channel_at(body, &box, x * lab->cell, y * lab->cell, channel));
    if (lab->wave)
        put(to, to->traits, LAB_LUMP, particle, lab_is_lump(lab, body, x, y));
    put(to, to->position, 0, particle, x);
    put(to, to->position, 1, particle, y);
    put(to, to->velocity, 0, particle, body->velocity[0] - body->spin * from_y);
    put(to, to->velocity, 1, particle, body->velocity[1] + body->spin * from_x);
    put(to, to->temperature, 0, particle, lab_first_temperature(body, particle - body->first));
}

static void spawn_body(const lab_scene *lab, const destination *to, const lab_object_def *body) {
    const site_range range = sites_around(lab, body);
    int particle = body->first;
    for (int row = range.begin[1]; row < range.end[1]; row++)
        for (int column = range.begin[0]; column < range.end[0]; column++)
            if (body->claim ? lab->sites[row * range.pitch + column] == body->claim
                            : covers(lab, body, column, row))
                spawn(lab, to, body, particle++, site_position(column), site_position(row));
}

static void draw_up(const lab_scene *lab, const lab_object_def *body, int number,
                    lab_object *blueprint) {
    lab_object row = lab_material_row(body->material, lab->substep, lab->cell, lab->enclosure);
    row.first = body->first;
    row.count = body->count;
    row.capacity = blueprint->capacity;
    row.number = number;
    if (lab->wave)
        row.puff *= WAVE_PUFF;
    *blueprint = row;
}

static void upload_particles(queue *target, const char *name, const lab_object_def *body) {
    const lane *edited = plan_find_lane(target->plan, name);
    for (uint32_t plane = 0; plane < edited->planes; plane++)
        queue_upload(target, (const float *)lane_plane(edited, plane) + body->first,
                     (size_t)body->count * sizeof(float));
}

void lab_stage_object(const lab_scene *lab, queue *target, const lab_object_def *body, int slot,
                      int number) {
    const plan *lanes = target->plan;
    const destination staged = {
        plan_values(lanes, "lab.traits", 0), plan_values(lanes, "lab.staged", LAB_STAGED_POSITION),
        plan_values(lanes, "lab.staged", LAB_STAGED_VELOCITY),
        plan_values(lanes, "lab.staged", LAB_STAGED_TEMPERATURE), PLANE_STRIDE(lab->capacity)};
    spawn_body(lab, &staged, body);
    upload_particles(target, "lab.traits", body);
    upload_particles(target, "lab.staged", body);
    draw_up(lab, body, number, QUEUE_EDIT(target, lab_object, "lab.blueprints", slot));
}

/* What lab.place does for an object that comes later. */
static void place_body(const lab_scene *lab, plan *target, const lab_object_def *body, int slot) {
    const destination to = {plan_values(target, "lab.traits", 0),
                            plan_values(target, "lab.position", 0),
                            plan_values(target, "lab.velocity", 0),
                            plan_values(target, "lab.temperature", 0), PLANE_STRIDE(lab->capacity)};
    float *affine = plan_values(target, "lab.affine", 0),
          *deformation = plan_values(target, "lab.deformation", 0),
          *draw = plan_values(target, "lab.draw", 0);
    spawn_body(lab, &to, body);
    for (int particle = body->first; particle < body->first + body->count; particle++) {
        put(&to, affine, 1, particle, -body->spin * lab->cell);
        put(&to, affine, 2, particle, body->spin * lab->cell);
        put(&to, deformation, 0, particle, 1);
        put(&to, deformation, 3, particle, 1);
        put(&to, draw, 0, particle, 1);
    }
    lab_object *blueprint = (lab_object *)plan_values(target, "lab.blueprints", 0) + slot;
    draw_up(lab, body, slot, blueprint);
    ((lab_object *)plan_values(target, "lab.objects", 0))[slot] = *blueprint;
}

uint32_t lab_slot_count(const lab_scene *lab) {
    return (uint32_t)lab->body_count + (uint32_t)lab->spare;
}

bool lab_has_later_objects(const lab_scene *lab) {
    bool found = lab->spare > 0;
    for (size_t i = 0; i < lab->body_count; i++)
        found |= !lab->bodies[i].claim;
    return found;
}

static void share_out_particles(const lab_scene *lab, plan *target) {
    lab_object *objects = plan_values(target, "lab.objects", 0),
               *blueprints = plan_values(target, "lab.blueprints", 0);
    int *owner = plan_values(target, "lab.owner", 0), particle = 0;
    for (uint32_t slot = 0; slot < lab_slot_count(lab); slot++) {
        const int capacity =
            slot < lab->body_count ? lab->bodies[slot].count : lab->spare_particles;
        objects[slot] = blueprints[slot] = (lab_object){.first = particle, .capacity = capacity};
        for (int i = 0; i < capacity; i++)
            owner[particle++] = (int)slot;
    }
}

void lab_add_particles(const lab_scene *lab, plan *target, queue *script) {
    static const struct {
        const char *name;
        uint32_t planes;
    } state[] = {{"lab.temperature", 1}, {"lab.damage", 1},     {"lab.phase", 1},
                 {"lab.jp", 1},          {"lab.pressure", 1},   {"lab.peak_pressure", 1},
                 {"lab.draw", 1},        {"lab.puff", 1},       {"lab.launch", LAB_LAUNCH_PLANES},
                 {"lab.kick", 2},        {"lab.position", 2},   {"lab.velocity", 2},
                 {"lab.affine", 4},      {"lab.deformation", 4}};
    const uint32_t count = (uint32_t)lab->capacity;
    for (size_t i = 0; i < COUNT_OF(state); i++)
        plan_add_lane(target, state[i].name, LANE_STATE, LANE_FLOAT, count, state[i].planes);
    plan_add_lane(target, "lab.status", LANE_STATE, LANE_UINT, count, 1);
    plan_add_lane(target, "lab.owner", LANE_CONSTANT, LANE_INT, count, 1);
    /* Only a spawn command changes these two. */
    const lane_kind prepared = lab->spare ? LANE_STATE : LANE_CONSTANT;
    plan_add_lane(target, "lab.traits", prepared, LANE_FLOAT, count,
                  lab->wave ? LAB_LUMP + 1 : LAB_TRAITS);
    if (lab_has_later_objects(lab))
        plan_add_lane(target, "lab.staged", prepared, LANE_FLOAT, count, LAB_STAGED_PLANES);
    const uint32_t words = lab_slot_count(lab) * WORDS_OF(lab_object);
    plan_add_lane(target, "lab.blueprints", LANE_STATE, LANE_STRUCT, words, 1);
    if (!plan_add_lane(target, "lab.objects", LANE_STATE, LANE_STRUCT, words, 1))
        return;

    share_out_particles(lab, target);
    for (int slot = 0; slot < (int)lab->body_count; slot++) {
        const lab_object_def *body = &lab->bodies[slot];
        if (body->claim)
            place_body(lab, target, body, slot);
        else
            lab_stage_object(lab, script, body, slot, slot);
    }
}
