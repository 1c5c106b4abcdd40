/* Mk4, first pass: finds how far a ray gets, and breaks nothing. */
#include "ref/crater/spiral.h"

REF_STAGE(crater, trace, 256) {
    const terrain land = {&args->job, lane->bricks, lane->voxels, lane->traits, lane->costs};
    const stretch own = stretch_of(&args->job, part);
    for (uint ray = own.begin; ray < own.end; ray++)
        lane->rays[args->reaches + ray] =
            reach_of(&land, heading_of(lane->headings, args, ray), NULL);
}
