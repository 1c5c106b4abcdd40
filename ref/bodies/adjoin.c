/* Broad phase, for the ground. Adds a shape's tiles to its new pairs, unless it holds them already.
 * In a full list they take the last places. */
#include "ref/bodies/pairing.h"
#include "systems/bodies/ground_layout.h"

REF_STAGE(bodies, adjoin, 1024) {
    for (int shape = work.begin; shape < work.end; shape++) {
        if (lane->tilings[shape].fresh == 0 && (lane->proxies[shape].flags & PROXY_MOVED) == 0)
            continue;
        const int first = BODIES_TILE(args->shapes, shape, 0);
        uint held = 0u;
        for (int slot = 0; slot < lane->memory_count[shape]; slot++) {
            const int other = lane->partners[slot * args->shapes + shape];
            held |= other >= first ? 1u << (other - first) : 0u;
        }
        const int others = lane->found_count[shape];
        int count = others, last = others < args->slots ? others : args->slots;
        for (int tile = 0; tile < BODIES_TILES; tile++) {
            if ((held >> tile & 1u) != 0u ||
                !may_collide(lane->proxies, lane->boxes, shape, first + tile))
                continue;
            const int place = count < args->slots ? count : --last;
            if (place >= 0)
                lane->found[place * args->shapes + shape] = first + tile;
            count++;
        }
        lane->found_count[shape] = count;
    }
}
