/* Reads the fireball's keys, and refuses a scene that cannot run. */
#include "formats/vdb.h"
#include "systems/air/walls.h"
#include "systems/common/reading.h"
#include "systems/fireball/fireball.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DERIVED .fallback = {(double)NAN}
/* Up to these limits, every lane fits the 128 MiB that any device can bind. */
enum { LEAST_SIDE = 4, MAX_SIDE = 2048, MAX_STORED_CELLS = 5000000 };
enum { MAX_SHAPES = 256 };
enum { MAX_REFINE = 8, MAX_VOXELS = 1 << 27 }; /* of an exported volume */

static const key raw_keys[] = {
    {KEY(fireball_raw, fuel_density, KEY_NUMBER), 0.01, 100, {1}, .unit = "kg/m^3"},
    {KEY(fireball_raw, gas_yield, KEY_NUMBER), 0, 1e5, DERIVED, .unit = "m^3/kg"},
    {KEY(fireball_raw, burn_rate, KEY_NUMBER), 0.1, 1e4, DERIVED, .unit = "1/s"},
    {KEY(fireball_raw, soot_yield, KEY_NUMBER), 0, 1e4, DERIVED, .unit = "1/m"},
    {KEY(fireball_raw, soot_decay, KEY_NUMBER), 0, 100, DERIVED, .unit = "1/s"},
    {KEY(fireball_raw, flame_temperature, KEY_NUMBER), 500, 4000, {2400}, .unit = "K"},
    {KEY(fireball_raw, ignition_temperature, KEY_NUMBER), 300, 4000, {450}, .unit = "K"},
    {KEY(fireball_raw, drag, KEY_NUMBER), 0, 1e4, DERIVED, .unit = "1/m"},
    {KEY(fireball_raw, heat_exchange, KEY_NUMBER), 0, 1e4, DERIVED, .unit = "1/s"},
    {KEY(fireball_raw, diffusion, KEY_NUMBER), 0, 1e4, DERIVED, .unit = "m^2/s"},
    {KEY(fireball_raw, cooling, KEY_NUMBER), 0, 1e7, DERIVED, .unit = "K/s"},
    {KEY(fireball_raw, buoyancy, KEY_NUMBER), 0, 1, DERIVED, .unit = "m/s^2/K"},
    {KEY(fireball_raw, confinement, KEY_NUMBER), 0, 30, DERIVED, .unit = "1/s"},
    {KEY(fireball_raw, viscosity, KEY_NUMBER), 0, 1e4, .unit = "m^2/s"},
    {KEY(fireball_raw, lid, KEY_NUMBER), -100, 100, .unit = "m/s"},
    {KEY(fireball_raw, stirring, KEY_NUMBER), 0, 1e5, DERIVED, .unit = "m/s^2"},
    {KEY(fireball_raw, eddy_size, KEY_NUMBER), 0.001, 1e3, DERIVED, .unit = "m"},
    {KEY(fireball_raw, eddy_life, KEY_NUMBER), 0.001, 100, DERIVED, .unit = "s"},
    {0},
};

static const char *const views[] = {"fire", "particles", NULL};
static const char *const backgrounds[] = {"clear", "night", NULL};

static const key picture_keys[] = {
    {KEY(fireball_picture, view, KEY_CHOICE), .choices = views},
    {KEY(fireball_picture, background, KEY_CHOICE), .choices = backgrounds},
    {KEY(fireball_picture, pixels, KEY_INTEGER), 16, 4096, .fallback = {384}},
    {KEY(fireball_picture, yaw, KEY_NUMBER), -360, 360, {25}, .unit = "degrees"},
    {KEY(fireball_picture, pitch, KEY_NUMBER), 0, 85, {8}, .unit = "degrees"},
    {KEY(fireball_picture, zoom, KEY_NUMBER), 0.1, 10, .fallback = {1}},
    {KEY(fireball_picture, exposure, KEY_NUMBER), 0.001, 1000, .fallback = {1}},
    {KEY(fireball_picture, detail, KEY_NUMBER), 0, 2, .fallback = {1}, .in_version_2 = "0"},
    {0},
};

static const char *const up_axes[] = {"y", "z", NULL};
static const char *const scales[] = {"excess", "kilokelvin", NULL};

static const key export_keys[] = {
    {KEY(fireball_exports, flipbook, KEY_FLAG), .fallback = {true}},
    {KEY(fireball_exports, crop, KEY_FLAG), .in_version_2 = "true"},
    {KEY(fireball_exports, motion, KEY_FLAG), .in_version_2 = "true"},
    {KEY(fireball_exports, vdb, KEY_FLAG)},
    {KEY(fireball_exports, refine, KEY_INTEGER), 1, MAX_REFINE, .fallback = {1},
     .in_version_2 = "2"},
    {KEY(fireball_exports, velocity, KEY_FLAG), .in_version_2 = "true"},
    {KEY(fireball_exports, flame, KEY_FLAG), .in_version_2 = "true"},
    {KEY(fireball_exports, fade, KEY_FLAG), .in_version_2 = "true"},
    {KEY(fireball_exports, temperature, KEY_CHOICE), .choices = scales,
     .in_version_2 = "kilokelvin"},
    {KEY(fireball_exports, up, KEY_CHOICE), .choices = up_axes, .in_version_2 = "z"},
    {KEY(fireball_exports, ply, KEY_FLAG)},
    {0},
};

