#include "render/fire_lamps.h"

#include <stdlib.h>

enum { BINS = 8 /* along each axis of the air */, ALL_BINS = BINS * BINS * BINS };

/* The glowing cells in a part of the air. */
typedef struct {
    vector glow, moment;
    float cells;
} flame;

static int brightest_first(const void *left, const void *right) {
    const float a = ((const flame *)left)->glow.x, b = ((const flame *)right)->glow.x;
    return (a < b) - (a > b);
}

static void gather(const smoke *cloud, flame bins[ALL_BINS]) {
    const air_grid grid = cloud->grid;
    for (int cell = 0, cells = (int)air_stored_cells(grid); cell < cells; cell++) {
        if (cloud->gaps[cell])
            continue;
        const air_place own = air_place_of(grid, cell);
        const vector glow = quad_vector(smoke_glow(cloud, cloud->voxels[cell][SMOKE_HEAT]));
        if (glow.x <= 0 || !air_is_inside(grid, own))
            continue;
        const int x = own.at[0] - 1, y = own.at[1] - 1, z = own.at[2] - 1;
        flame *bin = &bins[(z * BINS / grid.layers * BINS + y * BINS / grid.rows) * BINS +
                           x * BINS / grid.columns];
        bin->glow = vector_plus(bin->glow, glow, 1);
        bin->moment = vector_plus(
            bin->moment, (vector){(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f}, glow.x);
        bin->cells++;
    }
}

static vector centre_of(const flame *bin) {
    return vector_scaled(bin->moment, 1 / bin->glow.x);
}

/* The brightest bins place the lamps, and each of the rest adds its light to the nearest. Like one
 * lamp for all, each shines as a ball of its flame's mean glow. */
int fire_lamps_of(const smoke *cloud, lamp lamps[MOST_LAMPS]) {
    flame bins[ALL_BINS] = {0}, sums[MOST_LAMPS] = {0};
    gather(cloud, bins);
    qsort(bins, ALL_BINS, sizeof *bins, brightest_first);
    int count = 0;
    for (const flame *bin = bins; bin < bins + ALL_BINS && bin->glow.x > 0; bin++) {
        count += count < MOST_LAMPS;
        int nearest = 0;
        float least = INFINITY;
        for (int i = 0; i < count; i++) {
            const vector apart = vector_plus(centre_of(&bins[i]), centre_of(bin), -1);
            nearest = vector_dot(apart, apart) < least ? i : nearest;
            least = fminf(vector_dot(apart, apart), least);
        }
        sums[nearest].glow = vector_plus(sums[nearest].glow, bin->glow, 1);
        sums[nearest].cells += bin->cells;
    }
    for (int i = 0; i < count; i++) {
        const float cells = fmaxf(sums[i].cells, 1),
                    radius = cloud->cell * fmaxf(cbrtf(cells) / 2, 1);
        lamps[i] = (lamp){vector_scaled(centre_of(&bins[i]), cloud->cell),
                          vector_scaled(sums[i].glow, radius * radius / cells), radius};
    }
    return count;
}
