/* The air solver, as a system adds it to its plan: a staggered 2D grid with a closed floor and
 * open sides and top.
 *
 * Its user writes "air.source" (each cell's outflow, in m/s) before every step, and may change the
 * scalars "air.temperature" (kelvin over the outside air) and "air.oxygen" (share of the outside
 * air's, less one). */
#ifndef SYSTEMS_AIR_AIR_H
#define SYSTEMS_AIR_AIR_H

#include "core/plan.h"
#include "systems/air/layout.h"

enum { AIR_MAX_DIFFUSION_PASSES = 63 };

typedef struct {
    int columns, rows;
    double cell;      /* m */
    double step;      /* s */
    uint32_t period;  /* substeps in a step */
    double diffusion; /* m^2/s */
    double cooling;   /* 1/s */
    double buoyancy;  /* m/s^2 per kelvin */
    double drag;      /* 1/s, toward the wind */
    double wind[2];   /* m/s */
} air_settings;

/* Whether the cell whose centre is at (x, y) metres is solid. */
typedef bool air_obstacle(const void *context, double x, double y);

air_grid air_grid_of(int columns, int rows);
uint32_t air_stored_cells(air_grid grid);     /* the length of a lane */
uint32_t air_dispatched_cells(air_grid grid); /* the extent of a dispatch */

/* Explicit passes that keep diffusion stable. */
double air_diffusion_passes(const air_settings *air);

/* Adds and fills the lanes, then, after the user's own dispatches, the step. */
void air_add_lanes(plan *target, const air_settings *air, air_obstacle *is_solid,
                   const void *context);
void air_add_step(plan *target, const air_settings *air);

#endif
