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
#define MOTTLE 0.35f /* share by which detail changes the temperature */
#define THIN 0.04f   /* of fresh gas's soot */
#define EDGE 2.0f    /* soot is whole from this many times `thin` */
enum { OCTAVES = 4 };

#define SUNLIT ((vector){0.06f, 0.055f, 0.052f})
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

static float within(float value, float least, float most) {
    return value < least ? least : value > most ? most : value;
}

static vector glow_of(const smoke *cloud, float heat) {
    const float at = within(heat / KELVIN_PER_GLOW, 0, SMOKE_GLOWS - 2);
    return vector_mix(cloud->glows[(int)at], cloud->glows[(int)at + 1], at - (float)(int)at);
}

/* In cells, within the centres of the outermost. */
static vector on_grid(const smoke *cloud, vector point) {
    const air_grid grid = cloud->grid;
    const vector at = vector_plus((vector){0.5f, 0.5f, 0.5f}, point, 1 / cloud->cell);
    return (vector){within(at.x, 1, (float)grid.columns), within(at.y, 1, (float)grid.rows),
                    grid.slab ? within(at.z, 1, (float)grid.layers) : 0};
}

float smoke_read(const smoke *cloud, const float *values, vector point) {
    const air_grid grid = cloud->grid;
    const vector at = on_grid(cloud, point);
    const float *corner = values + air_cell_at(grid, (int)at.x, (int)at.y, (int)at.z);
    const float right = at.x - (float)(int)at.x, up = at.y - (float)(int)at.y;
    float layers[2];
    for (int i = 0; i < 2; i++, corner += grid.slab) {
        const float low = corner[0] + (corner[1] - corner[0]) * right;
        const float high =
            corner[grid.pitch] + (corner[grid.pitch + 1] - corner[grid.pitch]) * right;
        layers[i] = low + (high - low) * up;
    }
    return layers[0] + (layers[1] - layers[0]) * (at.z - (float)(int)at.z);
}

bool smoke_is_near(const smoke *cloud, vector point) {
    const vector at = on_grid(cloud, point);
    return cloud->near_smoke[air_cell_at(cloud->grid, (int)at.x, (int)at.y, (int)at.z)];
}

static float eased(float share) {
    return share * share * (3 - 2 * share);
}

/* Value noise, for a point with no negative coordinate. */
static vector noise_at(const smoke *cloud, vector point) {
    const unsigned x = (unsigned)point.x, y = (unsigned)point.y, z = (unsigned)point.z;
    const float forward = eased(point.z - (float)z), up = eased(point.y - (float)y);
    vector lines[4];
    for (unsigned i = 0; i < 4; i++) {
        const vector *line =
            cloud->lattice[(x + i / 2) % SMOKE_LATTICE][(y + i % 2) % SMOKE_LATTICE];
        lines[i] = vector_mix(line[z % SMOKE_LATTICE], line[(z + 1) % SMOKE_LATTICE], forward);
    }
    return vector_mix(vector_mix(lines[0], lines[1], up), vector_mix(lines[2], lines[3], up),
                      eased(point.x - (float)x));
}

/* Stands in for the eddies that are too small for the grid. */
static vector detail_at(const smoke *cloud, vector point) {
    vector at =
               vector_scaled((vector){fabsf(point.x), fabsf(cloud->size.y - point.y) + cloud->drift,
                                      fabsf(point.z)},
                             1 / cloud->eddy),
           sum = {0};
    float strength = (float)cloud->fire->picture.detail;
    for (int octave = 0; octave < OCTAVES; octave++) {
        sum = vector_plus(sum, noise_at(cloud, at), strength);
        at = vector_scaled((vector){at.y, at.z, at.x}, OCTAVE);
        strength *= ROUGHNESS;
    }
    return sum;
}

smoke_sample smoke_at(const smoke *cloud, vector point) {
    const vector detail = detail_at(cloud, point);
    /* Never so far as to show what is behind a wall. */
    const float room = within((smoke_read(cloud, cloud->room, point) - 0.5f) * cloud->cell / 2, 0,
                              WARP * cloud->eddy);
    const vector at = vector_plus(point, detail, room);
    const float soot = smoke_read(cloud, cloud->soot, at);
    if (soot <= cloud->thin)
        return (smoke_sample){0};
    const float heat = smoke_read(cloud, cloud->heat, at) * (1 + MOTTLE * detail.x);
    const vector scattered = vector_plus(SHADED, SUNLIT, smoke_read(cloud, cloud->sunlight, at));
    const float edge = eased(within((soot / cloud->thin - 1) / (EDGE - 1), 0, 1));
    return (smoke_sample){soot * edge, vector_plus(scattered, glow_of(cloud, heat), 1)};
}

