/* What the models share: the map's geometry, and exact parts of an energy. */
#ifndef REF_BLOCKS_MAP_H
#define REF_BLOCKS_MAP_H

#include "ref/common/atomics.h"
#include "ref/common/maths.h"
#include "systems/blocks/layout.h"

/* whole * numerator / denominator, rounded down. The fraction is at most 1. */
INLINE uint part_of(uint whole, uint numerator, uint denominator) {
    return (uint)((uint64_t)whole * numerator / denominator);
}

/* The same, where the denominator is WHOLE. */
INLINE uint fixed_part(uint whole, uint numerator) {
    return HIGH(whole) * numerator + HIGH(LOW(whole) * numerator);
}

INLINE uint absorbed_by(uint energy, uint blast_hardness, uint block_hardness) {
    return part_of(energy, blast_hardness, blast_hardness + block_hardness);
}

/* By halves, as a device need only convert what fits an int. */
INLINE float float_of_energy(uint energy) {
    return canonical((float)HIGH(energy) * (float)WHOLE) + (float)LOW(energy);
}

INLINE uint least_of(uint a, uint b) {
    return a < b ? a : b;
}

INLINE uint cell_of(const blocks_params *args, uint spot) {
    return HIGH(spot) * (uint)args->width + LOW(spot);
}

INLINE bool is_on_map(const blocks_params *args, int x, int y) {
    return (uint)x < (uint)args->width && (uint)y < (uint)args->height;
}

INLINE int link_x(int link) {
    static const int xs[LINKS] = {LINK_XS};
    return xs[link];
}

INLINE int link_y(int link) {
    static const int ys[LINKS] = {LINK_YS};
    return ys[link];
}

INLINE bool is_empty(const uint *health, const blocks_params *args, int x, int y) {
    return is_on_map(args, x, y) && health[y * args->width + x] == 0;
}

/* Whether a link runs between two blocks that meet at a corner. Nothing gets through there. */
INLINE bool is_pinched(const uint *health, const blocks_params *args, int x, int y, int link) {
    return !is_empty(health, args, x + link_x(link), y) &&
           !is_empty(health, args, x, y + link_y(link));
}

#endif
