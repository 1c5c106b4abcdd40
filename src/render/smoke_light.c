/* The light in a fireball's smoke: the glow of its heat, its shadows, and the lamp that it is. */
#include "render/smoke.h"

#define SECOND_RADIATION_CONSTANT 1.4388e7 /* nm K */
#define WHITE 5500.0                       /* K */
#define UNIT_GLOW 1350.0                   /* K, of a body whose red is 1 */

static double planck(double nanometres, double kelvin) {
    return 1 / expm1(SECOND_RADIATION_CONSTANT / (nanometres * kelvin));
}

/* A black body's hue, by Planck's law at three wavelengths. Its brightness follows its total power,
 * as the visible part alone spans more than any picture can hold. */
static vector black_body(double kelvin) {
    static const double wavelengths[3] = {620, 540, 460};
    if (kelvin <= SMOKE_FIRST_GLOW)
        return (vector){0};
    float hue[3];
    for (int i = 0; i < 3; i++)
        hue[i] = (float)(planck(wavelengths[i], kelvin) / planck(wavelengths[i], WHITE));
    const double power =
        pow(kelvin / UNIT_GLOW, 4) *
        pow((1 - SMOKE_FIRST_GLOW / kelvin) / (1 - SMOKE_FIRST_GLOW / UNIT_GLOW), 2);
    return vector_scaled((vector){hue[0], hue[1], hue[2]}, (float)power / hue[0]);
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

static void gather_flame(smoke *cloud) {
    vector total = {0}, moment = {0};
    float volume = 0;
    for (int cell = 0, cells = (int)air_stored_cells(cloud->grid); cell < cells; cell++) {
        if (cloud->gaps[cell])
            continue;
        const air_place own = air_place_of(cloud->grid, cell);
        const vector glow = quad_vector(smoke_glow(cloud, cloud->voxels[cell][SMOKE_HEAT]));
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

void smoke_light(smoke *cloud) {
    for (int i = 0; i < SMOKE_GLOWS; i++)
        cloud->glows[i] =
            quad_of(black_body(FIREBALL_AMBIENT + i * (double)SMOKE_KELVIN_PER_GLOW), 0);
    cast_shadows(cloud);
    gather_flame(cloud);
}
