/* The colours of a lab's terrain, and the dirt that its craters throw. */
#ifndef RENDER_LAB_GROUND_H
#define RENDER_LAB_GROUND_H

#include "render/film.h"
#include "render/lab.h"

typedef struct {
    const lab_scene *lab;
    const int *kinds; /* NULL where the terrain is fixed */
    const float *rock;
} lab_ground_view;

lab_ground_view lab_ground_view_of(const lab_scene *lab, const plan *state);

/* At a place in cells, which is `clearance` from the terrain. */
vector lab_ground_colour(const lab_ground_view *ground, vector at, float clearance);

void lab_draw_dirt(const lab_scene *lab, const plan *state, lab_framing frame, film *picture);

#endif
