#include "render/crater.h"

#include "formats/schem.h"
#include "formats/vox.h"
#include "render/canvas.h"
#include "systems/crater/blocks.h"

#include <math.h>
#include <stdlib.h>

enum { WANTED_PIXELS = 768 /* along the world's longest side */, MOST_VOX_VOXELS = 1 << 24 };
#define SLOPE_SHADE 0.1 /* for each voxel that the ground rises, away from the light */
#define MOST_SHADE 0.5
#define DEPTH_SHADE 0.55 /* at the bottom of what was destroyed */
#define HOLLOW_TINT 0.15 /* of a destroyed block's colour, in a section */

typedef struct {
    const crater_scene *crater;
    const voxel_grid *grid; /* before or after */
    const uint32_t *colours;
    int scale; /* pixels a voxel */
} view;

static colour colour_of(const view *seen, block_id block) {
    const uint32_t packed = seen->colours[block];
    return (colour){packed >> 16, packed >> 8 & UINT8_MAX, packed & UINT8_MAX};
}

static void paint_cell(image *canvas, int scale, int x, int y, colour paint) {
    for (int i = 0; i < scale * scale; i++)
        canvas_blend(canvas, x * scale + i % scale, y * scale + i / scale, paint, 1);
}

/* The height of a column's top block, or -1. */
static int top_of(const voxel_grid *grid, int x, int z) {
    int y = grid->size.y - 1;
    while (y >= 0 && grid_at(grid, (voxel){x, y, z}) == GRID_AIR)
        y--;
    return y;
}

/* Lit from the north-west, and darker the more has gone from above. */
static colour seen_from_above(const view *seen, int x, int z) {
    static const colour black = {0, 0, 0}, white = {255, 255, 255};
    const int top = top_of(seen->grid, x, z);
    if (top < 0)
        return colour_of(seen, GRID_AIR);
    const int old_top = top_of(&seen->crater->grid, x, z);
    const int rise = top - top_of(seen->grid, x > 0 ? x - 1 : x, z > 0 ? z - 1 : z);
    const colour ground = colour_mix(colour_of(seen, grid_at(seen->grid, (voxel){x, top, z})),
                                     black, DEPTH_SHADE * (old_top - top) / (old_top + 1));
    return colour_mix(ground, rise > 0 ? white : black, fmin(abs(rise) * SLOPE_SHADE, MOST_SHADE));
}

static bool draw_above(const view *seen, image *canvas, failure *why) {
    const voxel size = seen->grid->size;
    if (!canvas_create(canvas, size.x * seen->scale, size.z * seen->scale, why))
        return false;
    for (int z = 0; z < size.z; z++)
        for (int x = 0; x < size.x; x++)
            paint_cell(canvas, seen->scale, x, size.z - 1 - z, seen_from_above(seen, x, z));
    return true;
}

/* Through the first burst. What has gone is left as a ghost. */
static bool draw_section(const view *seen, image *canvas, failure *why) {
    const voxel size = seen->grid->size;
    const int wanted = seen->crater->blast_count ? seen->crater->blasts[0].position[2] : size.z / 2;
    const int z = (int)fmax(fmin(wanted, size.z - 1), 0);
    if (!canvas_create(canvas, size.x * seen->scale, size.y * seen->scale, why))
        return false;
    const voxel_box plane = {{0, 0, z}, {size.x, size.y, z + 1}};
    FOR_EACH_VOXEL (at, plane)
        paint_cell(canvas, seen->scale, at.x, at.y,
                   colour_mix(colour_of(seen, grid_at(seen->grid, at)),
                              colour_of(seen, grid_at(&seen->crater->grid, at)), HOLLOW_TINT));
    return true;
}

typedef bool view_painter(const view *seen, image *canvas, failure *why);

static bool write_picture(const view *seen, view_painter *draw, const char *folder,
                          const char *name, failure *why) {
    image picture = {0};
    char *path = text_format(why, "%s/%s.png", folder, name);
    const bool good = path && draw(seen, &picture, why) && image_write_png(path, &picture, why);
    free(picture.pixels);
    free(path);
    return good;
}

static bool write_schem(const view *seen, const char *folder, failure *why) {
    char *path = text_format(why, "%s/world.schem", folder);
    const bool good = path && schem_write(path, seen->grid, seen->crater->schem_version, why);
    free(path);
    return good;
}

/* A .vox takes four bytes a block, so a large world gets none, and keeps no earlier run's. */
static bool write_vox(const view *seen, const char *folder, failure *why) {
    uint64_t *counts = allocate(seen->grid->names.count, sizeof *counts, why), total = 0;
    if (!counts)
        return false;
    grid_count(seen->grid, counts);
    for (size_t block = 0; block < seen->grid->names.count; block++)
        total += counts[block];
    free(counts);
    char *path = text_format(why, "%s/world.vox", folder);
    const bool good =
        path && (total <= MOST_VOX_VOXELS ? vox_write(path, seen->grid, seen->colours, why)
                                          : !os_is_file(path) || os_remove_file(path, why));
    free(path);
    return good;
}

bool export_crater(const world *source, const char *folder, failure *why) {
    if (source->scene->system != &crater_system)
        return true;
    const crater_scene *crater = source->scene->setup;
    const voxel_grid carved = crater_carved(crater, &source->plan);
    uint32_t *colours = allocate(carved.names.count, sizeof *colours, why);
    if (!colours)
        return false;
    for (size_t block = 0; block < carved.names.count; block++)
        colours[block] = crater_block_facts(crater, (block_id)block).colour;
    const double longest = fmax(fmax(carved.size.x, carved.size.y), carved.size.z);
    const int scale = (int)fmax(WANTED_PIXELS / longest, 1);
    const view before = {crater, &crater->grid, colours, scale},
               after = {crater, &carved, colours, scale};
    const bool good = write_schem(&after, folder, why) && write_vox(&after, folder, why) &&
                      write_picture(&before, draw_above, folder, "before_above", why) &&
                      write_picture(&after, draw_above, folder, "after_above", why) &&
                      write_picture(&before, draw_section, folder, "before_section", why) &&
                      write_picture(&after, draw_section, folder, "after_section", why);
    free(colours);
    return good;
}
