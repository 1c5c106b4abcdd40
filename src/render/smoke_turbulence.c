/* Carries a fireball's turbulence on below the size of a cell. The simulation's own texture
 * coordinates place the noise, so it swells, rises and rolls with the smoke. */
#include "render/noise.h"
#include "render/smoke.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#define BILLOW 0.75f     /* of the simulation's eddies: the size of the largest billow added */
#define HEIGHT 0.6f      /* of its size, at a turbulence of 1 */
#define TALLEST 2.0      /* turbulence past which billows grow no taller */
#define FLAT_SLOPE 0.25f /* of thin soot a cell: where the smoke is flatter, it has no edge */
/* Texels: a multiple of the tile's side, and more than any displacement takes away. */
#define FAR_IN 16384.0f
enum { BLUR_ROUNDS = 2 };
enum { BORDERED = 4 }; /* blocks beyond the whole ones: a part of one, and the border */

#define BLOCK 2.0f         /* of the simulation's eddies */
#define CLEAR_WEIGHT 0.01f /* of thin soot: what clear air counts for in a block's mean */

static float billow_cells(const fireball_scene *fire) {
    return BILLOW / fireball_turbulence_of(fire).lattice;
}

float smoke_carried_reach(const fireball_scene *fire) {
    return HEIGHT * billow_cells(fire) * (float)fmin(fire->turbulence, TALLEST);
}

/* The soot's mean over a few cells, in the first of two planes. */
static float *blurred_soot(const smoke *cloud, failure *why) {
    const int cells = (int)air_stored_cells(cloud->grid);
    float *planes = allocate(2 * (size_t)cells, sizeof *planes, why);
    if (!planes)
        return NULL;
    for (int cell = 0; cell < cells; cell++)
        planes[cell] = cloud->voxels[cell][SMOKE_SOOT];
    for (int pass = 0; pass < BLUR_ROUNDS * cloud->fire->axes; pass++) {
        const float *from = pass % 2 ? planes + cells : planes;
        float *to = pass % 2 ? planes : planes + cells;
        const int step = AIR_STEP(cloud->grid, pass / BLUR_ROUNDS);
        for (int cell = step; cell < cells - step; cell++)
            to[cell] = (from[cell - step] + from[cell] + from[cell + step]) * (1.0f / 3);
    }
    return planes;
}

static quad outward_at(const smoke *cloud, const float *soot, int cell) {
    const air_grid grid = cloud->grid;
    const vector fall = {soot[cell - 1] - soot[cell + 1],
                         soot[cell - grid.pitch] - soot[cell + grid.pitch],
                         soot[cell - grid.slab] - soot[cell + grid.slab]};
    const float flat = FLAT_SLOPE * cloud->thin, squared = vector_dot(fall, fall) + flat * flat;
    return squared > 0 ? quad_of(fall, 0) / sqrtf(squared) : (quad){0};
}

/* Sets the weights as fireball.stir did, and gives each life its own part of the tile. */
static void choose_sets(smoke *cloud, uint32_t substep, quad starts[FIREBALL_SETS]) {
    const uint half_life = fireball_turbulence_of(cloud->fire).half_life;
    for (uint set = 0; set < FIREBALL_SETS; set++) {
        const float own =
            1 - fabsf((float)FIREBALL_SET_AGE(substep, set, half_life) / (float)half_life - 1);
        const uint life = FIREBALL_SET_LIFE(substep, set, half_life);
        cloud->carried.weights[set] = own / hypotf(own, 1 - own);
        starts[set] =
            (quad){chance_of(life, 0), chance_of(life, 1), chance_of(life, 2)} * TILE_SIDE + FAR_IN;
    }
}

