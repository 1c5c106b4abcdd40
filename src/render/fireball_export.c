/* What a fireball writes beside its frames: volumes, particles, and at the end a flipbook. */
#include "formats/output.h"
#include "formats/ply.h"
#include "formats/vdb.h"
#include "render/flipbook.h"
#include "render/frame.h"
#include "systems/fireball/fireball.h"

#include <stdlib.h>

#define VOLUME_PATH "%s/volume_%05u.vdb"
#define PARTICLES_PATH "%s/particles_%05u.ply"
#define FLIPBOOK_PATH "%s/flipbook.png"

static bool write_volume(const world *source, const char *path, failure *why) {
    const fireball_scene *fire = source->scene->setup;
    const air_grid grid = fireball_grid(fire);
    static const char *const names[][2] = {{"density", "air.soot"},
                                           {"temperature", "air.temperature"}};
    vdb_grid grids[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++)
        grids[i] = (vdb_grid){names[i][0],
                              (const float *)plan_values(&source->plan, names[i][1], 0) +
                                  air_cell_at(grid, 1, 1, 1),
                              {grid.columns, grid.rows, grid.slab ? grid.layers : 1},
                              {1, grid.pitch, grid.slab},
                              fire->cell};
    return vdb_write(path, grids, COUNT_OF(grids), why);
}

static bool write_particles(const world *source, const char *path, failure *why) {
    static const char *const names[] = {"x",  "y",           "z",    "vx", "vy",
                                        "vz", "temperature", "fuel", NULL};
    enum { PROPERTIES = COUNT_OF(names) - 1 };
    const fireball_cloud cloud = fireball_cloud_of(source->scene->setup, &source->plan);
    float *values = allocate((size_t)cloud.fire->particles, PROPERTIES * sizeof *values, why);
    size_t count = 0;
    for (int i = 0; values && i < cloud.fire->particles; i++) {
        const fireball_particle own = fireball_particle_of(&cloud, i);
        if (own.unused)
            continue;
        const double row[PROPERTIES] = {own.position[0], own.position[1], own.position[2],
                                        own.velocity[0], own.velocity[1], own.velocity[2],
                                        own.temperature, own.fuel};
        for (size_t k = 0; k < PROPERTIES; k++)
            values[count * PROPERTIES + k] = (float)row[k];
        count++;
    }
    const bool good = values && ply_write_points(path, names, values, count, why);
    free(values);
    return good;
}

bool frame_export_fireball(const world *source, const char *folder, unsigned frame, bool last,
                           failure *why) {
    const fireball_exports wanted = ((const fireball_scene *)source->scene->setup)->export;
    char *volume = text_format(why, VOLUME_PATH, folder, frame);
    char *particles = text_format(why, PARTICLES_PATH, folder, frame);
    char *flipbook = text_format(why, FLIPBOOK_PATH, folder);
    bool good = volume && particles && flipbook;
    if (good && frame == 0)
        good = frame_remove_series(VOLUME_PATH, folder, why) &&
               frame_remove_series(PARTICLES_PATH, folder, why) &&
               output_remove(why, "%s", flipbook);
    good = good && (!wanted.vdb || write_volume(source, volume, why)) &&
           (!wanted.ply || write_particles(source, particles, why)) &&
           (!last || !wanted.flipbook || flipbook_write(flipbook, folder, frame + 1, why));
    free(volume);
    free(particles);
    free(flipbook);
    return good;
}
