/* A fireball's air as an OpenVDB file. */
#include "formats/vdb.h"
#include "render/fireball_view.h"
#include "render/smoke_sample.h"

#include <stdlib.h>

#define KELVIN_PER_KILOKELVIN 1000.0f
enum { DENSITY, TEMPERATURE, FLAME, SCALARS };

/* A dense block of voxels, with x changing fastest and in the scene's own axes. */
typedef struct {
    int size[3];
    size_t count;
    double voxel; /* m */
} block;

static block block_of(const fireball_scene *fire, int refine) {
    block made = {.count = 1, .voxel = fire->cell / refine};
    for (int axis = 0; axis < 3; axis++) {
        made.size[axis] = axis < fire->axes ? fire->extent[axis] * refine : 1;
        made.count *= (size_t)made.size[axis];
    }
    return made;
}

/* With z up, the scene's front comes to y = 0, which keeps the axes right-handed. */
static vdb_grid grid_of(const fireball_scene *fire, const char *name, const float *values,
                        block shape, bool is_vector) {
    const int *size = shape.size, step = is_vector ? 3 : 1, pitch = step * size[0],
              slab = pitch * size[1];
    if (fire->export.up == FIREBALL_Y_UP)
        return (vdb_grid){name,        values,   {size[0], size[1], size[2]}, {step, pitch, slab},
                          shape.voxel, is_vector};
    return (vdb_grid){name,
                      values + (ptrdiff_t)(size[2] - 1) * slab,
                      {size[0], size[2], size[1]},
                      {step, -slab, pitch},
                      shape.voxel,
                      is_vector};
}

/* At a refinement of 1 a voxel is a cell, just as the simulation has it. */
static quad voxel_at(const smoke *cloud, int x, int y, int z) {
    const int refine = cloud->fire->export.refine;
    const quad at =
        smoke_within(cloud, ((quad){(float)x, (float)y, (float)z} + 0.5f) / (float)refine + 0.5f);
    if (refine == 1)
        return cloud->voxels[smoke_cell_below(cloud, at)] *
               (quad){smoke_kept(cloud, at, 0), 1, 1, 1};
    quad voxel = smoke_clearance(cloud, at) > 0 ? (quad){0} : smoke_sample(cloud, at);
    voxel[SMOKE_HEAT] = held_between(
        voxel[SMOKE_HEAT], 0, (float)(cloud->fire->raw.flame_temperature - FIREBALL_AMBIENT));
    return voxel[SMOKE_SOOT] > 0 ? voxel : (quad){0};
}

static void store_voxel(const fireball_scene *fire, quad voxel, float *const planes[SCALARS],
                        size_t index) {
    const float heat = voxel[SMOKE_HEAT], kelvin = (float)FIREBALL_AMBIENT + heat;
    const float first = (float)SMOKE_FIRST_GLOW, range = (float)fire->raw.flame_temperature - first;
    const bool smoky = voxel[SMOKE_SOOT] > 0;
    if (fire->export.temperature == FIREBALL_EXCESS ? heat != 0 : smoky)
        planes[TEMPERATURE][index] =
            fire->export.temperature == FIREBALL_EXCESS ? heat : kelvin / KELVIN_PER_KILOKELVIN;
    if (!smoky)
        return;
    planes[DENSITY][index] = voxel[SMOKE_SOOT];
    planes[FLAME][index] = range > 0 ? held_between((kelvin - first) / range, 0, 1) : 0;
}

static void fill_scalars(const smoke *cloud, block shape, float *const planes[SCALARS]) {
#pragma omp parallel for schedule(dynamic, 16)
    for (int row = 0; row < shape.size[1] * shape.size[2]; row++)
        for (int x = 0; x < shape.size[0]; x++)
            store_voxel(cloud->fire, voxel_at(cloud, x, row % shape.size[1], row / shape.size[1]),
                        planes, (size_t)row * (size_t)shape.size[0] + (size_t)x);
}

/* Wherever a voxel may hold visible smoke. */
static void fill_velocity(const smoke *cloud, const plan *state, block shape, vector *values) {
    const float *velocity = plan_values(state, "air.velocity", 0);
    for (int z = 1; z <= shape.size[2]; z++)
        for (int y = 1; y <= shape.size[1]; y++)
            for (int x = 1; x <= shape.size[0]; x++, values++) {
                const int cell = air_cell_at(cloud->grid, x, y, z);
                if ((float)cloud->gaps[cell] <= cloud->margin + 1)
                    *values = fireball_exported(cloud->fire,
                                                fireball_wind_at(velocity, cloud->grid, cell));
            }
}

bool fireball_write_volume(const world *source, const char *path, failure *why) {
    const fireball_scene *fire = source->scene->setup;
    const block fine = block_of(fire, fire->export.refine), coarse = block_of(fire, 1);
    smoke *cloud = smoke_create(fire, &source->plan, source->substep,
                                (smoke_options){.fade = fire->export.fade}, why);
    float *scalars = cloud ? allocate(fine.count, SCALARS * sizeof *scalars, why) : NULL;
    vector *velocity = scalars ? allocate(coarse.count, sizeof *velocity, why) : NULL;
    bool good = velocity != NULL;
    if (good) {
        float *const planes[SCALARS] = {scalars, scalars + fine.count, scalars + 2 * fine.count};
        fill_scalars(cloud, fine, planes);
        vdb_grid grids[SCALARS + 1] = {
            grid_of(fire, "density", planes[DENSITY], fine, false),
            grid_of(fire, "temperature", planes[TEMPERATURE], fine, false)};
        size_t count = FLAME;
        if (fire->export.flame)
            grids[count++] = grid_of(fire, "flame", planes[FLAME], fine, false);
        if (fire->export.velocity) {
            fill_velocity(cloud, &source->plan, coarse, velocity);
            grids[count++] = grid_of(fire, "velocity", (const float *)velocity, coarse, true);
        }
        good = vdb_write(path, grids, count, why);
    }
    free(velocity);
    free(scalars);
    smoke_destroy(cloud);
    return good;
}
