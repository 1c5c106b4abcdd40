/* What happens to a lab once, because its scene scripts it or a command asks for it. */
#include "core/numeric.h"
#include "systems/common/reading.h"
#include "systems/lab/lab.h"
#include "systems/lab/play_layout.h"

#include <math.h>

#define HOTTEST ((double)LAB_HOTTEST)
#define SPEED_PER_KELVIN 0.01  /* m/s, of a blast that names no speed */
#define FASTEST_BY_STRENGTH 20 /* m/s */

const key lab_blast_table[] = {
    BLAST_TIME(LAB_NEVER),
    BLAST_POSITION(2, LAB_FARTHEST),
    BLAST_RADIUS(LAB_FARTHEST),
    {BLAST_STRENGTH("strength"), 1, HOTTEST, .required = true, .unit = "K"},
    [LAB_FIRST_COMMAND_KEY] =
        {KEY(lab_blast, speed, KEY_NUMBER), 0, 100, {(double)NAN}, .unit = "m/s"},
    {0},
};

const key lab_heat_table[] = {
    BLAST_TIME(LAB_NEVER),
    BLAST_POSITION(2, LAB_FARTHEST),
    BLAST_RADIUS(LAB_FARTHEST),
    {BLAST_STRENGTH("temperature"), 1, HOTTEST, .required = true, .unit = "K"},
    {0},
};

bool lab_read_blasts(lab_scene *lab, failure *why) {
    const size_t blasts = list_length(lab->blasts), heats = list_length(lab->heat);
    lab->scripted = allocate(blasts + heats, sizeof *lab->scripted, why);
    for (size_t i = 0; lab->scripted && i < blasts + heats; i++)
        if (!keys_read(i < blasts ? lab->blasts->children[i] : lab->heat->children[i - blasts],
                       i < blasts ? lab_blast_table : lab_heat_table, &lab->scripted[i], why))
            return false;
    return lab->scripted != NULL;
}

bool lab_misses(const lab_scene *lab, const lab_blast *blast) {
    const shape whole = {SHAPE_BOX, .to = {lab->cells[0] * lab->cell, lab->cells[1] * lab->cell}};
    return shape_distance(&whole, blast->def.position[0], blast->def.position[1]) >
           blast->def.radius;
}

static lab_blast_disc reach_of(const lab_scene *lab, const lab_blast *blast, double temperature) {
    const double radius = blast->def.radius / lab->cell;
    const float squared = setup_stored(radius * radius);
    /* Rounded down, so that nothing in reach is less than no way in. */
    const float inverse = squared > 0 ? nextafterf(1 / squared, 0) : 0;
    return (lab_blast_disc){.x = setup_stored(blast->def.position[0] / lab->cell),
                            .y = setup_stored(blast->def.position[1] / lab->cell),
                            .squared_radius = squared,
                            .inverse_squared_radius = inverse,
                            .temperature = setup_stored(temperature)};
}

static void enqueue_strike(const lab_scene *lab, queue *target, lab_blast_disc reach,
                           uint32_t substep) {
    queue_add(target, lab_strike_stage(), (uint32_t)lab->capacity,
              &(lab_strike_params){PLANE_STRIDE(lab->capacity), reach}, substep);
}

/* It leaves the air alone, or the detector would report the same blast a second time. */
void lab_enqueue_blast(const lab_scene *lab, queue *target, const lab_blast *blast, size_t index,
                       uint32_t substep) {
    const double ambient = lab_ambient_at(lab, substep);
    lab_blast_disc reach = reach_of(lab, blast, ambient);
    reach.rise = setup_stored(fmin(blast->def.strength, HOTTEST - ambient));
    reach.speed = setup_stored(
        isnan(blast->speed) ? fmin(blast->def.strength * SPEED_PER_KELVIN, FASTEST_BY_STRENGTH)
                            : blast->speed);
    enqueue_strike(lab, target, reach, substep);
    if (lab->wave)
        lab_enqueue_pulse(lab, target, reach, substep);
    const lab_announce_params announced = {
        lab_first_blast_slot(lab) + (int)index,
        {substep + 1, LAB_BLAST_EVENT, NO_OBJECT, setup_stored(blast->def.position[0]),
         setup_stored(blast->def.position[1]), 0, (float)blast->def.strength}};
    queue_add(target, lab_announce_stage(), 1, &announced, substep);
}

void lab_enqueue_heat(const lab_scene *lab, queue *target, const lab_blast *heat,
                      uint32_t substep) {
    const lab_warm_params params = {lab_air_params_of(lab),
                                    reach_of(lab, heat, heat->def.strength)};
    enqueue_strike(lab, target, params.reach, substep);
    queue_add(target, lab_warm_stage(), air_dispatched_cells(params.air.grid), &params, substep);
}

void lab_enqueue_for_object(const lab_scene *lab, queue *target, const stage *ordered,
                            const lab_object_def *body, int slot, uint32_t substep) {
    const lab_object_params params = {PLANE_STRIDE(lab->capacity), slot, body->first,
                                      setup_stored(body->spin * lab->cell)};
    queue_add(target, ordered, (uint32_t)body->count, &params, substep);
}

static void add_template(plan *target, const stage *declared, uint32_t count) {
    plan_add_template(target, (dispatch_request){.stage = declared, .count = count});
}

void lab_add_script(const lab_scene *lab, plan *target, queue *script) {
    const uint32_t particles = (uint32_t)lab->capacity;
    plan_add_lane(target, "lab.book", LANE_STATE, LANE_STRUCT, WORDS_OF(lab_command_counts), 1);
    add_template(target, lab_strike_stage(), particles);
    add_template(target, lab_warm_stage(), air_dispatched_cells(lab_air_params_of(lab).grid));
    add_template(target, lab_announce_stage(), 1);
    add_template(target, lab_withdraw_stage(), particles);
    if (lab_has_later_objects(lab))
        add_template(target, lab_place_stage(), particles);
    add_template(target, lab_shove_stage(), particles);
    if (lab->terrain_changes)
        lab_add_fills(lab, target, script);
    if (list_length(lab->gusts))
        lab_add_gusts(lab, target, script);

    for (int slot = 0; slot < (int)lab->body_count; slot++) {
        const lab_object_def *body = &lab->bodies[slot];
        if (!body->claim)
            lab_enqueue_for_object(lab, script, lab_place_stage(), body, slot,
                                   substeps_in(body->start, lab->substep));
        if (body->stop < LAB_NEVER)
            lab_enqueue_for_object(lab, script, lab_withdraw_stage(), body, slot,
                                   substeps_in(body->stop, lab->substep));
    }
    for (const lab_edit *edit = lab->scripted_edits;
         edit < lab->scripted_edits + list_length(lab->edits); edit++)
        lab_enqueue_edit(lab, script, edit, lab->bodies[edit->object].first,
                         lab->bodies[edit->object].count, substeps_in(edit->time, lab->substep));
    const size_t blasts = list_length(lab->blasts);
    for (size_t i = 0; i < blasts + list_length(lab->heat); i++) {
        const lab_blast *blast = &lab->scripted[i];
        if (i >= blasts)
            lab_enqueue_heat(lab, script, blast, substeps_in(blast->def.time, lab->substep));
        else if (!lab_misses(lab, blast))
            lab_enqueue_blast(lab, script, blast, i, substeps_in(blast->def.time, lab->substep));
    }
}
