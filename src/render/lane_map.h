/* One plane of a lane as a heat map. */
#ifndef RENDER_LANE_MAP_H
#define RENDER_LANE_MAP_H

#include "engine/world.h"
#include "formats/png.h"

typedef struct {
    size_t lane; /* of the whole plan */
    uint32_t plane;
} lane_choice;

/* Fills a canvas from the host's copy: black at `range[0]` and white at `range[1]`, which it sets.
 * With a `twin` of the same scene, it shows the size of their difference. */
void lane_map_draw(const world *source, const world *twin, lane_choice chosen, image *canvas,
                   double range[2]);

#endif
