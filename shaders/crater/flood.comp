// Connectivity, second part: a flood fill by sweeps.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/mask_layout.h"

STAGE(crater_mask_params, CRATER_FLOOD)

uint filled(uint solid, uint held) {
    uint up = solid, down = solid;
    for (int shift = 1; shift < GROUND_WORD_BITS; shift *= 2) {
        held |= (up & held << shift) | (down & held >> shift);
        up &= up << shift;
        down &= down >> shift;
    }
    return held;
}

bool sweep(int at, int stride, int length, bool along_x) {
    bool spread = false;
    uint carried = 0u;
    for (int i = 0; i < length; i++, at += stride) {
        uint solid = lane_flood[at], before = lane_flood[at + 1];
        uint held = before == solid ? before : filled(solid, before | (carried & solid));
        spread = spread || held != before;
        lane_flood[at + 1] = held;
        carried = !along_x     ? held
                  : stride > 0 ? held >> (GROUND_WORD_BITS - 1)
                               : held << (GROUND_WORD_BITS - 1);
    }
    return spread;
}

void main() {
    int element = this_element();
    // An atomic slot takes no plain load.
    if (element >= element_count ||
        (args.round > 0 && atomicOr(lane_spreading[args.round - 1], 0u) == 0u))
        return;
    crater_voxel extent = args.extent;
    int length = args.axis == 0 ? extent.x : args.axis == 1 ? extent.y : extent.z;
    int apart = args.axis == 0 ? 1 : args.axis == 1 ? extent.x * extent.z : extent.x;
    int stride = apart * CRATER_FLOOD_COPIES * CRATER_FLOOD_WORDS;
    int line = element / CRATER_FLOOD_COPIES;
    int word = line / apart * apart * length + line % apart;
    int first = (word * CRATER_FLOOD_COPIES + element % CRATER_FLOOD_COPIES) * CRATER_FLOOD_WORDS;
    bool there = sweep(first, stride, length, args.axis == 0);
    bool back = sweep(first + (length - 1) * stride, -stride, length, args.axis == 0);
    if (there || back)
        atomicOr(lane_spreading[args.round], 1u);
}
