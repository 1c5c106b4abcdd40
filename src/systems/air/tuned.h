/* The air's tuned forms: fewer dispatches for a device, and no step of still air for `ref`. */
#ifndef SYSTEMS_AIR_TUNED_H
#define SYSTEMS_AIR_TUNED_H

#include "core/form.h"
#include "systems/air/tuned_layout.h"

size_t air_tile_solver(tuned_form *target, dispatch_run rest);
size_t air_skip_when_still(tuned_form *target, dispatch_run rest);

/* Rows for the tunings of a system that has air. */
#define AIR_TUNINGS                                                                       \
    {"tiled", true, air_tile_solver, {air_smooth_tiles_stage, air_solve_coarse_stage}}, { \
        "idle", false, air_skip_when_still, {                                             \
            0                                                                             \
        }                                                                                 \
    }

#endif
