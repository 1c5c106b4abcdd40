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

/* For a system that skips its own stages along with the air's. */

/* The step that begins at that dispatch. It is empty if none does, or if a wind or a moving lid
 * drives the air. Otherwise, air whose lanes are all zero stays so. */
dispatch_run air_undriven_step(dispatch_run rest, size_t first);

/* Adds a dispatch that opens a gate unless the run's lane in that slot is all zero. With no gate
 * given, it makes one and shuts it first. Returns the gate. */
const lane *air_watch(tuned_form *target, dispatch_run run, turn_condition when, const char *slot,
                      const lane *gate);

/* A new gate that is open unless the air is all zero. */
const lane *air_add_gate(tuned_form *target, dispatch_run step);

/* Adds these dispatches again, to run only while the gate is open. */
void air_keep_gated(tuned_form *target, dispatch_run run, const lane *gate);

#endif
