/* The broad phase: each shape lists the shapes whose boxes meet its own. A pair belongs to the
 * smaller of the two, so a floor needs no more slots than a crate. */
#include "ref/bodies/grid.h"
#include "ref/common/atomics.h"

#define FIXED_FIRST 1e9f /* m: outranks any overlap */

/* The exponent of the lowest set bit, as a float. */
INLINE int lowest_bit(uint word) {
    return ((bits_of((float)(int)(word & (0u - word))) >> 23) & 255) - 127;
}

INLINE vec3 overlap_of(const bodies_box *a, const bodies_box *b) {
    return difference3(lesser3(a->high, b->high), greater3(a->low, b->low));
}

/* Of a pair, when there are too many: what cannot yield comes first, and then what is nearest. */
INLINE float urgency(const bodies_pair_lanes *lane, int shape, int other) {
    const bodies_box *box = &lane->boxes[other];
    const vec3 overlap = difference3(overlap_of(&lane->boxes[shape], box), all3(box->sweep));
    const bool yields = lane->movers[lane->shapes[other].body].inverse_mass > 0.0f;
    return yields ? overlap.x + overlap.y + overlap.z : FIXED_FIRST;
}

/* Gives a pair the slot of the least urgent, if that is less urgent still. */
static void displace(const bodies_pair_lanes *lane, const bodies_params *args, int shape,
                     int other) {
    float least = urgency(lane, shape, other);
    int loser = BODIES_NONE;
    for (int at = shape; at < args->slots * args->shapes; at += args->shapes) {
        const float held = urgency(lane, shape, lane->pairs[at]);
        if (held < least) {
            least = held;
            loser = at;
        }
    }
    if (loser != BODIES_NONE)
        lane->pairs[loser] = other;
}

INLINE bool owns_pair(const bodies_pair_lanes *lane, int shape, int other, uint cell) {
    const bodies_box *own = &lane->boxes[shape];
    const bodies_box *box = &lane->boxes[other];
    /* Equals share their pairs out evenly. */
    if (box->cell != cell || ((own->cell ^ cell) >> LEVEL_SHIFT == 0u &&
                              (other > shape) == (((other ^ shape) & 1) == 0)))
        return false;
    const vec3 overlap = overlap_of(own, box);
    const int a = lane->shapes[shape].body, b = lane->shapes[other].body;
    return lesser(lesser(overlap.x, overlap.y), overlap.z) >= 0.0f && a != b &&
           greater(lane->movers[a].inverse_mass, lane->movers[b].inverse_mass) > 0.0f;
}

/* This and the next take the number of pairs found so far, and return it. */
INLINE int search_ending(const bodies_pair_lanes *lane, const bodies_params *args, int shape,
                         uint cell, int ending, int found) {
    for (uint word = (uint)lane->grid[word_for(args, cell, ending, 2)]; word != 0u;
         word &= word - 1u)
        for (int other = ending + (lowest_bit(word) << (2 * DIGIT_BITS)); other < args->shapes;
             other += 1 << (DIGITS * DIGIT_BITS)) {
            if (!owns_pair(lane, shape, other, cell))
                continue;
            if (found < args->slots)
                lane->pairs[found * args->shapes + shape] = other;
            else
                displace(lane, args, shape, other);
            found++;
        }
    return found;
}

INLINE int search_cell(const bodies_pair_lanes *lane, const bodies_params *args, int shape,
                       uint cell, int found) {
    for (uint last = (uint)lane->grid[word_for(args, cell, 0, 0)]; last != 0u; last &= last - 1u) {
        const int digit = lowest_bit(last);
        for (uint next = (uint)lane->grid[word_for(args, cell, digit, 1)]; next != 0u;
             next &= next - 1u)
            found = search_ending(lane, args, shape, cell, digit + (lowest_bit(next) << DIGIT_BITS),
                                  found);
    }
    return found;
}

INLINE int search(const bodies_pair_lanes *lane, const bodies_params *args, int shape) {
    const bodies_box *box = &lane->boxes[shape];
    const uint finest = box->cell >> LEVEL_SHIFT;
    int found = 0;
    for (uint levels = ((uint)lane->grid[args->grid_mask + 1u] >> finest) << finest; levels != 0u;
         levels &= levels - 1u) {
        const int level = lowest_bit(levels);
        const spot low = spot_of(box->low, level), high = spot_of(box->high, level);
        for (int x = low.x - 1; x <= high.x; x++)
            for (int y = low.y - 1; y <= high.y; y++)
                for (int z = low.z - 1; z <= high.z; z++)
                    found = search_cell(lane, args, shape, cell_at((spot){x, y, z}, level), found);
    }
    return found;
}

REF_STAGE(bodies, pair, 256) {
    for (int shape = work.begin; shape < work.end; shape++) {
        const int found = lane->boxes[shape].cell == NO_CELL ? 0 : search(lane, args, shape);
        if (found > args->slots)
            atomic_max(&lane->crowded[0], (uint)(found - args->slots));
        lane->pair_count[shape] = found < args->slots ? found : args->slots;
    }
}
