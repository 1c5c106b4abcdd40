/* The air's multigrid in fewer dispatches, for a device. */
#ifndef SYSTEMS_AIR_TUNED_H
#define SYSTEMS_AIR_TUNED_H

#include "core/form.h"
#include "systems/air/tuned_layout.h"

size_t air_tile_solver(tuned_form *target, dispatch_run rest);

/* A row for the tunings of a system that has air. */
#define AIR_TUNING                                         \
    {                                                      \
        "tiled", true, air_tile_solver, {                  \
            air_smooth_tiles_stage, air_solve_coarse_stage \
        }                                                  \
    }

#endif
