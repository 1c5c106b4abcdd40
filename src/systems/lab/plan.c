/* The lab's substep. Venting comes last, so that a particle which an inexact device vents one
 * substep early or late disturbs nothing else within that substep. */
#include "core/numeric.h"
#include "systems/air/walls.h"
#include "systems/common/reading.h"
#include "systems/lab/lab.h"
#include "systems/lab/wave_layout.h"

#include <math.h>

#define EXCHANGE_RATE 5.0  /* 1/s, of a particle toward the air's temperature */
#define KICK_DECAY 8.0     /* 1/s */
#define KICK_TRANSFER 10.0 /* 1/s, in a full cell */
#define PHASE_PER_TURN 0x1p32

static void add(plan *target, const stage *declared, uint32_t count, uint32_t period,
                const void *arguments) {
    plan_add_dispatch(target, (dispatch_request){declared, count, period, .arguments = arguments});
}

lab_air_params lab_air_params_of(const lab_scene *lab) {
    const air_settings air = lab_air_settings(lab);
    return (lab_air_params){
        .grid = air_grid_of(air.columns, air.rows),
        .stride = PLANE_STRIDE(lab->capacity),
        .ambient = setup_stored(lab->air.temperature),
        .ramp = setup_stored(lab->air.ramp * lab->substep),
        .exchange = setup_stored(lab->air.exchange ? setup_relaxation(EXCHANGE_RATE, air.step) : 0),
        .puff_release = setup_stored(setup_relaxation(1 / LAB_PUFF_SECONDS, air.step)),
        .speed_per_cell = setup_stored(lab->cell / air.step),
    };
}

static lab_heater heater_row(const lab_scene *lab, const lab_heater_def *heater) {
    /* With no rise, the step ends at `start` rather than beginning there. */
    const double start = substeps_in(heater->start, lab->substep),
                 rise = substeps_in(heater->rise, lab->substep);
    return (lab_heater){
        .temperature = setup_stored(heater->temperature),
        .flicker = setup_stored(heater->flicker),
        .phase_step = (uint32_t)(uint64_t)(heater->frequency * lab->substep * PHASE_PER_TURN),
        .rise = edges_between(start - 1, start + rise),
        .stop = substeps_in(heater->stop, lab->substep),
    };
}

static void add_heaters(const lab_scene *lab, plan *target, const lab_air_params *params) {
    const air_grid grid = params->grid;
    const lane *rows = plan_add_lane(target, "lab.heaters", LANE_CONSTANT, LANE_STRUCT,
                                     (uint32_t)lab->heater_count * WORDS_OF(lab_heater), 1);
    const lane *heated =
        plan_add_lane(target, "lab.heated", LANE_CONSTANT, LANE_INT, air_stored_cells(grid), 1);
    if (!heated)
        return;
    const float *room = plan_find_lane(target, "air.room")->data;
    for (size_t i = 0; i < lab->heater_count; i++) {
        ((lab_heater *)rows->data)[i] = heater_row(lab, &lab->heater_defs[i]);
        for (int y = 1; y <= grid.rows; y++)
            for (int x = 1; x <= grid.columns; x++) {
                /* The same margin as terrain's, so that a heater one cell thick misses no cell. */
                const double distance = shape_distance(
                    &lab->heater_defs[i].outline, (x - 0.5) * lab->cell, (y - 0.5) * lab->cell);
                if (distance < AIR_FLAT_MARGIN * lab->cell && room[y * grid.pitch + x] > 0)
                    ((int *)heated->data)[y * grid.pitch + x] = (int)i + 1;
            }
    }
    add(target, lab_heat_stage(), air_dispatched_cells(grid), LAB_AIR_PERIOD, params);
}

static int bins_along(int cells) {
    return (cells + LAB_BIN_SIDE - 1) / LAB_BIN_SIDE;
}

static uint32_t bin_count(const lab_scene *lab) {
    return (uint32_t)(bins_along(lab->cells[0]) * bins_along(lab->cells[1]));
}

int lab_first_blast_slot(const lab_scene *lab) {
    return (int)(LAB_OBJECT_EVENTS * lab_slot_count(lab) +
                 (lab->wave ? lab_slot_count(lab) : bin_count(lab)));
}

