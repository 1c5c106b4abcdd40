#include "crater/terrain.glsl"

#include "crater/mask.glsl"

uint is_solid_block(uint block) {
    return uint(block != 0u && (lane_traits[block] & CRATER_LIQUID) == 0u);
}

uint solid_word(ivec3 at, bool with_destroyed) {
    uint bits = 0u;
    for (int shift = 0; shift < GROUND_WORD_BITS && at.x < args.job.size.x;
         shift += CRATER_BRICK_SIDE, at.x += CRATER_BRICK_SIDE) {
        uint entry = lane_bricks[brick_of(at)];
        uint row = entry < CRATER_MIXED ? is_solid_block(entry) * BRICK_ROW : 0u;
        for (int x = 0; entry >= CRATER_MIXED && x < CRATER_BRICK_SIDE; x++)
            row |= is_solid_block(placed_block(at + ivec3(x, 0, 0))) << x;
        if (row != 0u && !with_destroyed)
            row &= ~(lane_gone[word_of(at)] >> place_in_brick(at) % CRATER_WORD_BITS);
        bits |= (row & BRICK_ROW >> max(at.x + CRATER_BRICK_SIDE - args.job.size.x, 0)) << shift;
    }
    return bits;
}
