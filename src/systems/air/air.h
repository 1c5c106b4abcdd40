/* The air solver, as a system adds it to its plan: a staggered grid in 2D or 3D, with each
 * face open or closed.
 *
 * Its user writes "air.source" (each cell's outflow, in m/s) before every step, and may change the
 * scalars "air.temperature" (kelvin over the outside air) and its tracer, which is 0 outside. */
#ifndef SYSTEMS_AIR_AIR_H
#define SYSTEMS_AIR_AIR_H

#include "core/plan.h"
#include "systems/air/layout.h"

enum { AIR_MAX_DIFFUSION_PASSES = 63 };

/* Cells by which to widen an obstacle: just over (sqrt(axes) - 1) / 2. A slanting wall one cell
 * thick is then as thick as a cell's diagonal, so no air on its two sides touches even at a corner.
 */
#define AIR_FLAT_MARGIN 0.21
#define AIR_DEEP_MARGIN 0.37

/* Bits, for the faces of the world. The back is at z = 0. */
enum {
    AIR_LEFT_WALL = 1,
    AIR_RIGHT_WALL = 2,
    AIR_FLOOR = 4,
    AIR_CEILING = 8,
    AIR_BACK_WALL = 16,
    AIR_FRONT_WALL = 32,
    AIR_ALL_WALLS = 63
};

typedef struct {
    int columns, rows;
    int layers;         /* 0 in 2D */
    unsigned walls;     /* the closed faces */
    double cell;        /* m */
    double step;        /* s */
    uint32_t period;    /* substeps in a step */
    double diffusion;   /* m^2/s */
    double cooling;     /* 1/s */
    double buoyancy;    /* m/s^2 per kelvin */
    double drag;        /* 1/s, toward the wind */
    double wind[2];     /* m/s */
    double confinement; /* 1/s */
    double viscosity;   /* m^2/s; with any, the air sticks to walls */
    double lid;         /* m/s of the ceiling along x, which viscous air follows */
    bool maccormack;    /* advection of second order */

    /* The kind of event that tells of air stopped at AIR_SPEED_LIMIT. At 0 that is a fault. */
    uint32_t clamped_event;

    const char *tracer;      /* the name of a second scalar's lane */
    double tracer_diffusion; /* m^2/s */
    double tracer_decay;     /* 1/s */

    int sweeps;       /* of Gauss-Seidel; 0 for multigrid */
    int cycles;       /* of multigrid */
    bool to_one_cell; /* coarsen all the way, which a world with few open faces needs */
    bool thin_walls;  /* keep the air on a wall's two sides apart on the coarse grids too */
} air_settings;

/* Whether the cell whose centre is at (x, y, z) metres is solid. */
typedef bool air_obstacle(const void *context, double x, double y, double z);

air_grid air_grid_of(int columns, int rows);
air_grid air_deep_grid_of(int columns, int rows, int layers); /* 2D if `layers` is 0 */
uint32_t air_axes(air_grid grid);
uint32_t air_stored_cells(air_grid grid);     /* the length of a lane */
uint32_t air_dispatched_cells(air_grid grid); /* the extent of a dispatch */

/* A cell's column, row and layer. In 2D the layer is 1. */
typedef struct {
    int at[3];
} air_place;

static inline air_place air_place_of(air_grid grid, int cell) {
    if (!grid.slab)
        return (air_place){{cell % grid.pitch, cell / grid.pitch, 1}};
    return (air_place){{cell % grid.pitch, cell % grid.slab / grid.pitch, cell / grid.slab}};
}

static inline int air_cell_at(air_grid grid, int x, int y, int z) {
    return z * grid.slab + y * grid.pitch + x;
}

/* False for a ghost. */
static inline bool air_is_inside(air_grid grid, air_place cell) {
    const int *at = cell.at;
    return at[0] >= 1 && at[0] <= grid.columns && at[1] >= 1 && at[1] <= grid.rows && at[2] >= 1 &&
           at[2] <= (grid.slab ? grid.layers : 1);
}

/* Explicit passes that keep the fastest of the diffusions and the viscosity stable. */
double air_diffusion_passes(const air_settings *air);

/* Adds and fills the lanes, then, after the user's own dispatches, the step. */
void air_add_lanes(plan *target, const air_settings *air, air_obstacle *is_solid,
                   const void *context);
void air_add_step(plan *target, const air_settings *air);

#endif
