/* Terrain that changes: its lanes and first state, its air step, and fills. */
#include "core/numeric.h"
#include "systems/air/walls.h"
#include "systems/common/lanes.h"
#include "systems/common/reading.h"
#include "systems/lab/lab.h"
#include "systems/lab/terrain_layout.h"

#include <math.h>
#include <stdlib.h>

/* Seconds for which a pressure of 1 must act to wear away a cell of hardness 1. */
#define WEAR_SECONDS 0.035

static air_grid grid_of(const lab_scene *lab) {
    return air_grid_of(lab->cells[0], lab->cells[1]);
}

/* A cut empties a cell, and soil does not replace rock. */
static int first_kind(const lab_scene *lab, int x, int y) {
    int kind = lab->level ? lab->level[y * lab->cells[0] + x] : 0;
    for (size_t i = 0; i < lab->shape_count; i++) {
        const lab_terrain *piece = &lab->shapes[i];
        const double distance =
            shape_distance(&piece->outline, (x + 0.5) * lab->cell, (y + 0.5) * lab->cell) /
            lab->cell;
        if (piece->cut && distance <= -AIR_FLAT_MARGIN)
            kind = 0;
        else if (!piece->cut && distance < AIR_FLAT_MARGIN &&
                 (!kind || lab_hardness_of(lab, kind) > 0))
            kind = LAB_LEGEND_KINDS + (int)i;
    }
    return kind;
}

static void write_first_state(const lab_scene *lab, const plan *target) {
    float *softness = plan_values(target, "lab.softness", 0),
          *soil = plan_values(target, "lab.soil", 0), *rock = plan_values(target, "lab.rock", 0);
    int *kinds = plan_values(target, "lab.kind", 0);
    const int pitch = lab_node_pitch(lab);
    for (int kind = 0; kind < LAB_KINDS; kind++)
        softness[kind] =
            lab_hardness_of(lab, kind) > 0 ? setup_stored(1 / lab_hardness_of(lab, kind)) : 0;
    for (int index = 0; index < (int)lab_node_count(lab); index++) {
        const int x = index % pitch - 1, y = index / pitch - 1;
        soil[index] =
            setup_stored(fmax(lab_ground_distance(lab, LAB_SOIL, x, y), -(double)LAB_SOIL_DEPTH));
        rock[index] = setup_stored(lab_ground_distance(lab, LAB_ROCK, x, y));
    }
    for (int y = 0; y < lab->cells[1]; y++)
        for (int x = 0; x < lab->cells[0]; x++) {
            /* As lab.enclose judges it, which would otherwise count the cell as dug. */
            const float *low = soil + (ptrdiff_t)(y + 1) * pitch + x + 1, *high = low + pitch;
            const bool has_soil = ((low[0] + low[1]) + (high[0] + high[1])) / 4 < LAB_SOLID_MARGIN;
            const int kind = first_kind(lab, x, y);
            kinds[air_cell_at(grid_of(lab), x + 1, y + 1, 0)] =
                has_soil || softness[kind] == 0 ? kind : 0;
        }
}

