/* Pictures of a world. They read lanes and events, and change neither. */
#ifndef RENDER_FRAME_H
#define RENDER_FRAME_H

#include "engine/world.h"
#include "render/canvas.h"

#define FRAME_PATH "%s/frame_%05u.png" /* from a folder and a number */

bool frame_can_draw(const scene *source);

/* Draws the host's copy of the state. The caller frees the pixels, which a failure may leave too.
 */
typedef bool frame_painter(const world *source, image *result, failure *why);
frame_painter frame_draw, frame_draw_panels, frame_draw_lab, frame_draw_fireball, frame_draw_blocks,
    frame_draw_crater, frame_draw_bodies, frame_draw_ground;

/* Shares of a picture's width and height, from its lower left. */
typedef struct {
    double x, y;
} picture_point;

static inline picture_point picture_point_in(rectangle shown, double x, double y) {
    return (picture_point){(x - shown.x) / shown.width, (y - shown.y) / shown.height};
}

/* Turns a click into a command of the kind that `click` has, a blast or heat, with a radius and a
 * strength that suit the scene. */
typedef bool frame_aimer(const world *source, picture_point at, command *click, failure *why);
frame_aimer frame_aim, frame_aim_panels, frame_aim_lab, frame_aim_fireball, frame_aim_crater,
    frame_aim_blocks, frame_aim_bodies, frame_aim_ground;

/* Writes whatever else a system keeps of a frame whose picture is already in `folder`. */
typedef bool frame_exporter(const world *source, const char *folder, unsigned frame, bool last,
                            failure *why);
frame_exporter frame_export, frame_export_panels, frame_export_fireball, frame_export_blocks,
    frame_export_crater;

/* True, with a sentence, if this frame lacks something that the user could mend. */
enum { FRAME_WARNING_SIZE = 160 };
typedef bool frame_warner(const world *source, char words[FRAME_WARNING_SIZE]);
frame_warner frame_warn, frame_warn_fireball;

/* Where a lane's values lie: on a grid whose row y starts at `first` + y `pitch`, or at points. */
typedef struct {
    int columns, rows;
    ptrdiff_t first, pitch;
    const float *x, *y; /* in columns and rows; NULL for a grid */
} lane_layout;

/* Leaves the layout as it is if the lane has no place in the world. */
typedef void frame_locator(const world *source, const lane *shown, lane_layout *layout);
frame_locator frame_locate, frame_locate_panels, frame_locate_lab, frame_locate_fireball,
    frame_locate_blocks;

/* Removes the numbered files of an earlier run. `format` is like FRAME_PATH. */
bool frame_remove_series(const char *format, const char *folder, failure *why);

#endif
