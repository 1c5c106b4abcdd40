/* Embers and open edges, a wind that can be changed, and edits to objects. */
#include "core/numeric.h"
#include "systems/common/reading.h"
#include "systems/lab/lab.h"
#include "systems/lab/play_layout.h"

#include <math.h>

#define LONGEST_EMBER 6.0 /* s */
#define SHORTEST_EMBER 3.0
#define FASTEST_EDIT 100.0 /* m/s */

void lab_add_retirement(const lab_scene *lab, plan *target) {
    const double step = lab_air_settings(lab).step;
    const lab_retire_params params = {
        .stride = PLANE_STRIDE(lab->capacity),
        .columns = (float)lab->cells[0],
        .rows = (float)lab->cells[1],
        .cells_per_speed = setup_stored(step / lab->cell),
        .open = lab->open_edges,
        .embers = lab->embers,
        .ageing = {setup_stored(step / LONGEST_EMBER),
                   setup_stored(step / SHORTEST_EMBER - step / LONGEST_EMBER)},
    };
    plan_add_lane(target, "lab.ember", LANE_STATE, LANE_FLOAT, (uint32_t)lab->capacity, 1);
    plan_add_dispatch(target, (dispatch_request){lab_retire_stage(), (uint32_t)lab->capacity,
                                                 LAB_AIR_PERIOD, .arguments = &params});
}

void lab_add_wind(const lab_scene *lab, plan *target) {
    const air_grid grid = air_grid_of(lab->cells[0], lab->cells[1]);
    plan_add_lane(target, "lab.wind", LANE_STATE, LANE_FLOAT, 2, 1);
    plan_add_dispatch(target, (dispatch_request){lab_blow_stage(), air_dispatched_cells(grid),
                                                 LAB_AIR_PERIOD, .arguments = &grid});
}

const key lab_gust_table[] = {{KEY(lab_gust, time, KEY_NUMBER), 0, LAB_NEVER, .unit = "s"},
                              {KEY(lab_gust, draught, KEY_NUMBER), -LAB_FASTEST_DRAUGHT,
                               LAB_FASTEST_DRAUGHT, .length = 2, .required = true, .unit = "m/s"},
                              {0}};

bool lab_read_gust(const lab_scene *lab, const node *keys, bool scripted, lab_gust *gust,
                   failure *why) {
    if (!keys_read(keys, &lab_gust_table[scripted ? 0 : 1], gust, why))
        return false;
    return lab->air.variable ||
           REFUSE(keys->at, why, "the draught is fixed; set lab.air.variable in the scene");
}

/* The drag then takes its share of the gain too. */
float lab_wind_gain(const lab_scene *lab, const lab_gust *gust, int axis) {
    const double drag = setup_relaxation(LAB_AIR_DRAG, lab_air_settings(lab).step);
    return setup_stored((gust->draught[axis] - lab->air.draught[axis]) * drag / (1 - drag));
}

bool lab_read_gusts(lab_scene *lab, failure *why) {
    lab->scripted_gusts = allocate(list_length(lab->gusts), sizeof *lab->scripted_gusts, why);
    for (size_t i = 0; lab->scripted_gusts && i < list_length(lab->gusts); i++)
        if (!lab_read_gust(lab, lab->gusts->children[i], true, &lab->scripted_gusts[i], why))
            return false;
    return lab->scripted_gusts != NULL;
}

void lab_add_gusts(const lab_scene *lab, plan *target, queue *script) {
    plan_add_template(target, (dispatch_request){lab_gust_stage(), .count = 2});
    for (const lab_gust *gust = lab->scripted_gusts;
         gust < lab->scripted_gusts + list_length(lab->gusts); gust++)
        queue_add(script, lab_gust_stage(), 2,
                  &(lab_gust_params){lab_wind_gain(lab, gust, 0), lab_wind_gain(lab, gust, 1)},
                  substeps_in(gust->time, lab->substep));
}

enum { FIRST_COMMAND_KEY = 2 };

const key lab_edit_table[] = {
    {KEY(lab_edit, time, KEY_NUMBER), 0, LAB_NEVER, .unit = "s"},
    {KEY(lab_edit, object, KEY_INTEGER), 0, LAB_MAX_OBJECTS - 1, .required = true},
    [FIRST_COMMAND_KEY] = {KEY(lab_edit, velocity, KEY_NUMBER),
                           -FASTEST_EDIT,
                           FASTEST_EDIT,
                           {(double)NAN},
                           .length = 2,
                           .unit = "m/s"},
    {KEY(lab_edit, push, KEY_NUMBER), -FASTEST_EDIT, FASTEST_EDIT, .length = 2, .unit = "m/s"},
    {KEY(lab_edit, offset, KEY_NUMBER), -LAB_FARTHEST, LAB_FARTHEST, .length = 2, .unit = "m"},
    {0},
};

bool lab_read_edit(const node *keys, bool scripted, lab_edit *edit, failure *why) {
    if (!keys_read(keys, &lab_edit_table[scripted ? 0 : FIRST_COMMAND_KEY], edit, why))
        return false;
    return node_find(keys, "velocity") || node_find(keys, "push") || node_find(keys, "offset") ||
           REFUSE(keys->at, why,
                  "the lab takes no edit that changes nothing; expected velocity, push or offset");
}

bool lab_read_edits(lab_scene *lab, failure *why) {
    lab->scripted_edits = allocate(list_length(lab->edits), sizeof *lab->scripted_edits, why);
    for (size_t i = 0; lab->scripted_edits && i < list_length(lab->edits); i++) {
        const node *item = lab->edits->children[i];
        lab_edit *edit = &lab->scripted_edits[i];
        if (!lab_read_edit(item, true, edit, why))
            return false;
        if ((size_t)edit->object >= lab->body_count)
            return REFUSE(node_find(item, "object")->at, why,
                          "there is no object %d; the scene has %zu, numbered from 0", edit->object,
                          lab->body_count);
    }
    return lab->scripted_edits != NULL;
}

void lab_enqueue_edit(const lab_scene *lab, queue *target, const lab_edit *edit, int first,
                      int count, uint32_t substep) {
    const bool adds = isnan(edit->velocity[0]);
    const lab_shove_params params = {
        .stride = PLANE_STRIDE(lab->capacity),
        .first = first,
        .columns = (float)lab->cells[0],
        .rows = (float)lab->cells[1],
        .offset_x = setup_stored(edit->offset[0] / lab->cell),
        .offset_y = setup_stored(edit->offset[1] / lab->cell),
        .kept = adds,
        .push_x = setup_stored(edit->push[0] + (adds ? 0 : edit->velocity[0])),
        .push_y = setup_stored(edit->push[1] + (adds ? 0 : edit->velocity[1])),
    };
    queue_add(target, lab_shove_stage(), (uint32_t)count, &params, substep);
}
