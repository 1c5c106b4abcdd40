/* The wave that vents drive: its lanes and dispatches, a charge's lumps, and what a point feels. */
#include "core/numeric.h"
#include "systems/common/lanes.h"
#include "systems/common/reading.h"
#include "systems/lab/lab.h"
#include "systems/lab/terrain_layout.h"
#include "systems/lab/wave_layout.h"

#include <math.h>

#define WAVE_SPEED 12.0      /* m/s */
#define LARGEST_COURANT 0.65 /* the leapfrog is stable up to 1 / sqrt(2) */
#define DAMPING 80.0         /* 1/s, of pressure and flux alike */
#define SOURCE_GAIN 0.22
#define STIRRING_SHARE 0.5 /* of the source whose steady pressure digs: waves can focus */

/* A blast of size 1 is that of a keg of radius 0.12 m. */
#define USUAL_AREA 0.045        /* m^2 */
#define USUAL_LAUNCH 58.0       /* m/s */
#define APPRAISAL_SECONDS 0.025 /* from a first vent: enough have vented to know their speed */
#define KEG_KELVIN 500.0    /* a blast this strong feeds each cell at its middle as a keg does */
#define STRONGEST_PULSE 2.0 /* times that */

#define LUMP_PITCH 3.0  /* cells between the sites of lumps */
#define LUMP_JITTER 0.4 /* cells, either way */
#define CORE_SHARE 0.45 /* of a charge's radius: a lump in its core would stay where it was */
enum { USE_LATTICE = 8, USE_JITTER = 10 }; /* each is two uses of random numbers, by axis */

static lab_wave_params params_of(const lab_scene *lab) {
    const lab_air_params air = lab_air_params_of(lab);
    /* Half of the damping is of the new value; all on the old one could be unstable. */
    const double half = DAMPING * lab->substep / 2, per_cell = lab->substep / lab->cell;
    return (lab_wave_params){
        .grid = air.grid,
        .stride = air.stride,
        .node_pitch = lab_node_pitch(lab),
        .keep = setup_stored((1 - half) / (1 + half)),
        .courant = setup_stored(fmin(WAVE_SPEED * per_cell, LARGEST_COURANT) / (1 + half)),
        .gain = setup_stored(SOURCE_GAIN / (1 + half)),
        .thrust = setup_stored(per_cell),
        .release = air.puff_release,
        .stirring =
            setup_stored(STIRRING_SHARE * (double)LAB_DIGGING_PRESSURE * 2 * half / SOURCE_GAIN),
    };
}

static void add(const lab_scene *lab, plan *target, const stage *declared, uint32_t count,
                uint32_t period) {
    const lab_wave_params params = params_of(lab);
    plan_add_dispatch(target, (dispatch_request){declared, count, period, .arguments = &params});
}

void lab_add_wave_lanes(const lab_scene *lab, plan *target) {
    const uint32_t cells = air_stored_cells(params_of(lab).grid);
    const lane_row lanes[] = {
        {"lab.wave_flux", LANE_STATE, LANE_FLOAT, cells, 2},
        {"lab.wave_source", LANE_STATE, LANE_FLOAT, cells, 1},
        {"lab.vented_source", LANE_CLEARED, LANE_INT, cells, 1},
        {"lab.shock", LANE_STATE, LANE_FLOAT, (uint32_t)lab->capacity, 1},
        {"lab.last_vent", LANE_STATE, LANE_UINT, lab_slot_count(lab), 1},
    };
    plan_add_lane(target, "lab.wave_pressure", LANE_STATE, LANE_FLOAT, cells, 1);
    const lane *stirred = plan_add_lane(target, "lab.stirred", LANE_STATE, LANE_UINT, 1, 1);
    if (stirred)
        *(uint32_t *)stirred->data = 1;
    if (lab->wave)
        add_lane_rows(target, lanes, COUNT_OF(lanes));
}

void lab_add_wave_stage(const lab_scene *lab, plan *target, const stage *declared,
                        uint32_t period) {
    add(lab, target, declared, (uint32_t)lab->capacity, period);
}

void lab_add_wave_source(const lab_scene *lab, plan *target) {
    const air_grid grid = params_of(lab).grid;
    lab_add_wave_stage(lab, target, lab_radiate_stage(), LAB_AIR_PERIOD);
    add(lab, target, lab_feed_stage(), air_stored_cells(grid), LAB_AIR_PERIOD);
    plan_add_template(target,
                      (dispatch_request){lab_pulse_stage(), .count = air_dispatched_cells(grid)});
}