static const char *const advections[] = {"semi_lagrangian", "maccormack", NULL};
static const char *const solvers[] = {"multigrid", "gauss_seidel", NULL};
const char *const fireball_face_names[] = {"left", "right", "bottom", "top", "back", "front", NULL};
static const key side_row = {"cells", KEY_INTEGER, 0, LEAST_SIDE, MAX_SIDE, .fallback = {32}};
static const key face_row = {.name = "open", .type = KEY_CHOICE, .choices = fireball_face_names};

const key fireball_table[] = {
    {KEY(fireball_scene, cells, KEY_LIST), .max = 3, .item = &side_row},
    {KEY(fireball_scene, cell, KEY_NUMBER), 0.001, 10, {0.25}, .unit = "m"},
    {KEY(fireball_scene, substep, KEY_NUMBER), 1e-4, 0.05, {1.0 / 30}, .unit = "s"},
    {KEY(fireball_scene, open, KEY_LIST), .max = 6, .item = &face_row},
    {KEY(fireball_scene, obstacles, KEY_LIST), .max = SOLID_MAX_COUNT, .keys = solid_table},
    {KEY(fireball_scene, fuel, KEY_LIST), .max = MAX_SHAPES, .required = true,
     .keys = fireball_ball_table},
    {KEY(fireball_scene, blasts, KEY_LIST), .max = MAX_SHAPES, .keys = fireball_blast_table},
    {KEY(fireball_scene, heat, KEY_LIST), .max = MAX_SHAPES, .keys = fireball_heat_table},
    {KEY(fireball_scene, spare, KEY_INTEGER), 0, MAX_SHAPES},
    {KEY(fireball_scene, spare_particles, KEY_INTEGER), 1, FIREBALL_MAX_PARTICLES,
     .fallback = {4096}},
    {KEY(fireball_scene, spare_radius, KEY_NUMBER), 0.001, 1e3, DERIVED, .unit = "m"},
    {KEY(fireball_scene, size, KEY_NUMBER), 1.5, 8, .fallback = {3}},
    {KEY(fireball_scene, burn_time, KEY_NUMBER), 0.05, 10, {0.6}, .unit = "s"},
    {KEY(fireball_scene, rise, KEY_NUMBER), 0, 10, .fallback = {1}},
    {KEY(fireball_scene, swirl, KEY_NUMBER), 0, 4, .fallback = {1}},
    {KEY(fireball_scene, soot, KEY_NUMBER), 0, 10, .fallback = {1}, .in_version_2 = "2"},
    {KEY(fireball_scene, turbulence, KEY_NUMBER), 0, 4, .in_version_2 = "1"},
    {KEY(fireball_scene, advection, KEY_CHOICE), .choices = advections,
     .in_version_2 = "maccormack"},
    {KEY(fireball_scene, solver, KEY_CHOICE), .choices = solvers},
    {KEY(fireball_scene, sweeps, KEY_INTEGER), 1, 500, .fallback = {20}},
    {KEY(fireball_scene, cycles, KEY_INTEGER), 2, 16, .fallback = {3}},
    {KEY(fireball_scene, raw, KEY_MAP), .keys = raw_keys},
    {KEY(fireball_scene, picture, KEY_MAP), .keys = picture_keys},
    {KEY(fireball_scene, export, KEY_MAP), .keys = export_keys},
    {0},
};

air_grid fireball_grid(const fireball_scene *fire) {
    return air_deep_grid_of(fire->extent[0], fire->extent[1], fire->extent[2]);
}

bool fireball_blocks_air(const void *setup, double x, double y, double z) {
    const fireball_scene *fire = setup;
    const double margin = fire->axes == 3 ? AIR_DEEP_MARGIN : AIR_FLAT_MARGIN;
    const double point[3] = {x, y, fire->axes == 3 ? z : 0};
    return solids_distance(fire->solids, fire->solid_count, fire->axes, point) <
           margin * fire->cell;
}

static bool read_cells(fireball_scene *fire, failure *why) {
    fire->axes = fire->cells ? (int)fire->cells->count : 3;
    if (fire->cells && fire->axes < 2)
        return REFUSE(fire->cells->at, why, "cells must be a list of 2 or 3 numbers");
    double stored = 1;
    for (int axis = 0; axis < fire->axes; axis++) {
        if (!keys_read_value(fire->cells ? fire->cells->children[axis] : NULL, &side_row,
                             &fire->extent[axis], why))
            return false;
        stored *= fire->extent[axis] + (axis == fire->axes - 1 ? 3 : 2);
    }
    if (fire->cells && stored > MAX_STORED_CELLS)
        return REFUSE(fire->cells->at, why, "that is %.0f cells with the border; the limit is %d",
                      stored, MAX_STORED_CELLS);
    return true;
}

