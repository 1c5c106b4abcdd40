#include "render/lab_controls.h"

#include "render/frame.h"
#include "render/lab.h"

#include <math.h>

#define CLICK_CELLS 9.0
#define CLICK_BLAST 350.0f /* K */
#define CLICK_HEAT 800.0f

const slider detector_sliders[] = {{"excursion", "K", 20, 400, 5},
                                   {"floor", "K", 300, 900, 10},
                                   {"baseline", "s", 0.05, 3, 0.05},
                                   {"cooldown", "s", LAB_TUNABLE_COOLDOWN, 2, 0.05}};

lab_controls lab_controls_of(const world *source) {
    const lab_scene *lab = source->scene->setup;
    const lab_tuning *now = plan_values(&source->plan, "lab.tuning", 0);
    return (lab_controls){now->enabled != 0,
                          lab->picture.rings == LAB_SEDOV_RINGS,
                          {(double)now->excursion, (double)now->least_temperature,
                           -lab->substep * LAB_AIR_PERIOD / log1p(-(double)now->catch_up),
                           now->cooldown * lab->substep}};
}

void lab_choose_rings(scene *source, bool sedov) {
    ((lab_scene *)source->setup)->picture.rings = sedov ? LAB_SEDOV_RINGS : LAB_LEGACY_RINGS;
}

bool frame_aim_lab(const world *source, picture_point at, command *click, failure *why) {
    (void)why;
    const lab_scene *lab = source->scene->setup;
    const lab_framing frame = lab_framing_of(lab);
    const double metres = lab->cell / (double)frame.scale;
    click->position[0] = (float)(at.x * frame.width * metres);
    click->position[1] = (float)(fmax(at.y * frame.height - frame.ground, 0) * metres);
    click->radius = (float)(CLICK_CELLS * lab->cell / (click->kind == COMMAND_BLAST ? 1 : 2));
    click->strength = click->kind == COMMAND_BLAST ? CLICK_BLAST : CLICK_HEAT;
    return true;
}

void frame_locate_lab(const world *source, const lane *shown, lane_layout *layout) {
    const lab_scene *lab = source->scene->setup;
    const air_grid air = air_grid_of(lab->cells[0], lab->cells[1]);
    const int nodes = air.columns + 3, pitch = air.pitch;
    const int bins = (air.columns + LAB_BIN_SIDE - 1) / LAB_BIN_SIDE;
    if (shown->count == air_stored_cells(air))
        *layout = (lane_layout){air.columns, air.rows, pitch + 1, .pitch = pitch};
    else if (shown->count == lab_node_count(lab))
        *layout = (lane_layout){air.columns + 1, air.rows + 1, nodes + 1, .pitch = nodes};
    else if (shown->count == (uint32_t)lab->capacity && shown->type != LANE_STRUCT)
        *layout =
            (lane_layout){air.columns, air.rows, .x = plan_values(&source->plan, "lab.position", 0),
                          .y = plan_values(&source->plan, "lab.position", 1)};
    else if (!lab->wave && shown->count == plan_find_lane(&source->plan, "lab.baseline")->count &&
             shown->type != LANE_STRUCT)
        *layout = (lane_layout){bins, (int)shown->count / bins, .pitch = bins};
}
