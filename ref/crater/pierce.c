/* Mk5: follows a ray, and marks what it breaks on the way. */
#include "ref/crater/spiral.h"

REF_STAGE(crater, pierce, 256) {
    const terrain land = {&args->job, lane->bricks, lane->voxels, lane->traits, lane->costs};
    const stretch own = stretch_of(&args->job, part);
    for (uint ray = own.begin; ray < own.end; ray++)
        reach_of(&land, heading_of(lane->headings, args, ray), lane->marked);
}
