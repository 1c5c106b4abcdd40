/* Lattice Boltzmann BGK collision. The first of a substep's two lattice steps. What a cell sends
 * out waits in the cell. */
#include "ref/blocks/lattice.h"

REF_STAGE(blocks, collide, 8192) {
    const lattice air = lattice_of(args, lane->fields, lane->still, lane->straight, lane->diagonal);
    SIMD
    for (int cell = work.begin; cell < work.end; cell++)
        step_in_place(&air, air.moving, cell);
}
