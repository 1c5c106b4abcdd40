/* Rebuilds the mask of the eight cells that a sample mixes: a bit for each that is not solid. */
#include "ref/air/grid.h"
#include "systems/air/walls_layout.h"

REF_STAGE(air, classify, STENCIL_GRAIN) {
    for (int cell = work.begin; *lane->moved == work.substep + 1 && cell < work.end; cell++) {
        int airy = 0;
        for (int corner = 0; corner < 8; corner++)
            airy |=
                (lane->room[cell + cell_at(*args, corner & 1, corner >> 1 & 1, corner >> 2)] > 0.0f)
                << corner;
        lane->corners[cell] = airy;
    }
}