/* Sums each block's displacements, weighted by their soot, with the weight as the fourth value. */
static void gather_blocks(const smoke *cloud, const float *come, int side, quad *sums) {
    const air_grid grid = cloud->grid;
    const float least = CLEAR_WEIGHT * cloud->thin + FLT_EPSILON;
    for (int z = 1; z <= (grid.slab ? grid.layers : 1); z++)
        for (int y = 1; y <= grid.rows; y++) {
            quad *block = sums + ((z - 1) / side + 1) * (ptrdiff_t)cloud->carried.slab +
                          ((y - 1) / side + 1) * (ptrdiff_t)cloud->carried.pitch;
            for (int x = 0, cell = air_cell_at(grid, 1, y, z), left = 0; x < grid.columns;
                 x++, cell++, left--) {
                if (!left) {
                    block++;
                    left = side;
                }
                const quad own = {come[cell], come[grid.stride + cell],
                                  grid.slab ? come[2 * grid.stride + cell] : 0, 1};
                *block += own * (cloud->voxels[cell][SMOKE_SOOT] + least);
            }
        }
}

/* Mixes each sum with its two neighbours along an axis. It runs on into the border, which is
 * otherwise empty. */
static void blur_blocks(quad *sums, quad *scratch, int count, int step) {
    memcpy(scratch, sums, (size_t)count * sizeof *sums);
    for (int i = 0; i < count; i++)
        sums[i] = 2 * scratch[i] + scratch[i < step ? i : i - step] +
                  scratch[i + step < count ? i + step : i];
}

/* A cell's own displacement would not do: the flow presses the air before a fireball into sheets,
 * and would press the noise flat with it, just where it is seen. */
static bool place_noise(smoke *cloud, const plan *state, uint32_t substep, failure *why) {
    const air_grid grid = cloud->grid;
    carried_detail *carried = &cloud->carried;
    const int side =
        (int)fminf(roundf(BLOCK / fireball_turbulence_of(cloud->fire).lattice), (float)grid.rows);
    const int rows = (grid.rows - 1) / side + BORDERED,
              layers = grid.slab ? (grid.layers - 1) / side + BORDERED : 1;
    carried->blocks = 1 / (float)side;
    carried->pitch = (grid.columns - 1) / side + BORDERED;
    carried->slab = grid.slab ? carried->pitch * rows : 0;
    const int count = carried->pitch * rows * layers, steps[3] = {1, carried->pitch, carried->slab};
    const float texels = (float)TILE_SIDE / TILE_FEATURES / billow_cells(cloud->fire);
    quad starts[FIREBALL_SETS];
    choose_sets(cloud, substep, starts);
    for (uint set = 0; set < FIREBALL_SETS; set++) {
        quad *places = carried->places[set] = allocate(2 * (size_t)count, sizeof(quad), why);
        if (!places)
            return false;
        gather_blocks(cloud, plan_values(state, "fireball.displacement", set * air_axes(grid)),
                      side, places);
        for (int axis = 0; axis < cloud->fire->axes; axis++)
            blur_blocks(places, places + count, count, steps[axis]);
        for (int i = 0; i < count; i++) {
            const whole_quad block = {i % carried->pitch, i / carried->pitch % rows,
                                      i / carried->pitch / rows};
            const quad middle = (__builtin_convertvector(block, quad) - 0.5f) * (float)side;
            const quad come = places[i][3] > 0 ? places[i] / places[i][3] : (quad){0};
            places[i] = (middle - come) * texels + starts[set];
        }
    }
    return true;
}

bool smoke_carry(smoke *cloud, const plan *state, uint32_t substeps, failure *why) {
    const air_grid grid = cloud->grid;
    quad *outward = cloud->carried.outward = allocate(air_stored_cells(grid), sizeof(quad), why);
    float *soot = outward ? blurred_soot(cloud, why) : NULL;
    if (!soot)
        return false;
    for (int cell = AIR_FIRST(grid), end = cell + (int)air_dispatched_cells(grid); cell < end;
         cell++)
        if ((float)cloud->gaps[cell] <= cloud->margin + 1)
            outward[cell] = outward_at(cloud, soot, cell);
    free(soot);
    return place_noise(cloud, state, substeps ? substeps - 1 : 0, why);
}
