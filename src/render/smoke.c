#include "render/smoke.h"

#include "core/numeric.h"

#include <stdlib.h>

#define KELVIN_PER_GLOW 16.0f
#define SECOND_RADIATION_CONSTANT 1.4388e7 /* nm K */
#define WHITE 5500.0                       /* K */
#define FIRST_GLOW 750.0                   /* K: a cooler body is black to the eye */
#define UNIT_GLOW 1350.0                   /* K, of a body whose red is 1 */

#define EDDY 1.3      /* radii of the largest ball of fuel */
#define WARP 0.3f     /* eddies that detail moves a sample */
#define EDDY_RISE 1.5 /* eddies a second */
#define OCTAVE 2.17f  /* not whole, so that the octaves' lattices never line up */
#define ROUGHNESS 0.62f
#define MOTTLE 0.55f           /* share by which detail changes the temperature */
#define THIN 0.04f             /* of fresh gas's soot */
#define EDGE 2.0f              /* soot is whole from this many times `thin` */
#define MEAN_PUFF 0.32f        /* the mean size of the noise */
#define SHORTEST_STEP 0.57735f /* cells, of a path that zigzags along a diagonal */
enum { OCTAVES = 4, WIDEST_GAP = 255 };

#define SUNLIT ((vector){0.03f, 0.028f, 0.027f})
#define SHADED ((vector){0.004f, 0.004f, 0.005f})

static double planck(double nanometres, double kelvin) {
    return 1 / expm1(SECOND_RADIATION_CONSTANT / (nanometres * kelvin));
}

/* A black body's hue, by Planck's law at three wavelengths. Its brightness follows its total power,
 * as the visible part alone spans more than any picture can hold. */
static vector black_body(double kelvin) {
    static const double wavelengths[3] = {620, 540, 460};
    if (kelvin <= FIRST_GLOW)
        return (vector){0};
    float hue[3];
    for (int i = 0; i < 3; i++)
        hue[i] = (float)(planck(wavelengths[i], kelvin) / planck(wavelengths[i], WHITE));
    const double power = pow(kelvin / UNIT_GLOW, 4) *
                         pow((1 - FIRST_GLOW / kelvin) / (1 - FIRST_GLOW / UNIT_GLOW), 2);
    return vector_scaled((vector){hue[0], hue[1], hue[2]}, (float)power / hue[0]);
}

static vector glow_of(const smoke *cloud, float heat) {
    const float at = held_between(heat / KELVIN_PER_GLOW, 0, SMOKE_GLOWS - 2);
    return vector_mix(cloud->glows[(int)at], cloud->glows[(int)at + 1], at - (float)(int)at);
}

/* In cells, within the centres of the outermost. */
static vector on_grid(const smoke *cloud, vector point) {
    const air_grid grid = cloud->grid;
    const vector at = vector_plus((vector){0.5f, 0.5f, 0.5f}, point, cloud->inverse_cell);
    return (vector){held_between(at.x, 1, (float)grid.columns),
                    held_between(at.y, 1, (float)grid.rows),
                    grid.slab ? held_between(at.z, 1, (float)grid.layers) : 0};
}

static int cell_of(const smoke *cloud, vector at) {
    return air_cell_at(cloud->grid, (int)at.x, (int)at.y, (int)at.z);
}

static quad quad_mix(quad from, quad to, float share) {
    return from + (to - from) * share;
}

static inline quad voxel_at(const smoke *cloud, vector at) {
    const quad *rear = cloud->voxels + cell_of(cloud, at), *front = rear + cloud->grid.slab;
    const int pitch = cloud->grid.pitch;
    const float right = at.x - (float)(int)at.x, up = at.y - (float)(int)at.y;
    return quad_mix(quad_mix(quad_mix(rear[0], rear[1], right),
                             quad_mix(rear[pitch], rear[pitch + 1], right), up),
                    quad_mix(quad_mix(front[0], front[1], right),
                             quad_mix(front[pitch], front[pitch + 1], right), up),
                    at.z - (float)(int)at.z);
}

quad smoke_read(const smoke *cloud, vector point) {
    return voxel_at(cloud, on_grid(cloud, point));
}

/* Metres from a place on the grid within which there is no smoke. */
static float gap_at(const smoke *cloud, vector at) {
    return (float)(cloud->gaps[cell_of(cloud, at)] - 3) * SHORTEST_STEP * cloud->cell;
}