lab_tuning lab_tuning_of(const lab_scene *lab, const lab_detector_keys *keys) {
    return (lab_tuning){
        .enabled = keys->enabled,
        .catch_up =
            setup_stored(setup_relaxation(1 / keys->baseline, lab->substep * LAB_AIR_PERIOD)),
        .excursion = setup_stored(keys->excursion),
        .least_temperature = setup_stored(keys->floor),
        .cooldown = substeps_in(keys->cooldown, lab->substep),
    };
}

static void add_detector(const lab_scene *lab, plan *target, const lab_air_params *air) {
    const uint32_t bins = bin_count(lab);
    const lab_detector_params params = {
        .air = *air,
        .bin_columns = bins_along(lab->cells[0]),
        .bin_rows = bins_along(lab->cells[1]),
        .first_slot = LAB_OBJECT_EVENTS * (int)lab_slot_count(lab),
        .cell = setup_stored(lab->cell),
    };
    plan_add_lane(target, "lab.baseline", LANE_STATE, LANE_FLOAT, bins, 1);
    plan_add_lane(target, "lab.ready", LANE_STATE, LANE_UINT, bins, 1);
    plan_add_lane(target, "lab.began", LANE_STATE, LANE_UINT, bins, 1);
    plan_add_lane(target, "lab.firing", LANE_TRANSIENT, LANE_FLOAT, bins, 1);
    plan_add_lane(target, "lab.recent", LANE_TRANSIENT, LANE_UINT, bins, 1);
    const lane *armed = plan_add_lane(target, "lab.armed", LANE_STATE, LANE_UINT, bins, 1);
    for (uint32_t bin = 0; armed && bin < bins; bin++)
        ((uint32_t *)armed->data)[bin] = 1;
    add(target, lab_watch_stage(), bins, LAB_AIR_PERIOD, &params);
    add(target, lab_merge_stage(), bins, LAB_AIR_PERIOD, &params);
}

static void add_tally(const lab_scene *lab, plan *target) {
    plan_add_lane(target, "lab.tally", LANE_STATE, LANE_STRUCT,
                  lab_slot_count(lab) * WORDS_OF(lab_tally), 1);
}

static void add_blast_events(const lab_scene *lab, plan *target, const lab_air_params *air) {
    const lane *tuning =
        plan_add_lane(target, "lab.tuning", LANE_STATE, LANE_STRUCT, WORDS_OF(lab_tuning), 1);
    if (tuning)
        *(lab_tuning *)tuning->data = lab_tuning_of(lab, &lab->detector);
    if (lab->wave)
        lab_add_appraisal(lab, target);
    else
        add_detector(lab, target, air);
}

/* What vents and burning have done to the world since the last air step. */
static void add_aftermath(const lab_scene *lab, plan *target) {
    if (lab->wave || lab->embers || lab->open_edges)
        add_tally(lab, target);
    if (lab->wave || lab->terrain_changes)
        lab_add_wave_lanes(lab, target);
    if (lab->wave)
        lab_add_wave_source(lab, target);
    if (lab->terrain_changes)
        lab_add_digging(lab, target);
    if (lab->embers || lab->open_edges)
        lab_add_retirement(lab, target);
}

static void add_air_step(const lab_scene *lab, plan *target) {
    const air_settings air = lab_air_settings(lab);
    const lab_air_params params = lab_air_params_of(lab);
    if (lab->terrain_changes)
        air_add_lanes_with_moving_walls(target, &air);
    else
        air_add_lanes(target, &air, lab_terrain_blocks_air, lab);
    add_aftermath(lab, target);
    plan_add_clear(target,
                   plan_add_lane(target, "lab.deposit", LANE_TRANSIENT, LANE_INT,
                                 LAB_SUMS * air_stored_cells(params.grid), 1),
                   LAB_AIR_PERIOD);
    add(target, lab_exchange_stage(), (uint32_t)lab->capacity, LAB_AIR_PERIOD, &params);
    add(target, lab_absorb_stage(), air_dispatched_cells(params.grid), LAB_AIR_PERIOD, &params);
    if (lab->heater_count)
        add_heaters(lab, target, &params);
    if (lab->air.variable)
        lab_add_wind(lab, target);
    air_add_step(target, &air);
    add_blast_events(lab, target, &params);
}

