/* Empties the grid, so that it can be rebuilt. */
#include "ref/bodies/algebra.h"
#include "systems/bodies/collision_layout.h"

REF_STAGE(bodies, erase, 65536) {
    for (int word = work.begin; word < work.end; word++) {
        lane->grid[word] = 0;
    }
}
