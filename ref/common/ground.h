/* Reading the ground's voxels. */
#ifndef REF_COMMON_GROUND_H
#define REF_COMMON_GROUND_H

#include "ref/common/maths.h"
#include "systems/common/ground_layout.h"

/* The voxel that holds a coordinate in metres. Outside it is -1, or the size. */
INLINE int voxel_along(const ground_frame *ground, int axis, float coordinate) {
    const float index = (coordinate - ground->origin[axis]) * ground->inverse_voxel;
    return (int)clamped(index + 1.0f, 0.0f, (float)(ground->size[axis] + 1)) - 1;
}

/* The coordinate of a voxel's lower face. */
INLINE float face_along(const ground_frame *ground, int axis, int index) {
    return ground->origin[axis] + (float)index * ground->voxel;
}

INLINE uint low_bits(int count) {
    return count < GROUND_WORD_BITS ? (1u << count) - 1u : ~0u;
}

INLINE uint ground_word(const ground_frame *ground, const uint *solid, int word, int y, int z) {
    const int pitch = GROUND_PITCH(ground->size[0]);
    return (uint)word < (uint)pitch && (uint)y < (uint)ground->size[1] &&
                   (uint)z < (uint)ground->size[2]
               ? solid[(y * ground->size[2] + z) * pitch + word]
               : 0u;
}

/* A bit for each of up to 32 voxels from (x, y, z) on along x. */
INLINE uint ground_row(const ground_frame *ground, const uint *solid, int x, int y, int z,
                       int count) {
    const int word = x >> GROUND_WORD_SHIFT, shift = x & (GROUND_WORD_BITS - 1);
    uint bits = ground_word(ground, solid, word, y, z) >> shift;
    if (shift + count > GROUND_WORD_BITS)
        bits |= ground_word(ground, solid, word + 1, y, z) << (GROUND_WORD_BITS - shift);
    return bits & low_bits(count);
}

#endif