/* From the top down, so that the cell toward the sun is always ready. */
static void cast_shadows(smoke *cloud) {
    const air_grid grid = cloud->grid;
    const float path = cloud->cell / SMOKE_SUNWARD.y;
    for (int cell = 0; cell < (int)air_stored_cells(grid); cell++)
        cloud->sunlight[cell] = 1;
    for (int y = grid.rows; y >= 1; y--)
        for (int z = 1; z <= (grid.slab ? grid.layers : 1); z++)
            for (int x = 1; x <= grid.columns; x++) {
                const int cell = air_cell_at(grid, x, y, z),
                          sunward = air_cell_at(grid, x - 1, y + 1, z + 1);
                const bool blocked =
                    cloud->room[sunward] == 0 &&
                    air_is_inside(grid, (air_place){{x - 1, y + 1, grid.slab ? z + 1 : 1}});
                cloud->sunlight[cell] =
                    blocked ? 0 : cloud->sunlight[sunward] * expf(-cloud->soot[sunward] * path);
            }
}

/* Marks the smoke, and widens the marks by as far as detail can move a sample. */
static void mark_smoke(smoke *cloud) {
    const int cells = (int)air_stored_cells(cloud->grid);
    const int reach = 1 + (int)ceilf(WARP * cloud->eddy * (float)cloud->fire->picture.detail /
                                     (1 - ROUGHNESS) / cloud->cell);
    for (int cell = 0; cell < cells; cell++)
        cloud->near_smoke[cell] = cloud->soot[cell] > cloud->thin;
    for (int pass = 0; pass < reach * cloud->fire->axes; pass++) {
        const int step = AIR_STEP(cloud->grid, pass / reach);
        for (int cell = 0; cell + step < cells; cell++)
            cloud->near_smoke[cell] |= cloud->near_smoke[cell + step];
        for (int cell = cells - 1; cell >= step; cell--)
            cloud->near_smoke[cell] |= cloud->near_smoke[cell - step];
    }
}

static void gather_flame(smoke *cloud) {
    vector total = {0}, moment = {0};
    float volume = 0;
    for (int cell = 0; cell < (int)air_stored_cells(cloud->grid); cell++) {
        if (cloud->soot[cell] <= cloud->thin)
            continue;
        const air_place own = air_place_of(cloud->grid, cell);
        const vector glow = glow_of(cloud, cloud->heat[cell]);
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
        float drawn[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            drawn[axis] = (float)(2 * setup_random(~cloud->fire->seed, i, axis) - 1);
        cloud->lattice[i / SMOKE_LATTICE / SMOKE_LATTICE][i / SMOKE_LATTICE % SMOKE_LATTICE]
                      [i % SMOKE_LATTICE] = (vector){drawn[0], drawn[1], drawn[2]};
    }
}

smoke *smoke_create(const fireball_scene *fire, const plan *state, double seconds, failure *why) {
    smoke *cloud = allocate(1, sizeof *cloud, why);
    if (!cloud)
        return NULL;
    cloud->fire = fire;
    cloud->grid = fireball_grid(fire);
    cloud->cell = (float)fire->cell;
    cloud->size = vector_scaled(
        (vector){(float)fire->extent[0], (float)fire->extent[1], (float)fire->extent[2]},
        cloud->cell);
    cloud->heat = plan_values(state, "air.temperature", 0);
    cloud->soot = plan_values(state, "air.soot", 0);
    cloud->room = plan_values(state, "air.room", 0);
    cloud->eddy = (float)fmin(fmax(EDDY * fire->radius, fire->cell), (double)cloud->size.y);
    cloud->drift = (float)(EDDY_RISE * seconds) * cloud->eddy;
    cloud->thin = THIN * (float)fire->raw.soot_yield;
    cloud->sunlight = allocate(air_stored_cells(cloud->grid), sizeof *cloud->sunlight, why);
    cloud->near_smoke = allocate(air_stored_cells(cloud->grid), sizeof *cloud->near_smoke, why);
    if (!cloud->sunlight || !cloud->near_smoke) {
        smoke_destroy(cloud);
        return NULL;
    }
    fill_tables(cloud);
    cast_shadows(cloud);
    mark_smoke(cloud);
    gather_flame(cloud);
    return cloud;
}

void smoke_destroy(smoke *cloud) {
    if (!cloud)
        return;
    free(cloud->sunlight);
    free(cloud->near_smoke);
    free(cloud);
}
