/* The air's tuned forms: fewer dispatches for a device, and for `ref` wide sampling and no
 * step of still air. */
#ifndef SYSTEMS_AIR_TUNED_H
#define SYSTEMS_AIR_TUNED_H

#include "core/form.h"
#include "systems/air/tuned_layout.h"

size_t air_tile_solver(tuned_form *target, dispatch_run rest);
size_t air_skip_when_still(tuned_form *target, dispatch_run rest);
size_t air_widen(tuned_form *target, dispatch_run rest);

/* Rows for the tunings of a system that has air. */
/* clang-format off */
#define AIR_TUNINGS                                                                   \
    {"tiled", true, air_tile_solver, {air_smooth_tiles_stage, air_solve_coarse_stage}}, \
    {"idle", false, air_skip_when_still, {0}},                                        \
    {"wide", false, air_widen, {0}}
/* clang-format on */

/* For the tunings of such a system on `ref`. */

/* A faster stage with the same slots and arguments. NULL ends a table. */
typedef struct {
    const stage *(*plain)(void), *(*wide)(void);
} stage_twin;

/* A tuning's `apply` that replaces one dispatch, if the table has a twin for it. */
size_t air_use_twin(tuned_form *target, dispatch_run rest, const stage_twin *twins);

/* The step that begins at that dispatch. It is empty if none does, or if a wind or a moving lid
 * drives the air. Otherwise, air whose lanes are all zero stays so. */
dispatch_run air_undriven_step(dispatch_run rest, size_t first);

/* Adds a dispatch that opens a gate unless the run's lane in that slot is all zero. With no gate
 * given, it makes one and shuts it first. Returns the gate. */
const lane *air_watch(tuned_form *target, dispatch_run run, turn_condition when, const char *slot,
                      const lane *gate);

/* A new gate that is open unless the air is all zero. */
const lane *air_add_gate(tuned_form *target, dispatch_run step);

/* Adds these dispatches again, to run only while the gate is open. They use the air's twins, and
 * any in that table. */
void air_keep_gated(tuned_form *target, dispatch_run run, const stage_twin *own_twins,
                    const lane *gate);

#endif
