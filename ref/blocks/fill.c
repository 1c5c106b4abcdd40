/* Makes each cell of a box a new block of its kind. */
#include "ref/blocks/map.h"

REF_STAGE(blocks, fill, 65536) {
    for (int element = work.begin; element < work.end; element++) {
        const int cell =
            args->corner + element / args->box_width * args->width + element % args->box_width;
        const blocks_material stuff = lane->legend[lane->kind[cell]];
        lane->hardness[cell] = stuff.hardness;
        lane->health[cell] = stuff.health;
    }
}
