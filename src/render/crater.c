/* A crater from above and in section. */
#include "render/canvas.h"
#include "render/frame.h"
#include "systems/crater/blocks.h"

#include <math.h>
#include <stdlib.h>

/* Pixels along the longest side of a picture. A still has at least one for each voxel. */
enum { STILL_PIXELS = 768, FRAME_PIXELS = 768 };
#define SLOPE_SHADE 0.1 /* for each voxel that the ground rises, away from the light */
#define MOST_SHADE 0.5
#define CLICK_RADIUS 0.1 /* of the world's width */
#define DEPTH_SHADE 0.55 /* at the bottom of what was destroyed */
#define HOLLOW_TINT 0.15 /* of a destroyed block's colour, in a section */

typedef struct {
    crater_view blocks;
    uint32_t *colours;
    int section_z;
} sight;

typedef enum { FROM_ABOVE = 1, IN_SECTION = 2 } aspect;

/* Through the first scripted burst; else the latest commanded one; else the middle. */
static int section_plane(const world *source) {
    const crater_scene *crater = source->scene->setup;
    const event_list *blasts = &source->events;
    int z = blasts->count ? (int)blasts->items[blasts->count - 1].z : crater->grid.size.z / 2;
    for (size_t i = crater->script_length; i-- > 0;)
        z = crater->script[i].is_repair ? z : crater->script[i].burst.z;
    return (int)fmax(fmin(z, crater->grid.size.z - 1), 0);
}

/* Close it whether or not this succeeds. */
static bool open_sight(const world *source, sight *seen, failure *why) {
    const crater_scene *crater = source->scene->setup;
    *seen = (sight){.section_z = section_plane(source)};
    if (!crater_view_open(crater, &source->plan, &seen->blocks, why))
        return false;
    seen->colours = crater_block_colours(&seen->blocks.intact.names, why);
    return seen->colours != NULL;
}

static void close_sight(sight *seen) {
    crater_view_close(&seen->blocks);
    free(seen->colours);
}

static colour colour_of(const sight *seen, block_id block) {
    const uint32_t packed = seen->colours[block];
    return (colour){packed >> 16, packed >> 8 & UINT8_MAX, packed & UINT8_MAX};
}

/* The height of the first block at or under a voxel, or -1. */
static int top_of(const voxel_grid *grid, voxel at) {
    while (at.y >= 0 && grid_at(grid, at) == GRID_AIR)
        at.y -= grid->entries[grid_place(grid, at) / GRID_BRICK_VOXELS] == GRID_AIR
                    ? at.y % GRID_BRICK_SIDE + 1
                    : 1;
    return at.y;
}

/* Lit from the north-west, and darker the more has gone from above. */
static colour seen_from_above(const sight *seen, int x, int z) {
    static const colour white = {255, 255, 255};
    const voxel_grid *carved = &seen->blocks.carved;
    const int sky = carved->size.y - 1, old_top = top_of(&seen->blocks.intact, (voxel){x, sky, z});
    const int top = top_of(carved, (voxel){x, old_top, z});
    if (top < 0)
        return colour_of(seen, GRID_AIR);
    const int rise = top - top_of(carved, (voxel){x > 0 ? x - 1 : x, sky, z > 0 ? z - 1 : z});
    const colour ground = colour_mix(colour_of(seen, grid_at(carved, (voxel){x, top, z})),
                                     COLOUR_BLACK, DEPTH_SHADE * (old_top - top) / (old_top + 1));
    return colour_mix(ground, rise > 0 ? white : COLOUR_BLACK,
                      fmin(abs(rise) * SLOPE_SHADE, MOST_SHADE));
}

/* What has gone is left as a ghost. */
static colour seen_in_section(const sight *seen, int x, int y) {
    const voxel at = {x, y, seen->section_z};
    return colour_mix(colour_of(seen, grid_at(&seen->blocks.carved, at)),
                      colour_of(seen, grid_at(&seen->blocks.intact, at)), HOLLOW_TINT);
}

