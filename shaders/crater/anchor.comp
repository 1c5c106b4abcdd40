// Connectivity, first part.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/mask_layout.h"

STAGE(crater_mask_params, CRATER_ANCHOR)
#include "crater/solid.glsl"

uint bits_under(int count) {
    return count < GROUND_WORD_BITS ? (1u << max(count, 0)) - 1u : ~0u;
}

uint anchors_in(ivec3 at) {
    int y = at.y - args.job.burst.y, z = at.z - args.job.burst.z;
    int spare = args.job.radius * args.job.radius - y * y - z * z;
    if (at.y == 0 || spare <= 0)
        return ~0u;
    int half_chord = int(whole_root(uint(spare - 1))), middle = args.job.burst.x - at.x;
    return bits_under(middle - half_chord) | ~bits_under(middle + half_chord + 1);
}

void main() {
    int word = this_element();
    if (word >= element_count)
        return;
    for (int round = 0; word == 0 && round < CRATER_FLOOD_ROUNDS; round++)
        lane_spreading[round] = 0u;
    ivec3 at = word_start(word);
    uint anchors = anchors_in(at);
    for (int copy = 0; copy < CRATER_FLOOD_COPIES; copy++) {
        int first = (word * CRATER_FLOOD_COPIES + copy) * CRATER_FLOOD_WORDS;
        uint solid = solid_word(at, copy == 0);
        lane_flood[first] = solid;
        lane_flood[first + 1] = solid & anchors;
    }
}
