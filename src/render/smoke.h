/* A fireball's air, as pictures and fine volumes read it. A `vector` is a place in metres. A `quad`
 * is one on the grid, where the centre of cell (x, y, z) is at just those numbers. */
#ifndef RENDER_SMOKE_H
#define RENDER_SMOKE_H

#include "render/camera.h"
#include "render/noise_tile.h"
#include "systems/fireball/fireball.h"

enum { SMOKE_GLOWS = 256 };

/* Toward the light that casts shadows: the diagonal along which smoke_light sweeps the grid. */
#define SMOKE_SUNWARD ((vector){-0.57735f, 0.57735f, 0.57735f})
#define SMOKE_FIRST_GLOW 750.0 /* K: a cooler body is black to the eye */
#define SMOKE_KELVIN_PER_GLOW 16.0f
#define SMOKE_THIN 0.04 /* of fresh gas's soot: less counts as clear air */

enum { SMOKE_SOOT, SMOKE_HEAT, SMOKE_SUNLIGHT, SMOKE_ROOM }; /* the values of a voxel */

/* The noise that the flow carries. It moves with the mean flow of blocks of cells. */
typedef struct {
    quad *places[FIREBALL_SETS]; /* where each block's middle looks the noise up, in texels */
    float weights[FIREBALL_SETS];
    float blocks;    /* in a cell */
    int pitch, slab; /* of the blocks, which have a border of one */
    quad *outward;   /* near smoke, each cell's normal, which shortens where there is no edge */
    float reach;     /* cells that it moves a sample; 0 without it */
} carried_detail;

/* The noise that only pictures have, which rises at an even pace. */
typedef struct {
    float strength;
    float texels; /* in a cell */
    float risen;  /* texels */
    float reach;  /* cells that it moves a sample at a strength of 1 */
} drawn_detail;

typedef struct {
    const fireball_scene *fire;
    air_grid grid;
    vector size;
    float cell;
    float eddy;       /* m: the size of the largest drawn detail */
    float thin;       /* 1/m */
    quad first, last; /* the outermost cells */
    quad fades[2];    /* 1 over the cells in which soot fades toward the first and the last; or 0 */
    quad *voxels;     /* one for each cell */
    uint8_t *gaps;    /* cells from each to the nearest smoke, along the longest axis */
    float margin;     /* cells of a gap in which a sample may still find smoke */
    carried_detail carried;
    drawn_detail drawn;
    noise_tile noise;

    /* What smoke_light adds. Colours are linear. */
    vector fire_centre, fire_light; /* all the flame as one lamp, and its light a metre away */
    float fire_radius;
    quad glows[SMOKE_GLOWS];
} smoke;

typedef struct {
    double detail; /* the strength of the drawn noise */
    bool fade;     /* toward open faces */
    vector sight;  /* the way in which a camera looks, if one does */
} smoke_options;

vector smoke_size_of(const fireball_scene *fire); /* of its world */

/* It borrows the scene. */
smoke *smoke_create(const fireball_scene *fire, const plan *state, uint32_t substeps,
                    smoke_options options, failure *why);
void smoke_destroy(smoke *cloud);

/* smoke_turbulence.c: the reach in cells, and then, once the gaps are known, the rest. */
float smoke_carried_reach(const fireball_scene *fire);
bool smoke_carry(smoke *cloud, const plan *state, uint32_t substeps, failure *why);

/* smoke_light.c: adds the shadows, the colours of heat and the lamp. */
void smoke_light(smoke *cloud);

static inline quad smoke_glow(const smoke *cloud, float heat) {
    const float at = held_between(heat * (1 / SMOKE_KELVIN_PER_GLOW), 0, SMOKE_GLOWS - 2);
    return quad_mix(cloud->glows[(int)at], cloud->glows[(int)at + 1], at - (float)(int)at);
}

#endif
