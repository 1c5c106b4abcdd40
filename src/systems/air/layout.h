/* The air solver's layouts and stages. C and GLSL both include this file.
 *
 * A grid is stored row by row with a ghost column on each side, a ghost row below and two above.
 * Cell (x, y), from (1, 1), is at y * pitch + x and owns the faces to its left and below it. A
 * dispatch covers rows 1 to rows + 1 whole, so its element e is cell e + pitch. Scalars are stored
 * as their difference from the outside air, which makes a ghost cell 0.
 *
 * A 3D grid is a stack of layers of rows + 2 rows, with a ghost layer behind and two in front. Cell
 * (x, y, z) is z * slab further on, and also owns the face behind it. In 2D, `slab` is 0. */
#ifndef SYSTEMS_AIR_LAYOUT_H
#define SYSTEMS_AIR_LAYOUT_H

#include "core/layout.h"
#ifdef __STDC_VERSION__
#include "core/stage.h"
#endif

#define AIR_SPEED_LIMIT 16384.0f  /* m/s; a cell whose air reaches it is stopped */
#define AIR_SOURCE_LIMIT 1024.0f  /* m/s of outflow from one cell */
#define AIR_MEAN_SCALE 1048576.0f /* fixed point of a sealed region's mean source */
#define AIR_MEAN_UNIT 9.5367431640625e-7f
#define AIR_LEAST_WEIGHT 0.0009765625f /* under this, a sample fades to the outside air's value */

/* Planes of a weights lane: how well the left, lower and rear faces pass air, and 1 over the
 * sum of all of a cell's, which is 0 in solid and ghost cells. */
#define AIR_LEFT 0
#define AIR_BELOW 1
#define AIR_INVERSE_SUM 2
#define AIR_BEHIND 3 /* in 3D only */
#define AIR_FACE(axis) ((axis) == 2 ? AIR_BEHIND : (axis))

#define AIR_STEP(grid, axis) ((axis) == 0 ? 1 : (axis) == 1 ? (grid).pitch : (grid).slab)
#define AIR_FIRST(grid) ((grid).pitch + (grid).slab) /* the cell of a dispatch's element 0 */

/* In 3D a trace stops this many cells short of a solid's centre, where there is no air to sample.
 */
#define AIR_STANDOFF 0.25f
#define AIR_LEAST_SLOPE 1e-4f /* (m/s)^2; confinement fades where the spin is flatter */

STRUCT(air_grid) {
    int columns;
    int rows;
    int pitch;
    int stride; /* between planes */
    int layers;
    int slab; /* between layers */
};

/* Rates are per air step. */
STRUCT(air_flow_params) {
    air_grid grid;
    float cells_per_speed; /* cells covered at 1 m/s */
    float buoyancy;        /* m/s per kelvin */
    float drag;            /* share of the way to the wind */
    float wind_x;
    float wind_y;
    uint fault;
};

STRUCT(air_diffuse_params) {
    air_grid grid;
    float spread; /* share of a difference that crosses a face */
    float keep;   /* what decay leaves */
};

STRUCT(air_rub_params) {
    air_grid grid;
    float spread; /* share of a difference that reaches the next face */
    float lid;    /* m/s along x */
};

STRUCT(air_confine_params) {
    air_grid grid;
    float strength; /* per step */
};

STRUCT(air_relax_params) {
    air_grid grid;
    int colour; /* the parity of x + y + z in the cells that change */
};

STRUCT(air_solve_params) {
    air_grid grid;
    air_grid coarse;
    float relaxation; /* of a Jacobi sweep */
};

/* A fine cell that a wall parts from the rest of its coarse one; aggregation.h has the scheme. */
STRUCT(air_moved_cell) {
    int cell;
    int parent;
    int foster;
};

/* A coarse cell that has lost or fostered a stray, and its range in the list of members. */
STRUCT(air_aggregate) {
    int cell;
    int first;
    int end;
};

/* `room` is 0 in a solid cell, else the cells that air may move from there and pass no wall. */
#define AIR_ADVECT(SLOT)              \
    SLOT(0, READ, float, room)        \
    SLOT(1, READ, float, weights)     \
    SLOT(2, READ, float, temperature) \
    SLOT(3, READ, float, velocity)    \
    SLOT(4, WRITE, float, advected)   \
    SLOT(5, ATOMIC, uint, faults)
DECLARE_STAGE(air, advect, air_flow_params, AIR_ADVECT)

/* The curl is kept times the cell's size, in m/s. Its planes are z, then in 3D x and y. */
#define AIR_CURL(SLOT)             \
    SLOT(0, READ, float, weights)  \
    SLOT(1, READ, float, velocity) \
    SLOT(2, WRITE, float, curl)    \
    SLOT(3, WRITE, float, spin)
DECLARE_STAGE(air, curl, air_confine_params, AIR_CURL)

#define AIR_CONFINE(SLOT)      \
    SLOT(0, READ, float, spin) \
    SLOT(1, UPDATE, float, curl)
DECLARE_STAGE(air, confine, air_confine_params, AIR_CONFINE)

#define AIR_PUSH(SLOT)            \
    SLOT(0, READ, float, weights) \
    SLOT(1, READ, float, gain)    \
    SLOT(2, UPDATE, float, velocity)
