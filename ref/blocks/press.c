/* Pressure diffusion. Each empty cell passes a part of the difference to each lower neighbour. A
 * block, like the edge of the map, counts as no pressure; it takes its share by hardness and leaves
 * the rest. */
#include "ref/blocks/map.h"

INLINE uint taken_by(const blocks_press_lanes *lane, int block, uint pressure) {
    return absorbed_by(pressure / PRESSURE_PARTS,
                       lane->fields[FIELD(MODEL_PRESSURE, FIELD_HARDNESS)], lane->hardness[block]);
}

/* A cell's pressure, with what passes through one more side. */
INLINE uint exchanged(const blocks_press_lanes *lane, const blocks_params *args, int x, int y,
                      int side, uint pressure) {
    const int cell = y * args->width + x, next = cell + link_y(side) * args->width + link_x(side);
    const bool solid = lane->health[cell] != 0;
    const uint own = solid ? 0 : lane->pressure[cell], offered = own / PRESSURE_PARTS;
    if (!is_on_map(args, x + link_x(side), y + link_y(side))) {
        lane->tally[ENTRY_ESCAPED] += offered;
        return pressure - offered;
    }
    if (lane->health[next] != 0) {
        const uint taken = taken_by(lane, next, own);
        lane->tally[ENTRY_PUSH + (uint)side] += offered;
        lane->tally[ENTRY_RECOIL + (uint)side] += offered - taken;
        return pressure - taken;
    }
    const uint other = lane->pressure[next];
    if (solid)
        return pressure + taken_by(lane, cell, other);
    return other > own ? pressure + (other - own) / PRESSURE_PARTS
                       : pressure - (own - other) / PRESSURE_PARTS;
}

REF_STAGE(blocks, press, 2048) {
    for (int cell = work.begin; cell < work.end; cell++) {
        const int x = cell % args->width, y = cell / args->width;
        uint pressure = lane->pressure[cell];
        UNROLL
        for (int side = 0; side < SIDES; side++)
            pressure = exchanged(lane, args, x, y, side, pressure);
        lane->pressed[cell] = pressure;
    }
}
