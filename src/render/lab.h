/* Where a lab is in its picture, and what can be changed of one that is being watched. */
#ifndef RENDER_LAB_H
#define RENDER_LAB_H

#include "systems/lab/lab.h"

typedef struct {
    int width, height;
    int ground;  /* rows of pixels under the world's floor */
    float scale; /* pixels a cell */
} lab_framing;

lab_framing lab_framing_of(const lab_scene *lab);

#endif