/* With both aspects, the section lies under the view from above. A cell is `scale` pixels wide, and
 * stands for `stride` voxels. */
static bool draw(const sight *seen, unsigned aspects, int scale, int stride, image *canvas,
                 failure *why) {
    const voxel size = seen->blocks.intact.size;
    const int section = aspects & IN_SECTION ? size.y : 0,
              height = section + (aspects & FROM_ABOVE ? size.z : 0);
    const int columns = (size.x + stride - 1) / stride, rows = (height + stride - 1) / stride;
    if (!canvas_create(canvas, columns * scale, rows * scale, why))
        return false;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            const int x = column * stride, y = row * stride;
            const colour paint = y < section ? seen_in_section(seen, x, y)
                                             : seen_from_above(seen, x, height - 1 - y);
            canvas_fill(canvas, (rectangle){column * scale, row * scale, scale, scale}, paint);
        }
    return true;
}

/* From above, a click finds the ground; in section, it stays in that plane. */
bool frame_aim_crater(const world *source, picture_point at, command *click, failure *why) {
    const crater_scene *crater = source->scene->setup;
    if (crater->picture.view == CRATER_CAMERA_VIEW)
        return frame_aim_ground(source, at, click, why);
    const voxel size = crater->grid.size;
    const int x = (int)(at.x * size.x), row = (int)(at.y * (size.y + size.z));
    sight seen;
    const bool good = open_sight(source, &seen, why);
    const int z = row < size.y ? seen.section_z : size.y + size.z - 1 - row;
    const int y =
        row < size.y || !good ? row : top_of(&seen.blocks.carved, (voxel){x, size.y - 1, z});
    close_sight(&seen);
    *click = (command){click->kind,
                       {(float)x, (float)y, (float)z},
                       (float)fmin(ceil(CLICK_RADIUS * fmax(size.x, size.z)), crater->max_radius),
                       1,
                       .system = click->system};
    return good;
}

bool frame_draw_crater(const world *source, image *result, failure *why) {
    const crater_scene *crater = source->scene->setup;
    if (crater->picture.view == CRATER_CAMERA_VIEW)
        return frame_draw_ground(source, result, why);
    const voxel size = crater->grid.size;
    const double scale = FRAME_PIXELS / fmax(size.x, size.y + size.z);
    sight seen;
    const bool good =
        open_sight(source, &seen, why) && draw(&seen, FROM_ABOVE | IN_SECTION, (int)fmax(scale, 1),
                                               (int)ceil(1 / scale), result, why);
    close_sight(&seen);
    return good;
}

static bool write_still(const sight *seen, aspect shown, const char *folder, const char *name,
                        failure *why) {
    const voxel size = seen->blocks.intact.size;
    const int scale = (int)fmax(STILL_PIXELS / fmax(fmax(size.x, size.y), size.z), 1);
    image picture = {0};
    const bool good = draw(seen, shown, scale, 1, &picture, why) &&
                      canvas_save(&picture, why, "%s/%s.png", folder, name);
    free(picture.pixels);
    return good;
}

static bool write_stills(const sight *after, const char *folder, failure *why) {
    sight before = *after;
    before.blocks.carved = before.blocks.intact;
    return write_still(&before, FROM_ABOVE, folder, "before_above", why) &&
           write_still(after, FROM_ABOVE, folder, "after_above", why) &&
           write_still(&before, IN_SECTION, folder, "before_section", why) &&
           write_still(after, IN_SECTION, folder, "after_section", why);
}

bool frame_export_crater(const world *source, const char *folder, unsigned frame, bool last,
                         failure *why) {
    (void)frame;
    if (!last)
        return true;
    sight seen;
    image picture = {0};
    const bool good = open_sight(source, &seen, why) && write_stills(&seen, folder, why) &&
                      frame_draw_ground(source, &picture, why) &&
                      canvas_save(&picture, why, "%s/after_camera.png", folder);
    free(picture.pixels);
    close_sight(&seen);
    return good;
}
