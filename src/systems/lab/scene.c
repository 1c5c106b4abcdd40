/* Reads the lab's keys, and refuses a scene that cannot run. */
#include "systems/common/reading.h"
#include "systems/lab/lab.h"

#include <math.h>
#include <stdlib.h>

#define LARGEST_COURANT 0.5  /* cells that a pressure wave may cross in a substep */
#define PRINTED_SAFELY 0.995 /* of a limit: it stays under that when rounded to three digits */
#define HOTTEST ((double)LAB_HOTTEST)

static const key air_keys[] = {
    {KEY(lab_air_keys, temperature, KEY_NUMBER), 1, HOTTEST, {293}, .unit = "K"},
    {KEY(lab_air_keys, ramp, KEY_NUMBER), -1e4, 1e4, .unit = "K/s"},
    {KEY(lab_air_keys, draught, KEY_NUMBER), -LAB_FASTEST_DRAUGHT, LAB_FASTEST_DRAUGHT, .length = 2,
     .unit = "m/s"},
    {KEY(lab_air_keys, variable, KEY_FLAG), .in_version_2 = "true"},
    {KEY(lab_air_keys, exchange, KEY_FLAG), .fallback = {true}},
    {KEY(lab_air_keys, diffusion, KEY_NUMBER), 0, 10, {0.03}, .unit = "m^2/s"},
    {KEY(lab_air_keys, cooling, KEY_NUMBER), 0, 100, {1.6}, .unit = "1/s"},
    {KEY(lab_air_keys, buoyancy, KEY_NUMBER), 0, 1, {0.002}, .unit = "m/s^2/K"},
    {0},
};

static const key detector_keys[] = {
    {KEY(lab_detector_keys, enabled, KEY_FLAG), .fallback = {true}},
    {KEY(lab_detector_keys, excursion, KEY_NUMBER), 1, HOTTEST, {165}, .unit = "K"},
    {KEY(lab_detector_keys, floor, KEY_NUMBER), 0, HOTTEST, {450}, .unit = "K"},
    {KEY(lab_detector_keys, baseline, KEY_NUMBER), 0.01, 100, {0.85}, .unit = "s"},
    {KEY(lab_detector_keys, cooldown, KEY_NUMBER), 0, 100, {0.45}, .unit = "s"},
    {0},
};

static const char *const rings[] = {"sedov", "legacy", NULL};

static const key picture_keys[] = {
    {KEY(lab_picture_keys, pixels, KEY_INTEGER), 32, IMAGE_MAX_SIDE, .fallback = {1024}},
    {KEY(lab_picture_keys, rings, KEY_CHOICE), .choices = rings},
    {KEY(lab_picture_keys, effects, KEY_FLAG), .fallback = {true}},
    {0},
};

static const key terrain_keys[] = {
    SHAPE_KEYS(lab_terrain, given),
    {KEY(lab_terrain, cut, KEY_FLAG)},
    LAB_HARDNESS_KEY(lab_terrain),
    {0},
};

static const key heater_keys[] = {
    SHAPE_KEYS(lab_heater_def, given),
    {KEY(lab_heater_def, temperature, KEY_NUMBER), 1, HOTTEST, .required = true, .unit = "K"},
    {KEY(lab_heater_def, start, KEY_NUMBER), 0, LAB_NEVER, .unit = "s"},
    {KEY(lab_heater_def, rise, KEY_NUMBER), 0, LAB_NEVER, .unit = "s"},
    {KEY(lab_heater_def, stop, KEY_NUMBER), 0, LAB_NEVER, {LAB_NEVER}, .unit = "s"},
    {KEY(lab_heater_def, flicker, KEY_NUMBER), .max = 1},
    {KEY(lab_heater_def, frequency, KEY_NUMBER), 0, 100, {7}, .unit = "Hz"},
    {0},
};

