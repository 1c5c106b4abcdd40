#include "render/smoke.h"

#include <stdlib.h>
#include <string.h>

#define EDDY 1.3           /* radii of the largest ball of fuel */
#define WARP 0.3f          /* eddies that drawn detail moves a sample */
#define EDDY_RISE 1.5      /* eddies a second */
#define FADE 1.1           /* eddies from an open face over which soot fades */
#define WIDEST_FADE 0.15   /* of the world's side */
#define LEAST_FADE 0.25f   /* of that width, at a face that is seen head on */
#define SAMPLE_REACH 1.5f  /* cells from the centre nearest to a place to those that it mixes */
enum { LONGEST_LEAP = 8 }; /* cells of clearance that are worth knowing */

static double eddy_of(const fireball_scene *fire) {
    return fmin(fmax(EDDY * fire->radius, fire->cell), fire->extent[1] * fire->cell);
}

vector smoke_size_of(const fireball_scene *fire) {
    return vector_scaled(
        (vector){(float)fire->extent[0], (float)fire->extent[1], (float)fire->extent[2]},
        (float)fire->cell);
}

/* A cut shows as a line only from the side, so other faces take less of the fire. */
static void fade_toward_open_faces(smoke *cloud, quad sight) {
    const fireball_scene *fire = cloud->fire;
    for (int face = 0; face < 2 * fire->axes; face++) {
        const int axis = face / 2;
        const float cells =
            (float)fmin(FADE * eddy_of(fire) / fire->cell, WIDEST_FADE * fire->extent[axis]);
        if (!(fire->walls >> face & 1))
            cloud->fades[face % 2][axis] = 1 / (cells * fmaxf(1 - fabsf(sight[axis]), LEAST_FADE));
    }
}

static void fill_voxels(smoke *cloud, const plan *state, uint8_t widest_gap) {
    const float *soot = plan_values(state, "air.soot", 0),
                *heat = plan_values(state, "air.temperature", 0),
                *room = plan_values(state, "air.room", 0), thin = cloud->thin;
    const int cells = (int)air_stored_cells(cloud->grid);
    quad *restrict voxels = cloud->voxels;
    uint8_t *restrict gaps = cloud->gaps;
    for (int cell = 0; cell < cells; cell++)
        voxels[cell] = (quad){soot[cell], heat[cell], 1, room[cell]};
    for (int cell = 0; cell < cells; cell++)
        gaps[cell] = soot[cell] > thin ? 0 : widest_gap;
}

static uint8_t least(uint8_t a, uint8_t b) {
    return a < b ? a : b;
}

/* Each value becomes the least of itself and of those `step` before and after it. */
static void spread_least(const uint8_t *restrict from, uint8_t *restrict to, int count, int step) {
    memcpy(to, from, (size_t)step);
    memcpy(to + count - step, from + count - step, (size_t)step);
    for (int i = step; i < count - step; i++)
        to[i] = least(from[i], least(from[i - step], from[i + step]));
}

/* Each round finds the cells that are one further from smoke. It runs on over the grid's edges,
 * which only shortens gaps. */
static bool measure_gaps(smoke *cloud, int widest_gap, failure *why) {
    const int cells = (int)air_stored_cells(cloud->grid);
    uint8_t *gaps = cloud->gaps, *scratch = allocate(2, (size_t)cells, why);
    for (int round = 1; scratch && round < widest_gap; round++) {
        const uint8_t *near = gaps;
        for (int axis = 0; axis < cloud->fire->axes; axis++) {
            uint8_t *next = axis % 2 ? scratch + cells : scratch;
            spread_least(near, next, cells, AIR_STEP(cloud->grid, axis));
            near = next;
        }
        for (int cell = 0; cell < cells; cell++)
            gaps[cell] = least(gaps[cell], (uint8_t)(near[cell] + 1));
    }
    const bool good = scratch != NULL;
    free(scratch);
    return good;
}

static drawn_detail drawn_detail_of(const fireball_scene *fire, double seconds, double strength) {
    const double eddy = eddy_of(fire) / fire->cell, texels = (double)TILE_SIDE / TILE_FEATURES;
    return (drawn_detail){(float)strength, (float)(texels / eddy),
                          (float)fmod(EDDY_RISE * seconds * texels, TILE_SIDE), WARP * (float)eddy};
}

smoke *smoke_create(const fireball_scene *fire, const plan *state, uint32_t substeps,
                    smoke_options options, failure *why) {
    smoke *cloud = allocate(1, sizeof *cloud, why);
    if (!cloud)
        return NULL;
    const air_grid grid = fireball_grid(fire);
    cloud->fire = fire;
    cloud->grid = grid;
    cloud->cell = (float)fire->cell;
    cloud->size = smoke_size_of(fire);
    cloud->eddy = (float)eddy_of(fire);
    cloud->thin = (float)(SMOKE_THIN * fire->raw.soot_yield);
    cloud->first = (quad){1, 1, grid.slab ? 1 : 0};
    cloud->last = (quad){(float)grid.columns, (float)grid.rows, (float)grid.layers};
    cloud->drawn = drawn_detail_of(fire, substeps * fire->substep, options.detail);
    cloud->carried.reach = smoke_carried_reach(fire);
    cloud->margin =
        SAMPLE_REACH + cloud->drawn.strength * cloud->drawn.reach + cloud->carried.reach;
    cloud->voxels = allocate(air_stored_cells(grid), sizeof *cloud->voxels, why);
    cloud->gaps = allocate(air_stored_cells(grid), sizeof *cloud->gaps, why);
    const uint8_t widest_gap = (uint8_t)fminf(cloud->margin + LONGEST_LEAP, UINT8_MAX - 1);
    if (options.fade)
        fade_toward_open_faces(cloud, quad_of(options.sight, 0));
    if (cloud->voxels && cloud->gaps)
        fill_voxels(cloud, state, widest_gap);
    if (!cloud->voxels || !cloud->gaps || !measure_gaps(cloud, widest_gap, why) ||
        (cloud->carried.reach > 0 && !smoke_carry(cloud, state, substeps, why))) {
        smoke_destroy(cloud);
        return NULL;
    }
    noise_tile_fill(&cloud->noise, fire->seed);
    return cloud;
}

void smoke_destroy(smoke *cloud) {
    if (!cloud)
        return;
    free(cloud->voxels);
    free(cloud->gaps);
    for (uint set = 0; set < FIREBALL_SETS; set++)
        free(cloud->carried.places[set]);
    free(cloud->carried.outward);
    free(cloud);
}
