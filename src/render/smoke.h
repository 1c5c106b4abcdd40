/* A fireball's air, as light meets it. Places are in metres, and colours linear. */
#ifndef RENDER_SMOKE_H
#define RENDER_SMOKE_H

#include "render/camera.h"
#include "systems/fireball/fireball.h"

enum { SMOKE_GLOWS = 256, SMOKE_LATTICE = 16 };

/* Toward the light that casts shadows: the diagonal along which smoke_create sweeps the grid. */
#define SMOKE_SUNWARD ((vector){-0.57735f, 0.57735f, 0.57735f})

/* Four values that are interpolated as one. */
typedef float quad __attribute__((vector_size(16), aligned(4)));

enum { SMOKE_SOOT, SMOKE_HEAT, SMOKE_SUNLIGHT, SMOKE_ROOM }; /* the values of a voxel */

typedef struct {
    const fireball_scene *fire;
    air_grid grid;
    vector size;
    float cell, inverse_cell;
    quad *voxels;                   /* one for each cell */
    uint8_t *gaps;                  /* steps from each cell to the nearest smoke */
    float eddy;                     /* the size of the largest drawn detail */
    float detail;                   /* its strength */
    float drift;                    /* how far that detail has risen */
    float thin;                     /* 1/m: soot under this counts as clear air */
    vector fire_centre, fire_light; /* all the flame as one lamp, and its light a metre away */
    float fire_radius;
    vector glows[SMOKE_GLOWS];
    quad lattice[SMOKE_LATTICE][SMOKE_LATTICE][SMOKE_LATTICE];
} smoke;

typedef struct {
    float extinction; /* 1/m */
    vector light;     /* that it would show if it were opaque */
    float clear;      /* m around it that need no sample */
} smoke_sample;

vector smoke_size_of(const fireball_scene *fire); /* of its world */

/* It borrows the scene. */
smoke *smoke_create(const fireball_scene *fire, const plan *state, double seconds, failure *why);
void smoke_destroy(smoke *cloud);

/* The voxels, between the cells' centres. */
quad smoke_read(const smoke *cloud, vector point);
smoke_sample smoke_at(const smoke *cloud, vector point);

#endif