static const char *const bursts[] = {"random", "radial", NULL};
static const char *const edge_names[] = {"left", "right", "top", NULL}; /* as the LAB_OPEN_ bits */
static const key edge_row = {.name = "open", .type = KEY_CHOICE, .choices = edge_names};

const key lab_table[] = {
    {KEY(lab_scene, cells, KEY_INTEGER), LAB_MIN_SIDE, LAB_MAX_SIDE, {128, 64}, .length = 2},
    {KEY(lab_scene, cell, KEY_NUMBER), 0.001, 10, {1.0 / 30}, .unit = "m"},
    {KEY(lab_scene, substep, KEY_NUMBER), 1e-5, 0.01, {1.0 / 600}, .unit = "s"},
    {KEY(lab_scene, enclosure, KEY_NUMBER), .max = 1},
    {KEY(lab_scene, gravity, KEY_NUMBER), -1e4, 1e4, {0, -9.8}, .length = 2, .unit = "m/s^2"},
    {KEY(lab_scene, friction, KEY_NUMBER), 0, 10, .fallback = {0.4}},
    {KEY(lab_scene, burst, KEY_CHOICE), .choices = bursts},
    {KEY(lab_scene, wave, KEY_FLAG), .in_version_2 = "true"},
    {KEY(lab_scene, embers, KEY_FLAG), .in_version_2 = "true"},
    {KEY(lab_scene, open, KEY_LIST), .max = 3, .item = &edge_row, .in_version_2 = "all three"},
    {KEY(lab_scene, air, KEY_MAP), .keys = air_keys},
    {KEY(lab_scene, detector, KEY_MAP), .keys = detector_keys},
    {KEY(lab_scene, picture, KEY_MAP), .keys = picture_keys},
    {KEY(lab_scene, terrain, KEY_LIST), .max = LAB_MAX_SHAPES, .keys = terrain_keys},
    {KEY(lab_scene, legend, KEY_NODE), .variants = lab_legend_variants},
    {KEY(lab_scene, map, KEY_TEXT)},
    {KEY(lab_scene, image, KEY_TEXT)},
    {KEY(lab_scene, heaters, KEY_LIST), .max = LAB_MAX_SHAPES, .keys = heater_keys},
    {KEY(lab_scene, objects, KEY_LIST), .max = LAB_MAX_OBJECTS, .required = true,
     .keys = lab_object_table},
    {KEY(lab_scene, spare, KEY_INTEGER), .max = LAB_MAX_OBJECTS},
    {KEY(lab_scene, spare_particles, KEY_INTEGER), 1, LAB_MAX_PARTICLES, .fallback = {256}},
    {KEY(lab_scene, blasts, KEY_LIST), .max = LAB_MAX_SHAPES, .keys = lab_blast_table},
    {KEY(lab_scene, heat, KEY_LIST), .max = LAB_MAX_SHAPES, .keys = lab_heat_table},
    {KEY(lab_scene, fills, KEY_LIST), .max = LAB_MAX_SHAPES, .keys = lab_fill_table},
    {KEY(lab_scene, edits, KEY_LIST), .max = LAB_MAX_SHAPES, .keys = lab_edit_table},
    {KEY(lab_scene, gusts, KEY_LIST), .max = LAB_MAX_SHAPES, .keys = lab_gust_table},
    {0},
};

bool lab_read_detector(const node *keys, lab_detector_keys *result, failure *why) {
    return keys_read(keys, detector_keys, result, why);
}

air_settings lab_air_settings(const lab_scene *lab) {
    return (air_settings){
        .columns = lab->cells[0],
        .rows = lab->cells[1],
        .cell = lab->cell,
        .step = lab->substep * LAB_AIR_PERIOD,
        .period = LAB_AIR_PERIOD,
        .diffusion = lab->air.diffusion,
        .cooling = lab->air.cooling,
        .buoyancy = lab->air.buoyancy,
        .walls = AIR_FLOOR,
        .clamped_event = LAB_CLAMPED_EVENT,
        .tracer = "air.oxygen", /* share of the outside air's, less one */
        .tracer_diffusion = lab->air.diffusion,
        .cycles = LAB_AIR_CYCLES,
        .drag = LAB_AIR_DRAG,
        .wind = {lab->air.draught[0], lab->air.draught[1]},
    };
}

