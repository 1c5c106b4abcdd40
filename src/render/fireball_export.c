/* What a fireball writes beside its frames: volumes, particles, and at the end a flipbook. */
#include "formats/ply.h"
#include "render/fireball_view.h"
#include "render/flipbook.h"

#include <stdlib.h>
#include <string.h>

#define VOLUME_PATH "%s/volume_%05u.vdb"
#define PARTICLES_PATH "%s/particles_%05u.ply"
#define NOTICEABLE 2.0 /* times thin soot */

static vector exported(const fireball_scene *fire, const double values[3]) {
    return fireball_exported(fire, (vector){(float)values[0], (float)values[1], (float)values[2]});
}

static bool write_particles(const world *source, const char *path, failure *why) {
    static const char *const names[] = {"x",  "y",           "z",    "vx", "vy",
                                        "vz", "temperature", "fuel", NULL};
    enum { PROPERTIES = COUNT_OF(names) - 1 };
    const fireball_cloud cloud = fireball_cloud_of(source->scene->setup, &source->plan);
    float *values = allocate((size_t)cloud.fire->particles, PROPERTIES * sizeof *values, why);
    const float depth = cloud.fire->export.up == FIREBALL_Z_UP ? smoke_size_of(cloud.fire).z : 0;
    size_t count = 0;
    for (int i = 0; values && i < cloud.fire->particles; i++) {
        const fireball_particle own = fireball_particle_of(&cloud, i);
        if (own.unused)
            continue;
        const vector at = exported(cloud.fire, own.position),
                     speed = exported(cloud.fire, own.velocity);
        const float row[PROPERTIES] = {
            at.x,    at.y + depth,           at.z,           speed.x, speed.y,
            speed.z, (float)own.temperature, (float)own.fuel};
        memcpy(values + count * PROPERTIES, row, sizeof row);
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
    bool good = volume && particles;
    if (good && frame == 0)
        good = frame_remove_series(VOLUME_PATH, folder, why) &&
               frame_remove_series(PARTICLES_PATH, folder, why) && flipbook_remove(folder, why);
    good = good && (!wanted.vdb || fireball_write_volume(source, volume, why)) &&
           (!wanted.ply || write_particles(source, particles, why));
    if (good && wanted.flipbook)
        good = (!wanted.motion || fireball_keep_motion(source, folder, frame, why)) &&
               (!last || flipbook_write(folder, frame + 1,
                                        (flipbook_options){wanted.crop, wanted.motion}, why));
    free(volume);
    free(particles);
    return good;
}

static bool smoke_touches(const fireball_scene *fire, const float *soot, int face) {
    const air_grid grid = fireball_grid(fire);
    int low[3] = {1, 1, 1}, high[3] = {grid.columns, grid.rows, grid.slab ? grid.layers : 1};
    low[face / 2] = high[face / 2] = face % 2 ? high[face / 2] : 1;
    for (int z = low[2]; z <= high[2]; z++)
        for (int y = low[1]; y <= high[1]; y++)
            for (int x = low[0]; x <= high[0]; x++)
                if ((double)soot[air_cell_at(grid, x, y, z)] >
                    NOTICEABLE * SMOKE_THIN * fire->raw.soot_yield)
                    return true;
    return false;
}

bool frame_warn_fireball(const world *source, char words[FRAME_WARNING_SIZE]) {
    const fireball_scene *fire = source->scene->setup;
    for (int face = 0; face < 2 * fire->axes; face++)
        if (!(fire->walls >> face & 1) &&
            smoke_touches(fire, plan_values(&source->plan, "air.soot", 0), face)) {
            snprintf(words, FRAME_WARNING_SIZE,
                     "smoke has reached the open %s face by %.2f s, and %s there; raise "
                     "fireball.cells to keep it whole",
                     fireball_face_names[face], scene_seconds(source->scene, source->substep),
                     fire->export.vdb && !fire->export.fade ? "volumes are cut off" : "fades out");
            return true;
        }
    return false;
}