void lab_add_digging(const lab_scene *lab, plan *target) {
    const air_settings air = lab_air_settings(lab);
    const uint32_t nodes = lab_node_count(lab), cells = air_stored_cells(grid_of(lab));
    const lane_row lanes[] = {
        {"lab.softness", LANE_CONSTANT, LANE_FLOAT, LAB_KINDS, 1},
        {"lab.kind", LANE_STATE, LANE_INT, cells, 1},
        {"lab.brush", LANE_STATE, LANE_INT, cells, 1},
        {"lab.soil", LANE_STATE, LANE_FLOAT, nodes, 1},
        {"lab.rock", LANE_STATE, LANE_FLOAT, nodes, 1},
        {"lab.eroded", LANE_TRANSIENT, LANE_FLOAT, nodes, 1},
        {"lab.dirt", LANE_STATE, LANE_FLOAT, LAB_CLODS, LAB_DIRT_PLANES},
        {"lab.carved", LANE_STATE, LANE_UINT, 1, 1},
    };
    add_lane_rows(target, lanes, COUNT_OF(lanes));
    if (target->trouble.code)
        return;
    write_first_state(lab, target);
    const lab_terrain_params params = {
        .grid = grid_of(lab),
        .node_pitch = lab_node_pitch(lab),
        .node_stride = PLANE_STRIDE((int)nodes),
        .open = lab->open_edges,
        .bite = setup_stored(air.step / WEAR_SECONDS),
        .cells_per_speed = setup_stored(lab->substep / lab->cell),
        .gravity_x = setup_stored(lab->gravity[0] * lab->substep),
        .gravity_y = setup_stored(lab->gravity[1] * lab->substep),
        .seed = lab->seed,
    };
    const dispatch_request steps[] = {
        {lab_erode_stage(), nodes, LAB_AIR_PERIOD, .arguments = &params},
        {lab_fling_stage(), LAB_CLODS, LAB_AIR_PERIOD, .arguments = &params},
        {lab_resurface_stage(), nodes, LAB_AIR_PERIOD, .arguments = &params},
        {lab_enclose_stage(), (uint32_t)(lab->cells[0] * lab->cells[1]), LAB_AIR_PERIOD,
         .arguments = &params},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        plan_add_dispatch(target, steps[i]);
    air_add_wall_step(target, &air);
}

const key lab_fill_table[] = {
    {KEY(lab_fill, time, KEY_NUMBER), 0, LAB_NEVER, .unit = "s"},
    {KEY(lab_fill, corner, KEY_INTEGER), -LAB_MAX_SIDE, LAB_MAX_SIDE, .length = 2,
     .required = true},
    {KEY(lab_fill, size, KEY_INTEGER), 1, 2 * LAB_MAX_SIDE, .length = 2, .required = true},
    {KEY(lab_fill, with, KEY_TEXT), .required = true},
    {0},
};

#define FIXED_TERRAIN \
    "the terrain is fixed; give the lab a legend, or a piece of terrain a hardness"

bool lab_read_fills(lab_scene *lab, failure *why) {
    if (list_length(lab->fills) && !lab->terrain_changes)
        return REFUSE(lab->fills->key_at, why, FIXED_TERRAIN);
    lab->scripted_fills = allocate(list_length(lab->fills), sizeof *lab->scripted_fills, why);
    for (size_t i = 0; lab->scripted_fills && i < list_length(lab->fills); i++) {
        const node *item = lab->fills->children[i];
        lab_fill *fill = &lab->scripted_fills[i];
        if (!keys_read(item, lab_fill_table, fill, why) ||
            !lab_kind_named(lab, fill->with, node_find(item, "with")->at, &fill->kind, why))
            return false;
    }
    return lab->scripted_fills != NULL;
}

/* Its box, clipped to the world. */
static lab_paint_params painting_of(const lab_scene *lab, const lab_fill *fill) {
    const int columns = lab->cells[0] + 1, rows = lab->cells[1] + 1;
    return (lab_paint_params){grid_of(lab),
                              lab_node_pitch(lab),
                              index_within(fill->corner[0], columns),
                              index_within(fill->corner[1], rows),
                              index_within((int64_t)fill->corner[0] + fill->size[0], columns),
                              index_within((int64_t)fill->corner[1] + fill->size[1], rows),
                              fill->kind};
}

static uint32_t outlined_nodes(int width, int height) {
    return (uint32_t)((width + 1 + 2 * LAB_PAINT_REACH) * (height + 1 + 2 * LAB_PAINT_REACH));
}

static void enqueue_fill(queue *target, lab_paint_params box, uint32_t substep) {
    const int width = box.right - box.left, height = box.top - box.bottom;
    if (!width || !height)
        return;
    queue_add(target, lab_paint_stage(), (uint32_t)(width * height), &box, substep);
    queue_add(target, lab_outline_stage(), outlined_nodes(width, height), &box, substep);
}

void lab_add_fills(const lab_scene *lab, plan *target, queue *script) {
    plan_add_template(
        target,
        (dispatch_request){lab_paint_stage(), .count = (uint32_t)(lab->cells[0] * lab->cells[1])});
    plan_add_template(target,
                      (dispatch_request){lab_outline_stage(),
                                         .count = outlined_nodes(lab->cells[0], lab->cells[1])});
    for (const lab_fill *fill = lab->scripted_fills;
         fill < lab->scripted_fills + list_length(lab->fills); fill++)
        enqueue_fill(script, painting_of(lab, fill), substeps_in(fill->time, lab->substep));
}

static void load_brush(queue *target, lab_paint_params box, const command *given,
                       const int *kinds) {
    int *brush = plan_values(target->plan, "lab.brush", 0);
    for (int y = box.bottom; y < box.top && box.left < box.right; y++) {
        int *row = brush + air_cell_at(box.grid, 1, y + 1, 0);
        const uint16_t *cells = given->cells + ((int64_t)y - given->corner[1]) * given->size[0];
        for (int x = box.left; x < box.right; x++)
            row[x] = kinds[cells[(int64_t)x - given->corner[0]]];
        queue_upload(target, row + box.left, (size_t)(box.right - box.left) * sizeof *row);
    }
}

bool lab_apply_fill(const lab_scene *lab, queue *target, uint32_t substep, const command *given,
                    failure *why) {
    if (!lab->terrain_changes)
        return FAIL(why, FAILURE_INPUT, "fill: " FIXED_TERRAIN);
    if (given->corner[2] != 0 || given->size[2] != 1)
        return FAIL(why, FAILURE_INPUT,
                    "fill: the lab is flat; expected a box with a z corner of 0 and a z size of 1");
    int *kinds = allocate(given->keys->count, sizeof *kinds, why);
    bool good = kinds != NULL;
    for (size_t i = 0; good && i < given->keys->count; i++) {
        const node *name = given->keys->children[i];
        good = lab_kind_named(lab, name->text ? name->text : "", name->at, &kinds[i], why);
    }
    const lab_fill fill = {.corner = {given->corner[0], given->corner[1]},
                           .size = {given->size[0], given->size[1]},
                           .kind = -1};
    if (good)
        enqueue_fill(target, painting_of(lab, &fill), substep);
    good = good && queue_check(target, why);
    if (good)
        load_brush(target, painting_of(lab, &fill), given, kinds);
    free(kinds);
    return good;
}
