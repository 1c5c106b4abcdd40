/* What someone who watches a lab can set in it. */
#ifndef RENDER_LAB_CONTROLS_H
#define RENDER_LAB_CONTROLS_H

#include "engine/world.h"

enum { DETECTOR_SLIDERS = 4 };

typedef struct {
    const char *key, *unit; /* the key is the detector's, in a scene */
    double least, most, step;
} slider;

extern const slider detector_sliders[DETECTOR_SLIDERS];

typedef struct {
    bool detecting, sedov;
    double values[DETECTOR_SLIDERS];
} lab_controls;

/* Both take the lab's own world or scene: a part, where there are several. */
lab_controls lab_controls_of(const world *source);
void lab_choose_rings(scene *source, bool sedov);

#endif