double lab_ambient_at(const lab_scene *lab, uint32_t substep) {
    const double ramped = lab->air.temperature + lab->air.ramp * lab->substep * substep;
    return fmin(fmax(ramped, (double)LAB_COLDEST), HOTTEST);
}

/* Terrain and heaters may overhang the world, but must reach it and fill a cell. */
static bool check_fixture(const lab_scene *lab, const shape *outline, const char *what,
                          failure *why) {
    const bounds box = shape_bounds(outline);
    const double width = lab->cells[0] * lab->cell, height = lab->cells[1] * lab->cell;
    if (box.max[0] <= 0 || box.max[1] <= 0 || box.min[0] >= width || box.min[1] >= height)
        return REFUSE(outline->at, why,
                      "the %s is outside the world, which is [0, 0] to [%g, %g] m", what, width,
                      height);
    return check_thickness(what, shape_thickness(outline), lab->cell, outline->at, why);
}

static bool read_terrain(lab_scene *lab, failure *why) {
    lab->shape_count = list_length(lab->terrain);
    lab->shapes = allocate(lab->shape_count, sizeof *lab->shapes, why);
    for (size_t i = 0; lab->shapes && i < lab->shape_count; i++) {
        const node *item = lab->terrain->children[i];
        lab_terrain *piece = &lab->shapes[i];
        if (!keys_read(item, terrain_keys, piece, why) ||
            !shape_read(piece->given, item->at, &piece->outline, why) ||
            !check_fixture(lab, &piece->outline, "terrain", why))
            return false;
        if (piece->cut && piece->hardness > 0)
            return REFUSE(node_find(item, "hardness")->key_at, why,
                          "a cut has no hardness; give one or the other");
        lab->terrain_changes |= piece->hardness > 0;
    }
    lab->terrain_changes |= lab->legend || lab->level;
    lab->has_terrain = lab->shape_count || lab->terrain_changes;
    return lab->shapes != NULL;
}

static bool read_heaters(lab_scene *lab, failure *why) {
    lab->heater_count = list_length(lab->heaters);
    lab->heater_defs = allocate(lab->heater_count, sizeof *lab->heater_defs, why);
    for (size_t i = 0; lab->heater_defs && i < lab->heater_count; i++) {
        const node *item = lab->heaters->children[i];
        lab_heater_def *heater = &lab->heater_defs[i];
        if (!keys_read(item, heater_keys, heater, why) ||
            !shape_read(heater->given, item->at, &heater->outline, why) ||
            !check_fixture(lab, &heater->outline, "heater", why))
            return false;
        if (heater->stop <= heater->start)
            return REFUSE(node_near(item, "stop")->at, why,
                          "the heater stops at %g s; that must be after its start, %g s",
                          heater->stop, heater->start);
    }
    return lab->heater_defs != NULL;
}

static bool read_edges(lab_scene *lab, int version, failure *why) {
    if (!lab->open && version >= 2)
        lab->open_edges = LAB_OPEN_LEFT | LAB_OPEN_RIGHT | LAB_OPEN_TOP;
    for (size_t i = 0; i < list_length(lab->open); i++) {
        int edge = 0;
        if (!keys_read_value(lab->open->children[i], &edge_row, &edge, why))
            return false;
        lab->open_edges |= 1u << edge;
    }
    return true;
}

static bool check_size(const lab_scene *lab, const node *section, failure *why) {
    if (lab->cells[0] * lab->cells[1] <= LAB_MAX_CELLS)
        return true;
    return REFUSE(node_near(section, "cells")->at, why, "%d x %d cells is over the limit of %d",
                  lab->cells[0], lab->cells[1], LAB_MAX_CELLS);
}

