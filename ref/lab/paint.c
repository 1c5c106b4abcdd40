/* A fill, first half. Gives each cell of a box its kind of terrain. */
#include "ref/lab/terrain.h"

REF_STAGE(lab, paint, STENCIL_GRAIN) {
    const int width = args->right - args->left;
    for (int element = work.begin; element < work.end; element++) {
        const int cell =
            cell_from(args->grid, args->left + element % width, args->bottom + element / width);
        lane->kind[cell] = args->kind < 0 ? lane->brush[cell] : args->kind;
    }
}
