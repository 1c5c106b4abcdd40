// Lattice Boltzmann BGK collision.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_POPULATIONS)
#include "blocks/lattice.glsl"

void main() {
    int cell = this_element();
    if (cell >= lane_lattice_cells[0].count)
        return;
    float moving[LINKS];
    for (int link = 0; link < LINKS; link++)
        moving[link] = population(link, cell);
    relax(cell, moving);
    for (int link = 0; link < LINKS; link++)
        set_population(link, cell, moving[link ^ 1]);
}