/* Value noise, for a point with no negative coordinate. */
static quad noise_at(const smoke *cloud, vector point) {
    const int x = (int)point.x, y = (int)point.y, z = (int)point.z, wrap = SMOKE_LATTICE - 1;
    const float forward = eased(point.z - (float)z), up = eased(point.y - (float)y);
    quad lines[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const quad *line = cloud->lattice[(x + i / 2) & wrap][(y + i % 2) & wrap];
        lines[i] = quad_mix(line[z & wrap], line[(z + 1) & wrap], forward);
    }
    return quad_mix(quad_mix(lines[0], lines[1], up), quad_mix(lines[2], lines[3], up),
                    eased(point.x - (float)x));
}

/* Stands in for the eddies that are too small for the grid: a shift, and then how puffed out the
 * place is, which has creases between its billows. */
static quad detail_at(const smoke *cloud, vector point) {
    vector at = vector_scaled(
        (vector){fabsf(point.x), fabsf(cloud->size.y - point.y) + cloud->drift, fabsf(point.z)},
        1 / cloud->eddy);
    quad sum = {0};
    float strength = cloud->detail, puff = 0;
    for (int octave = 0; octave < OCTAVES; octave++) {
        const quad noise = noise_at(cloud, at);
        sum += noise * strength;
        puff += (fabsf(noise[3]) - MEAN_PUFF) * strength;
        at = vector_scaled((vector){at.y, at.z, at.x}, OCTAVE);
        strength *= ROUGHNESS;
    }
    return (quad){sum[0], sum[1], sum[2], puff};
}

smoke_sample smoke_at(const smoke *cloud, vector point) {
    const vector here = on_grid(cloud, point);
    const float clear = gap_at(cloud, here) - WARP * cloud->eddy * cloud->detail;
    if (clear > 0)
        return (smoke_sample){.clear = clear};
    const quad detail = detail_at(cloud, point);
    /* Never so far as to show what is behind a wall. */
    const float room = held_between((voxel_at(cloud, here)[SMOKE_ROOM] - 0.5f) * cloud->cell / 2, 0,
                                    WARP * cloud->eddy);
    const vector at =
        on_grid(cloud, vector_plus(point, (vector){detail[0], detail[1], detail[2]}, room));
    const quad voxel = voxel_at(cloud, at);
    const float soot = voxel[SMOKE_SOOT];
    if (soot <= cloud->thin)
        return (smoke_sample){.clear = gap_at(cloud, at)};
    const float heat = voxel[SMOKE_HEAT] * (1 - MOTTLE * detail[3]);
    const vector scattered = vector_plus(SHADED, SUNLIT, voxel[SMOKE_SUNLIGHT]);
    const float edge = ramp(soot / cloud->thin, 1, EDGE);
    return (smoke_sample){soot * edge, .light = vector_plus(scattered, glow_of(cloud, heat), 1)};
}

static void fill_voxels(smoke *cloud, const plan *state) {
    const float *soot = plan_values(state, "air.soot", 0),
                *heat = plan_values(state, "air.temperature", 0),
                *room = plan_values(state, "air.room", 0);
    for (int cell = 0, cells = (int)air_stored_cells(cloud->grid); cell < cells; cell++) {
        cloud->voxels[cell] = (quad){soot[cell], heat[cell], 1, room[cell]};
        cloud->gaps[cell] = soot[cell] > cloud->thin ? 0 : WIDEST_GAP;
    }
}

/* From the top down, so that the cell toward the sun is always ready. */
static void cast_shadows(smoke *cloud) {
    const air_grid grid = cloud->grid;
    const float path = cloud->cell / SMOKE_SUNWARD.y;
    for (int y = grid.rows - 1; y >= 1; y--)
        for (int z = 1; z <= (grid.slab ? grid.layers - 1 : 1); z++)
            for (int x = 2; x <= grid.columns; x++) {
                const quad sunward = cloud->voxels[air_cell_at(grid, x - 1, y + 1, z + 1)];
                const float through = sunward[SMOKE_ROOM] == 0 ? 0
                                      : sunward[SMOKE_SOOT] > cloud->thin
                                          ? expf(-sunward[SMOKE_SOOT] * path)
                                          : 1;
                cloud->voxels[air_cell_at(grid, x, y, z)][SMOKE_SUNLIGHT] =
                    sunward[SMOKE_SUNLIGHT] * through;
            }
}

