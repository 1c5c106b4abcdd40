/* One plane of a lane as a heat map. */
#ifndef RENDER_LANE_MAP_H
#define RENDER_LANE_MAP_H

#include "engine/world.h"
#include "formats/png.h"

typedef struct {
    size_t part, lane;
    uint32_t plane;
} lane_choice;

/* Where a lane's values lie: on a grid whose row y starts at `first` + y `pitch`, or at points. */
typedef struct {
    int columns, rows;
    ptrdiff_t first, pitch;
    const float *x, *y; /* in columns and rows; NULL for a grid */
} lane_layout;

/* One for each system that knows. They leave the layout of any other lane as it is. */
void lane_layout_of_lab(const world *source, const lane *shown, lane_layout *layout);
void lane_layout_of_fireball(const world *source, const lane *shown, lane_layout *layout);
void lane_layout_of_blocks(const world *source, const lane *shown, lane_layout *layout);

/* Fills a canvas from the host's copy: black at `range[0]` and white at `range[1]`, which it sets.
 * With a `twin` of the same scene, it shows the size of their difference. */
void lane_map_draw(world *source, world *twin, lane_choice chosen, image *canvas, double range[2]);

#endif