DECLARE_STAGE(air, push, air_confine_params, AIR_PUSH)

#define AIR_RUB(SLOT)             \
    SLOT(0, READ, float, room)    \
    SLOT(1, READ, float, weights) \
    SLOT(2, READ, float, before)  \
    SLOT(3, WRITE, float, after)
DECLARE_STAGE(air, rub, air_rub_params, AIR_RUB)

#define AIR_RELAX(SLOT)           \
    SLOT(0, READ, float, weights) \
    SLOT(1, READ, float, demand)  \
    SLOT(2, UPDATE, float, pressure)
DECLARE_STAGE(air, relax, air_relax_params, AIR_RELAX)

#define AIR_SURVEY(SLOT)               \
    SLOT(0, READ, int, region)         \
    SLOT(1, READ, float, region_share) \
    SLOT(2, READ, float, source)       \
    SLOT(3, ATOMIC, int, region_mean)
DECLARE_STAGE(air, survey, air_grid, AIR_SURVEY)

#define AIR_BALANCE(SLOT)           \
    SLOT(0, READ, int, region)      \
    SLOT(1, READ, int, region_mean) \
    SLOT(2, UPDATE, float, source)
DECLARE_STAGE(air, balance, air_grid, AIR_BALANCE)

#define AIR_DIVERGENCE(SLOT)       \
    SLOT(0, READ, float, weights)  \
    SLOT(1, READ, float, advected) \
    SLOT(2, READ, float, source)   \
    SLOT(3, WRITE, float, demand)  \
    SLOT(4, WRITE, float, guess)
DECLARE_STAGE(air, divergence, air_solve_params, AIR_DIVERGENCE)

#define AIR_SMOOTH(SLOT)           \
    SLOT(0, READ, float, weights)  \
    SLOT(1, READ, float, demand)   \
    SLOT(2, READ, float, pressure) \
    SLOT(3, WRITE, float, smoothed)
DECLARE_STAGE(air, smooth, air_solve_params, AIR_SMOOTH)

#define AIR_COARSEN(SLOT)                \
    SLOT(0, READ, float, weights)        \
    SLOT(1, READ, float, demand)         \
    SLOT(2, READ, float, pressure)       \
    SLOT(3, READ, float, coarse_weights) \
    SLOT(4, WRITE, float, coarse_demand) \
    SLOT(5, WRITE, float, coarse_guess)
DECLARE_STAGE(air, coarsen, air_solve_params, AIR_COARSEN)

#define AIR_REGROUP(SLOT)                \
    SLOT(0, READ, float, weights)        \
    SLOT(1, READ, float, demand)         \
    SLOT(2, READ, float, pressure)       \
    SLOT(3, READ, float, coarse_weights) \
    SLOT(4, WRITE, float, coarse_demand) \
    SLOT(5, WRITE, float, coarse_guess)  \
    SLOT(6, READ, air_aggregate, homes)  \
    SLOT(7, READ, int, members)
DECLARE_STAGE(air, regroup, air_solve_params, AIR_REGROUP)

#define AIR_FOSTER(SLOT)                  \
    SLOT(0, READ, air_moved_cell, strays) \
    SLOT(1, READ, float, coarse_pressure) \
    SLOT(2, UPDATE, float, pressure)
DECLARE_STAGE(air, foster, air_solve_params, AIR_FOSTER)

#define AIR_CORRECT(SLOT)                 \
    SLOT(0, READ, float, weights)         \
    SLOT(1, READ, float, coarse_pressure) \
    SLOT(2, UPDATE, float, pressure)
DECLARE_STAGE(air, correct, air_solve_params, AIR_CORRECT)

#define AIR_PROJECT(SLOT)          \
    SLOT(0, READ, float, weights)  \
    SLOT(1, READ, float, pressure) \
    SLOT(2, READ, float, advected) \
    SLOT(3, WRITE, float, velocity)
DECLARE_STAGE(air, project, air_grid, AIR_PROJECT)

#define AIR_CARRY(SLOT)            \
    SLOT(0, READ, float, room)     \
    SLOT(1, READ, float, weights)  \
    SLOT(2, READ, float, velocity) \
    SLOT(3, READ, float, before)   \
    SLOT(4, WRITE, float, after)
DECLARE_STAGE(air, carry, air_flow_params, AIR_CARRY)

/* Bit x + 2y + 4z of `corners` is whether the cell that far beyond this one is not solid. */
#define AIR_CONVEY(SLOT)              \
    SLOT(0, READ, float, room)        \
    SLOT(1, READ, float, weights)     \
    SLOT(2, READ, int, corners)       \
    SLOT(3, READ, float, velocity)    \
    SLOT(4, READ, float, temperature) \
    SLOT(5, READ, float, tracer)      \
    SLOT(6, WRITE, float, carried)    \
    SLOT(7, WRITE, float, carried_tracer)
DECLARE_STAGE(air, convey, air_flow_params, AIR_CONVEY)

#define AIR_DIFFUSE(SLOT)         \
    SLOT(0, READ, float, weights) \
    SLOT(1, READ, float, before)  \
    SLOT(2, WRITE, float, after)
DECLARE_STAGE(air, diffuse, air_diffuse_params, AIR_DIFFUSE)

#endif