static void add_particle_step(const lab_scene *lab, plan *target) {
    const uint32_t particles = (uint32_t)lab->capacity, nodes = lab_node_count(lab),
                   objects = lab_slot_count(lab);
    lab_params params = {
        .stride = PLANE_STRIDE(lab->capacity),
        .columns = (float)lab->cells[0],
        .rows = (float)lab->cells[1],
        .node_pitch = lab_node_pitch(lab),
        .node_stride = PLANE_STRIDE((int)nodes),
        .cell = setup_stored(lab->cell),
        .cells_per_speed = setup_stored(lab->substep / lab->cell),
        .gravity_x = setup_stored(lab->gravity[0] * lab->substep),
        .gravity_y = setup_stored(lab->gravity[1] * lab->substep),
        .friction = setup_stored(lab->friction),
        .kick_transfer = setup_stored(setup_relaxation(KICK_TRANSFER, lab->substep)),
        .kick_kept = setup_stored(setup_exp(-KICK_DECAY * lab->substep)),
        .seed = lab->seed,
        .radial = lab->burst == LAB_BURST_RADIAL,
    };
    /* One at a time: C leaves the order of an initialiser's calls open. */
    params.speed_fault = plan_add_clamp(target, "lab.grid", LAB_CLAMPED_EVENT, LAB_SPEED_LIMIT);
    params.mass_fault = plan_add_clamp(target, "lab.grid", LAB_CLAMPED_EVENT,
                                       (float)LAB_MASS_LIMIT / LAB_MASS_SCALE);
    params.temperature_fault =
        plan_add_fault(target, "lab.temperature", "a temperature is over 4096 K or not finite");

    /* The order of lanes is part of the hash, so the tally comes here unless it was needed sooner.
     */
    if (!plan_find_lane(target, "lab.tally"))
        add_tally(lab, target);
    plan_add_lane(target, "lab.centre", LANE_STATE, LANE_FLOAT, 2 * objects, 1);
    plan_add_lane(target, "lab.flow", LANE_TRANSIENT, LANE_FLOAT, 2 * nodes, 1);
    plan_add_clear(target,
                   plan_add_lane(target, "lab.grid", LANE_TRANSIENT, LANE_INT, LAB_SUMS * nodes, 1),
                   1);
    add(target, lab_scatter_stage(), particles, 1, &params);
    if (lab->wave)
        lab_add_wave_step(lab, target);
    add(target, lab_accelerate_stage(), nodes, 1, &params);
    add(target, lab_gather_stage(), particles, 1, &params);
    add(target, lab->has_terrain ? lab_sweep_stage() : lab_move_stage(), particles, 1, &params);
    add(target, lab_burn_stage(), particles, 1, &params);
    if (lab->wave)
        lab_add_wave_stage(lab, target, lab_trigger_stage(), LAB_AIR_PERIOD);
    if (params.radial)
        add(target, lab_centre_stage(), objects, 1, &params);
    add(target, lab_vent_stage(), particles, 1, &params);
    if (lab->wave)
        lab_add_wave_stage(lab, target, lab_cohere_stage(), 1);
    add(target, lab_report_stage(), objects, 1, &params);
}

bool lab_build(const void *setup, plan *target, queue *script, failure *why) {
    const lab_scene *lab = setup;
    const uint32_t slots = (uint32_t)lab_first_blast_slot(lab) +
                           (uint32_t)list_length(lab->blasts) + LAB_COMMANDED_BLASTS;
    lab_add_particles(lab, target, script);
    lab_add_terrain(lab, target);
    plan_add_lane(target, "events", LANE_STATE, LANE_STRUCT, slots * WORDS_OF(event_slot), 1);
    add_air_step(lab, target);
    add_particle_step(lab, target);
    lab_add_script(lab, target, script);
    return queue_check(script, why);
}
