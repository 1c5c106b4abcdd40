/* Broad phase, pair search. A shape that has moved, or near which a larger one has, lists the new
 * pairs of its fat box. So a pair goes to the smaller shape, and a floor needs no more slots than a
 * crate. */
#include "ref/bodies/bits.h"
#include "ref/bodies/grid.h"
#include "ref/bodies/pairing.h"

/* By either of its shapes. */
INLINE bool is_held(const bodies_pair_lanes *lane, const bodies_params *args, int shape,
                    int other) {
    const int own = lane->memory_count[shape], both = own + lane->memory_count[other];
    bool held = false;
    for (int index = 0; index < both; index++) {
        const int owner = index < own ? shape : other, slot = index < own ? index : index - own;
        held = lane->partners[slot * args->shapes + owner] == shape + other - owner || held;
    }
    return held;
}

INLINE bool is_new_pair(const bodies_pair_lanes *lane, const bodies_params *args, int shape,
                        int other, uint cell) {
    /* Most members fail the test of the boxes, so it comes first. */
    if (!boxes_meet(load_box(lane->boxes, shape), load_box(lane->boxes, other)) ||
        lane->proxies[other].cell != cell)
        return false;
    /* Equals that are both searching share their pairs out evenly. */
    if ((lane->proxies[shape].cell ^ cell) >> LEVEL_SHIFT == 0u &&
        (lane->proxies[other].flags & PROXY_MOVED) != 0 &&
        (other > shape) == (((other ^ shape) & 1) == 0))
        return false;
    return may_collide(lane->proxies, lane->boxes, shape, other) &&
           !is_held(lane, args, shape, other);
}

/* Gives a pair the place of the least urgent, if that is less urgent still. */
static void displace(const bodies_pair_lanes *lane, const bodies_params *args, int shape,
                     int other) {
    float least = urgency(lane->proxies, lane->boxes, shape, other);
    int loser = BODIES_NONE;
    for (int at = shape; at < args->slots * args->shapes; at += args->shapes) {
        const float held = urgency(lane->proxies, lane->boxes, shape, lane->found[at]);
        if (held < least) {
            least = held;
            loser = at;
        }
    }
    if (loser != BODIES_NONE)
        lane->found[loser] = other;
}

/* This and the next two take the number of pairs found so far, and return it. */
INLINE int search_ending(const bodies_pair_lanes *lane, const bodies_params *args, int shape,
                         uint cell, int ending, int count) {
    for (uint word = (uint)lane->grid[word_for(args, cell, ending, 2)]; word != 0u;
         word &= word - 1u)
        for (int other = ending + (lowest_bit(word) << (2 * DIGIT_BITS)); other < args->shapes;
             other += 1 << (DIGITS * DIGIT_BITS)) {
            if (!is_new_pair(lane, args, shape, other, cell))
                continue;
            if (count < args->slots)
                lane->found[count * args->shapes + shape] = other;
            else
                displace(lane, args, shape, other);
            count++;
        }
    return count;
}

INLINE int search_cell(const bodies_pair_lanes *lane, const bodies_params *args, int shape,
                       uint cell, int count) {
    for (uint last = (uint)lane->grid[word_for(args, cell, 0, 0)]; last != 0u; last &= last - 1u) {
        const int digit = lowest_bit(last);
        for (uint next = (uint)lane->grid[word_for(args, cell, digit, 1)]; next != 0u;
             next &= next - 1u)
            count = search_ending(lane, args, shape, cell, digit + (lowest_bit(next) << DIGIT_BITS),
                                  count);
    }
    return count;
}

/* Of those from one under `low` to `high`, with z the fastest. */
INLINE spot next_spot(spot at, spot low, spot high) {
    const bool ends_row = at.z == high.z, ends_layer = ends_row && at.y == high.y;
    return (spot){at.x + (ends_layer ? 1 : 0), ends_layer ? low.y - 1 : at.y + (ends_row ? 1 : 0),
                  ends_row ? low.z - 1 : at.z + 1};
}

INLINE int search_level(const bodies_pair_lanes *lane, const bodies_params *args, int shape,
                        int level, int count) {
    const box fat = load_box(lane->boxes, shape);
    const spot low = spot_of(fat.low, level), high = spot_of(fat.high, level);
    /* One loop, not three: a deeper nest makes the shader spill registers. */
    for (spot at = {low.x - 1, low.y - 1, low.z - 1}; at.x <= high.x; at = next_spot(at, low, high))
        count = search_cell(lane, args, shape, cell_at(at, level), count);
    return count;
}

INLINE int search(const bodies_pair_lanes *lane, const bodies_params *args, int shape, uint now) {
    const bool moved = (lane->proxies[shape].flags & PROXY_MOVED) != 0;
    const uint finest = (lane->proxies[shape].cell >> LEVEL_SHIFT) + (moved ? 0u : 1u);
    int count = 0;
    for (uint levels = ((uint)lane->grid[BODIES_LEVELS_WORD(args->grid_mask)] >> finest) << finest;
         levels != 0u; levels &= levels - 1u) {
        const int level = lowest_bit(levels);
        if (moved ||
            lane->stamps[stamp_for(
                args, cell_at(spot_of(load_box(lane->boxes, shape).low, level), level))] == now)
            count = search_level(lane, args, shape, level, count);
    }
    return count;
}

REF_STAGE(bodies, pair, 256) {
    for (int shape = work.begin; shape < work.end; shape++) {
        lane->found_count[shape] = lane->proxies[shape].cell == BODIES_NO_CELL
                                       ? 0
                                       : search(lane, args, shape, work.substep + 1u);
    }
}
