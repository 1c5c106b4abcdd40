/* A fireball's air, as light meets it. Places are in metres, and colours linear. */
#ifndef RENDER_SMOKE_H
#define RENDER_SMOKE_H

#include "render/camera.h"
#include "systems/fireball/fireball.h"

enum { SMOKE_GLOWS = 256, SMOKE_LATTICE = 16 };

/* Toward the light that casts shadows: the diagonal along which smoke_create sweeps the grid. */
#define SMOKE_SUNWARD ((vector){-0.57735f, 0.57735f, 0.57735f})

typedef struct {
    const fireball_scene *fire;
    air_grid grid;
    vector size;
    float cell;
    const float *heat, *soot, *room;
    float *sunlight;                /* the share that reaches each cell */
    bool *near_smoke;               /* whether a sample in a cell can find any */
    float eddy;                     /* the size of the largest drawn detail */
    float drift;                    /* how far that detail has risen */
    float thin;                     /* 1/m: soot under this counts as clear air */
    vector fire_centre, fire_light; /* all the flame as one lamp, and its light a metre away */
    float fire_radius;
    vector glows[SMOKE_GLOWS];
    vector lattice[SMOKE_LATTICE][SMOKE_LATTICE][SMOKE_LATTICE];
} smoke;

typedef struct {
    float extinction; /* 1/m */
    vector light;     /* that it would show if it were opaque */
} smoke_sample;

/* It borrows from both. */
smoke *smoke_create(const fireball_scene *fire, const plan *state, double seconds, failure *why);
void smoke_destroy(smoke *cloud);

/* A lane of the air's grid between the cells' centres. */
float smoke_read(const smoke *cloud, const float *values, vector point);
bool smoke_is_near(const smoke *cloud, vector point);
smoke_sample smoke_at(const smoke *cloud, vector point);

#endif
