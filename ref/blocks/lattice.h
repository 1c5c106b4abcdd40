/* D2Q9 lattice Boltzmann with one relaxation time, linearised about still air: a population is its
 * departure from rest, and its energy is its square over its weight.
 *
 * It steps in place by the AA pattern (Bailey and others, 2009). In each step a cell reads nine
 * words and writes the same nine, each link's outgoing population where its opposite came in. */
#ifndef REF_BLOCKS_LATTICE_H
#define REF_BLOCKS_LATTICE_H

#include "ref/blocks/map.h"
#include "ref/common/maths.h"

typedef struct {
    float *still, *moving[LINKS];
    float relaxation, keep;
} lattice;

INLINE lattice lattice_of(const blocks_params *args, const uint *fields, float *still,
                          float *straight, float *diagonal) {
    const size_t stride = (size_t)PLANE_STRIDE(args->width * args->height);
    lattice made = {.relaxation = args->relaxation,
                    .keep = (float)fields[FIELD(MODEL_LATTICE, FIELD_KEEP)] * (1.0f / WHOLE)};
    made.still = still;
    for (size_t plane = 0; plane < SIDES; plane++) {
        made.moving[plane] = straight + plane * stride;
        made.moving[SIDES + plane] = diagonal + plane * stride;
    }
    return made;
}

INLINE float weight_of(int link) {
    return link < SIDES ? WEIGHT_STRAIGHT : WEIGHT_DIAGONAL;
}

INLINE float relaxed(const lattice *air, float population, float equilibrium) {
    return canonical(air->keep * lerp(population, equilibrium, air->relaxation));
}

/* The sums go by opposite pairs, so that a mirrored map gives the same bits. */
INLINE void relax(const lattice *air, int cell, float *moving) {
    const float density = air->still[cell] + (((moving[0] + moving[1]) + (moving[2] + moving[3])) +
                                              ((moving[4] + moving[5]) + (moving[6] + moving[7])));
    const float falling = moving[4] - moving[5], rising = moving[6] - moving[7];
    const float x = 3.0f * ((moving[0] - moving[1]) + (falling + rising));
    const float y = 3.0f * ((moving[2] - moving[3]) + (falling - rising));
    const float along[LINKS / 2] = {x, y, x + y, x - y};
    air->still[cell] = relaxed(air, air->still[cell], WEIGHT_STILL * density);
    UNROLL
    for (int link = 0; link < LINKS; link += 2) {
        moving[link] = relaxed(air, moving[link], weight_of(link) * (density + along[link / 2]));
        moving[link + 1] =
            relaxed(air, moving[link + 1], weight_of(link) * (density - along[link / 2]));
    }
}

/* Steps a cell whose populations all come in at `homes`. */
INLINE void step_in_place(const lattice *air, float *const *homes, int cell) {
    float moving[LINKS];
    UNROLL
    for (int link = 0; link < LINKS; link++)
        moving[link] = homes[link][cell];
    relax(air, cell, moving);
    UNROLL
    for (int link = 0; link < LINKS; link++)
        homes[link][cell] = moving[link ^ 1];
}

#endif
