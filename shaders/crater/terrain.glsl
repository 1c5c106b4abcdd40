#include "crater/placed.glsl"

// As earlier blasts have left it.
uint block_at(ivec3 at) {
    return (lane_gone[word_of(at)] & bit_of(at)) != 0u ? 0u : placed_block(at);
}
