/* The motion in one frame, kept in a file beside it until the flipbook is made. */
#ifndef RENDER_MOTION_FIELD_H
#define RENDER_MOTION_FIELD_H

#include "core/failure.h"

#define MOTION_FIELD_PATH "%s/motion_%05u.part" /* from a folder and a number */

enum { MOTION_SPACING = 2 }; /* pixels from one value to the next */

typedef struct {
    double seconds; /* when the frame shows */
    int columns, rows;
    float speeds[][2]; /* pixels a second, to the right and downward, in rows from the top */
} motion_field;

/* For a frame of that size. The caller frees a field. */
motion_field *motion_field_create(int width, int height, failure *why);
bool motion_field_keep(const motion_field *field, const char *folder, unsigned frame, failure *why);
motion_field *motion_field_load(const char *folder, unsigned frame, int width, int height,
                                failure *why);

static inline const float *motion_field_at(const motion_field *field, int x, int row) {
    return field->speeds[row / MOTION_SPACING * field->columns + x / MOTION_SPACING];
}

#endif
