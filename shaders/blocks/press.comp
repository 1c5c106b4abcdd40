// Pressure diffusion.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/blocks/layout.h"

STAGE(blocks_params, BLOCKS_PRESS)
#include "blocks/map.glsl"
#include "blocks/parts.glsl"
#include "blocks/tally.glsl"

uint taken_by(int block, uint pressure) {
    return absorbed_by(pressure / PRESSURE_PARTS,
                       lane_fields[FIELD(MODEL_PRESSURE, FIELD_HARDNESS)], lane_hardness[block]);
}

// A cell's pressure, with what passes through one more side.
uint exchanged(int x, int y, int side, uint pressure) {
    int cell = y * args.width + x, next = cell + link_y[side] * args.width + link_x[side];
    bool solid = lane_health[cell] != 0;
    uint own = solid ? 0 : lane_pressure[cell], offered = own / PRESSURE_PARTS;
    if (!is_on_map(x + link_x[side], y + link_y[side])) {
        add_to_tally(ENTRY_ESCAPED, offered);
        return pressure - offered;
    }
    if (lane_health[next] != 0) {
        uint taken = taken_by(next, own);
        add_to_tally(ENTRY_PUSH + side, offered);
        add_to_tally(ENTRY_RECOIL + side, offered - taken);
        return pressure - taken;
    }
    uint other = lane_pressure[next];
    if (solid)
        return pressure + taken_by(cell, other);
    return other > own ? pressure + (other - own) / PRESSURE_PARTS
                       : pressure - (own - other) / PRESSURE_PARTS;
}

void main() {
    int cell = this_element();
    if (cell >= lane_pressure_cells[0].count)
        return;
    uint pressure = lane_pressure[cell];
    for (int side = 0; side < SIDES; side++)
        pressure = exchanged(cell % args.width, cell / args.width, side, pressure);
    lane_pressed[cell] = pressure;
}