bool lab_check_stable(const lab_scene *lab, const lab_material *material, place at, failure *why) {
    const double longest = LARGEST_COURANT * lab->cell / lab_wave_speed(material);
    return lab->substep <= longest ||
           REFUSE(at, why,
                  "a substep of %g s is too long to be stable: for %s in cells of %g m, use "
                  "%.3g s or less",
                  lab->substep, material->name, lab->cell, longest * PRINTED_SAFELY);
}

static bool check_stability(const lab_scene *lab, const node *section, failure *why) {
    const place at = node_near(section, node_find(section, "substep") ? "substep" : "cell")->at;
    const lab_material *stiffest = NULL;
    for (size_t i = 0; i < lab->body_count; i++)
        if (!stiffest || lab_wave_speed(lab->bodies[i].material) > lab_wave_speed(stiffest))
            stiffest = lab->bodies[i].material;
    if (stiffest && !lab_check_stable(lab, stiffest, at, why))
        return false;
    const air_settings air = lab_air_settings(lab);
    const double passes = air_diffusion_passes(&air);
    if (passes > AIR_MAX_DIFFUSION_PASSES)
        return REFUSE(at, why,
                      "the air's diffusion would take %.0f passes a step, over the limit of %d; "
                      "shorten the substep or lower air.diffusion",
                      passes, AIR_MAX_DIFFUSION_PASSES);
    return true;
}

static bool reserve_spare(lab_scene *lab, const node *section, failure *why) {
    const int64_t capacity = lab->particles + (int64_t)lab->spare * lab->spare_particles;
    if (capacity > LAB_MAX_PARTICLES)
        return REFUSE(node_near(section, "spare")->at, why,
                      "%d spare objects of %d particles take the scene over the limit of %d",
                      lab->spare, lab->spare_particles, LAB_MAX_PARTICLES);
    lab->capacity = (int)capacity;
    return true;
}

void *lab_read(const system_source *source, system_facts *facts, failure *why) {
    lab_scene *lab = allocate(1, sizeof *lab, why);
    if (!lab)
        return NULL;
    lab->seed = source->seed;
    if (!read_section(source, lab_table, lab, why) || !read_edges(lab, source->version, why) ||
        !lab_read_level(lab, source, why) || !check_size(lab, source->section, why) ||
        !read_terrain(lab, why) || !read_heaters(lab, why) || !lab_read_blasts(lab, why) ||
        !lab_read_objects(lab, source->files, why) || !reserve_spare(lab, source->section, why) ||
        !lab_read_fills(lab, why) || !lab_read_edits(lab, why) || !lab_read_gusts(lab, why) ||
        !check_stability(lab, source->section, why)) {
        lab_release(lab);
        return NULL;
    }
    round_substep(&lab->substep, facts);
    /* A bin must cool down, and be re-armed in one air step, before it can fire in another. */
    facts->longest_batch = (uint32_t)fmax(
        substeps_in(fmin(lab->detector.cooldown, LAB_TUNABLE_COOLDOWN), lab->substep),
        2 * LAB_AIR_PERIOD);
    facts->dimensions = 2;
    facts->elements = (uint64_t)lab->capacity;
    facts->large = lab->capacity > LARGE_PARTICLES || lab->cells[0] * lab->cells[1] > LARGE_CELLS;
    return lab;
}

void lab_release(void *setup) {
    lab_scene *lab = setup;
    for (size_t i = 0; i < lab->body_count; i++)
        free(lab->bodies[i].channel_map.pixels);
    free(lab->bodies);
    free(lab->scripted);
    free(lab->scripted_fills);
    free(lab->scripted_edits);
    free(lab->scripted_gusts);
    free(lab->level);
    free(lab->heater_defs);
    free(lab->shapes);
    free(lab->sites);
    free(lab);
}