void lab_add_wave_step(const lab_scene *lab, plan *target) {
    const uint32_t cells = air_dispatched_cells(params_of(lab).grid);
    add(lab, target, lab_drive_stage(), cells, 1);
    add(lab, target, lab_compress_stage(), cells, 1);
    add(lab, target, lab_thrust_stage(), lab_node_count(lab), 1);
}

void lab_add_appraisal(const lab_scene *lab, plan *target) {
    const double particle_area = lab->cell * lab->cell / LAB_PARTICLES_PER_CELL;
    const lab_appraise_params params = {
        .stride = PLANE_STRIDE(lab->capacity),
        .first_slot = LAB_OBJECT_EVENTS * (int)lab_slot_count(lab),
        .delay = substeps_in(APPRAISAL_SECONDS, lab->substep),
        .cell = setup_stored(lab->cell),
        .strength = setup_stored(USUAL_BLAST_KELVIN * particle_area / (USUAL_AREA * USUAL_LAUNCH)),
    };
    plan_add_dispatch(target, (dispatch_request){lab_appraise_stage(), lab_slot_count(lab),
                                                 LAB_AIR_PERIOD, .arguments = &params});
}

void lab_enqueue_pulse(const lab_scene *lab, queue *target, lab_blast_disc reach,
                       uint32_t substep) {
    const lab_wave_params wave = params_of(lab);
    const double kegs = fmin((double)reach.rise / KEG_KELVIN, STRONGEST_PULSE);
    reach.rise = setup_stored(kegs * LAB_PARTICLES_PER_CELL * USUAL_LAUNCH * (double)wave.release);
    queue_add(target, lab_pulse_stage(), air_dispatched_cells(wave.grid),
              &(lab_pulse_params){wave.grid, reach}, substep);
}

/* Each object has a jittered lattice of sites, shifted by its own seed. */
bool lab_is_lump(const lab_scene *lab, const lab_object_def *body, double x, double y) {
    const double depth = -shape_distance(&body->outline, x * lab->cell, y * lab->cell);
    if (depth > (1 - CORE_SHARE) * shape_thickness(&body->outline) / 2)
        return false;
    const double at[2] = {
        x / LUMP_PITCH + setup_random(lab->seed, (uint32_t)body->first, USE_LATTICE),
        y / LUMP_PITCH + setup_random(lab->seed, (uint32_t)body->first, USE_LATTICE + 1)};
    /* A lump's radius and the jitter are together no more than half the pitch. */
    const uint32_t site = (uint32_t)at[1] * LAB_MAX_SIDE + (uint32_t)at[0];
    double squared = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double jitter =
            LUMP_JITTER * (2 * setup_random(lab->seed, site, USE_JITTER + axis) - 1);
        const double offset = (at[axis] - floor(at[axis]) - 0.5) * LUMP_PITCH - jitter;
        squared += offset * offset;
    }
    return squared < body->material->lump * body->material->lump;
}

const char *const lab_sampled_lanes[] = {"air.temperature", "air.velocity", "lab.wave_flux", NULL};

static float mean_of_faces(const plan *state, const char *name, air_grid grid, uint32_t axis,
                           int cell) {
    const float *faces = plan_values(state, name, axis);
    return (faces[cell] + faces[cell + AIR_STEP(grid, axis)]) / 2;
}

point_sample lab_sample(const void *setup, const plan *state, const float position[3]) {
    const lab_scene *lab = setup;
    const double x = (double)position[0] / lab->cell, y = (double)position[1] / lab->cell;
    point_sample felt = {{(float)lab->air.draught[0], (float)lab->air.draught[1]},
                         (float)lab->air.temperature};
    if (!(x >= 0 && y >= 0 && x < lab->cells[0] && y < lab->cells[1]))
        return felt;
    const air_grid grid = air_grid_of(lab->cells[0], lab->cells[1]);
    const int cell = air_cell_at(grid, (int)x + 1, (int)y + 1, 0);
    /* Against damping, a steady flux takes this push on matter; and it lasts as a puff does. */
    const float speed_per_flux = (float)(DAMPING / WAVE_SPEED * LAB_PUFF_SECONDS);
    felt.temperature += float_at(state, "air.temperature", 0, (size_t)cell);
    for (uint32_t axis = 0; axis < 2; axis++)
        felt.push[axis] =
            mean_of_faces(state, "air.velocity", grid, axis, cell) +
            (lab->wave ? speed_per_flux * mean_of_faces(state, "lab.wave_flux", grid, axis, cell)
                       : 0);
    return felt;
}