static bool read_faces(fireball_scene *fire, failure *why) {
    fire->walls = fire->open ? AIR_ALL_WALLS : AIR_FLOOR;
    for (size_t i = 0; i < list_length(fire->open); i++) {
        const node *item = fire->open->children[i];
        int face = 0;
        if (!keys_read_value(item, &face_row, &face, why))
            return false;
        if (face >= 2 * fire->axes)
            return REFUSE(item->at, why,
                          "a 2D world has no %s; expected left, right, bottom or top",
                          fireball_face_names[face]);
        fire->walls &= ~(1u << face);
    }
    return true;
}

static bool read_obstacles(fireball_scene *fire, failure *why) {
    fire->solid_count = list_length(fire->obstacles);
    fire->solids = allocate(fire->solid_count, sizeof *fire->solids, why);
    for (size_t i = 0; fire->solids && i < fire->solid_count; i++)
        if (!solid_read(fire->obstacles->children[i], fire->axes, fire->cell, &fire->solids[i],
                        why))
            return false;
    return fire->solids != NULL;
}

static bool check_raw(const fireball_scene *fire, const node *section, failure *why) {
    const fireball_raw *raw = &fire->raw;
    const place at = node_near(section, "raw")->at;
    if (raw->ignition_temperature >= raw->flame_temperature)
        return REFUSE(at, why, "the fuel ignites at %g K; that must be under its flame's %g K",
                      raw->ignition_temperature, raw->flame_temperature);
    if (raw->lid != 0 && (raw->viscosity == 0 || !(fire->walls & AIR_CEILING)))
        return REFUSE(at, why,
                      "a lid moves nothing unless the top is closed and raw.viscosity is over 0");
    if (raw->stirring > 0 && fire->turbulence == 0)
        return REFUSE(at, why, "stirring moves nothing unless turbulence is over 0");
    const air_settings air = fireball_air_settings(fire);
    if (air_diffusion_passes(&air) > AIR_MAX_DIFFUSION_PASSES)
        return REFUSE(at, why,
                      "the air would take %.0f passes of diffusion a substep, over the limit of "
                      "%d; shorten the substep, or lower raw.diffusion or raw.viscosity",
                      air_diffusion_passes(&air), AIR_MAX_DIFFUSION_PASSES);
    return true;
}

static bool check_volume(const fireball_scene *fire, const node *section, failure *why) {
    double voxels = 1, longest = 0;
    for (int axis = 0; axis < fire->axes; axis++) {
        voxels *= fire->extent[axis] * fire->export.refine;
        longest = fmax(longest, fire->extent[axis] * fire->export.refine);
    }
    return !fire->export.vdb || (voxels <= MAX_VOXELS && longest <= VDB_MAX_SIDE) ||
           REFUSE(node_near(section, "export")->at, why,
                  "a volume would have %.0f voxels, %.0f on a side; the limits are %d and %d, so "
                  "lower export.refine",
                  voxels, longest, MAX_VOXELS, VDB_MAX_SIDE);
}

void *fireball_read(const system_source *source, system_facts *facts, failure *why) {
    fireball_scene *fire = allocate(1, sizeof *fire, why);
    if (!fire)
        return NULL;
    fire->seed = source->seed;
    bool good = read_section(source, fireball_table, fire, why) && read_cells(fire, why) &&
                read_faces(fire, why) && read_obstacles(fire, why) &&
                fireball_read_fuel(fire, source->section, why) && fireball_read_blasts(fire, why);
    if (good) {
        round_substep(&fire->substep, facts);
        fireball_derive(fire);
        good = check_raw(fire, source->section, why) && check_volume(fire, source->section, why);
    }
    if (!good) {
        fireball_release(fire);
        return NULL;
    }
    const int cells = fire->extent[0] * fire->extent[1] * (fire->axes == 3 ? fire->extent[2] : 1);
    facts->dimensions = fire->axes;
    facts->elements = (uint64_t)cells;
    facts->large = fire->particles > LARGE_PARTICLES || cells > LARGE_CELLS;
    return fire;
}

bool fireball_take_ground(void *setup, const ground_def *ground, place at, failure *why) {
    fireball_scene *fire = setup;
    if (fire->axes != 3)
        return REFUSE(at, why, "a flat fireball cannot stand on voxels; give its cells 3 numbers");
    if (fire->cell > AIR_MOST_VOXELS * ground->voxel)
        return REFUSE(at, why, "the fireball's cell is %g m; expected at most %d voxels, or %g m",
                      fire->cell, AIR_MOST_VOXELS, AIR_MOST_VOXELS * ground->voxel);
    fire->ground = *ground;
    return true;
}

void fireball_release(void *setup) {
    fireball_scene *fire = setup;
    free(fire->solids);
    free(fire->balls);
    free(fire->scripted);
    free(fire);
}
