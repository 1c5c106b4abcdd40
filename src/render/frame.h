/* Pictures of a world. They read lanes and events, and change neither. */
#ifndef RENDER_FRAME_H
#define RENDER_FRAME_H

#include "engine/world.h"
#include "formats/png.h"

#define FRAME_PATH "%s/frame_%05u.png" /* from a folder and a number */

bool frame_can_draw(const scene *source);

/* Draws the host's copy of the state. The caller frees the pixels. */
bool frame_draw(const world *source, image *result, failure *why);

/* Shares of a picture's width and height, from its lower left. */
typedef struct {
    double x, y;
} picture_point;

/* Turns a click into a command of the kind that `click` has, a blast or heat, with a radius and a
 * strength that suit the scene. */
typedef bool frame_aimer(const world *source, picture_point at, command *click, failure *why);
frame_aimer frame_aim, frame_aim_panels, frame_aim_lab, frame_aim_fireball, frame_aim_crater,
    frame_aim_blocks, frame_aim_bodies;

/* Writes whatever else a system keeps of a frame whose picture is already in `folder`. */
bool frame_export(const world *source, const char *folder, unsigned frame, bool last, failure *why);

/* Removes the numbered files of an earlier run. `format` is like FRAME_PATH. */
bool frame_remove_series(const char *format, const char *folder, failure *why);

/* One for each system that has a picture. */
bool frame_draw_panels(const world *source, image *result, failure *why);
bool frame_draw_bodies(const world *source, image *result, failure *why);
bool frame_export_panels(const world *source, const char *folder, unsigned frame, bool last,
                         failure *why);
bool frame_draw_lab(const world *source, image *result, failure *why);
bool frame_draw_fireball(const world *source, image *result, failure *why);
bool frame_export_fireball(const world *source, const char *folder, unsigned frame, bool last,
                           failure *why);
bool frame_draw_crater(const world *source, image *result, failure *why);
bool frame_export_crater(const world *source, const char *folder, unsigned frame, bool last,
                         failure *why);
bool frame_draw_blocks(const world *source, image *result, failure *why);
bool frame_export_blocks(const world *source, const char *folder, unsigned frame, bool last,
                         failure *why);

#endif
