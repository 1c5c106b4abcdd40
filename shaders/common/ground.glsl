// The twin of ref/common/ground.h.
#ifndef COMMON_GROUND_GLSL
#define COMMON_GROUND_GLSL

#ifndef GROUND
#define GROUND lane_ground_frame[0]
#endif

int voxel_along(int axis, float coordinate) {
    float index = (coordinate - GROUND.origin[axis]) * GROUND.inverse_voxel;
    return int(clamped(index + 1.0, 0.0, float(GROUND.size[axis] + 1))) - 1;
}

float face_along(int axis, int index) {
    return GROUND.origin[axis] + float(index) * GROUND.voxel;
}

uint low_bits(int count) {
    return count < GROUND_WORD_BITS ? (1u << count) - 1u : ~0u;
}

uint ground_word(int word, int y, int z) {
    int pitch = GROUND_PITCH(GROUND.size[0]);
    return uint(word) < uint(pitch) && uint(y) < uint(GROUND.size[1]) &&
                   uint(z) < uint(GROUND.size[2])
               ? lane_ground_solid[(y * GROUND.size[2] + z) * pitch + word]
               : 0u;
}

uint ground_row(int x, int y, int z, int count) {
    int word = x >> GROUND_WORD_SHIFT, shift = x & (GROUND_WORD_BITS - 1);
    uint bits = ground_word(word, y, z) >> shift;
    if (shift + count > GROUND_WORD_BITS)
        bits |= ground_word(word + 1, y, z) << (GROUND_WORD_BITS - shift);
    return bits & low_bits(count);
}

#endif
