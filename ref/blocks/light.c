/* Lights one charge. */
#include "ref/blocks/map.h"

REF_STAGE(blocks, light, 1) {
    if (work.begin == 0)
        lane->fuses[args->slot] = FUSE_LIT;
}