/* A sweep each way along each axis. It runs on over the grid's edges, which only shortens gaps. */
static void measure_gaps(smoke *cloud) {
    const int cells = (int)air_stored_cells(cloud->grid);
    uint8_t *gaps = cloud->gaps;
    for (int axis = 0; axis < cloud->fire->axes; axis++) {
        const int step = AIR_STEP(cloud->grid, axis);
        for (int cell = step; cell < cells; cell++)
            gaps[cell] =
                gaps[cell] > gaps[cell - step] ? (uint8_t)(gaps[cell - step] + 1) : gaps[cell];
        for (int cell = cells - 1 - step; cell >= 0; cell--)
            gaps[cell] =
                gaps[cell] > gaps[cell + step] ? (uint8_t)(gaps[cell + step] + 1) : gaps[cell];
    }
}

static void gather_flame(smoke *cloud) {
    vector total = {0}, moment = {0};
    float volume = 0;
    for (int cell = 0, cells = (int)air_stored_cells(cloud->grid); cell < cells; cell++) {
        if (cloud->gaps[cell])
            continue;
        const air_place own = air_place_of(cloud->grid, cell);
        const vector glow = glow_of(cloud, cloud->voxels[cell][SMOKE_HEAT]);
        total = vector_plus(total, glow, 1);
        moment = vector_plus(
            moment,
            (vector){(float)own.at[0] - 0.5f, (float)own.at[1] - 0.5f, (float)own.at[2] - 0.5f},
            glow.x);
        volume++;
    }
    cloud->fire_radius = cloud->cell * fmaxf(cbrtf(volume) / 2, 1);
    if (total.x <= 0)
        return;
    cloud->fire_centre = vector_scaled(moment, cloud->cell / total.x);
    cloud->fire_light = vector_scaled(total, cloud->fire_radius * cloud->fire_radius / volume);
}

static void fill_tables(smoke *cloud) {
    for (int i = 0; i < SMOKE_GLOWS; i++)
        cloud->glows[i] = black_body(FIREBALL_AMBIENT + i * (double)KELVIN_PER_GLOW);
    for (uint32_t i = 0; i < SMOKE_LATTICE * SMOKE_LATTICE * SMOKE_LATTICE; i++) {
        quad drawn = {0};
        for (uint32_t k = 0; k < 4; k++)
            drawn[k] = (float)(2 * setup_random(~cloud->fire->seed, i, k) - 1);
        cloud->lattice[i / SMOKE_LATTICE / SMOKE_LATTICE][i / SMOKE_LATTICE % SMOKE_LATTICE]
                      [i % SMOKE_LATTICE] = drawn;
    }
}

vector smoke_size_of(const fireball_scene *fire) {
    return vector_scaled(
        (vector){(float)fire->extent[0], (float)fire->extent[1], (float)fire->extent[2]},
        (float)fire->cell);
}

smoke *smoke_create(const fireball_scene *fire, const plan *state, double seconds, failure *why) {
    smoke *cloud = allocate(1, sizeof *cloud, why);
    if (!cloud)
        return NULL;
    cloud->fire = fire;
    cloud->grid = fireball_grid(fire);
    cloud->cell = (float)fire->cell;
    cloud->size = smoke_size_of(fire);
    cloud->inverse_cell = 1 / cloud->cell;
    cloud->detail = (float)fire->picture.detail;
    cloud->eddy = (float)fmin(fmax(EDDY * fire->radius, fire->cell), (double)cloud->size.y);
    cloud->drift = (float)(EDDY_RISE * seconds) * cloud->eddy;
    cloud->thin = THIN * (float)fire->raw.soot_yield;
    cloud->voxels = allocate(air_stored_cells(cloud->grid), sizeof *cloud->voxels, why);
    cloud->gaps = allocate(air_stored_cells(cloud->grid), sizeof *cloud->gaps, why);
    if (!cloud->voxels || !cloud->gaps) {
        smoke_destroy(cloud);
        return NULL;
    }
    fill_tables(cloud);
    fill_voxels(cloud, state);
    cast_shadows(cloud);
    measure_gaps(cloud);
    gather_flame(cloud);
    return cloud;
}

void smoke_destroy(smoke *cloud) {
    if (!cloud)
        return;
    free(cloud->voxels);
    free(cloud->gaps);
    free(cloud);
}
