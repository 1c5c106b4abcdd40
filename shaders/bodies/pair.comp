// Broad phase, pair search.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_PAIR)

#include "bodies/bits.glsl"
#include "bodies/grid.glsl"
#include "bodies/pairing.glsl"

bool is_held(int shape, int other) {
    int own = lane_memory_count[shape], both = own + lane_memory_count[other];
    bool held = false;
    for (int index = 0; index < both; index++) {
        int owner = index < own ? shape : other, slot = index < own ? index : index - own;
        held = lane_partners[slot * args.shapes + owner] == shape + other - owner || held;
    }
    return held;
}

bool is_new_pair(int shape, int other, uint cell) {
    if (lane_proxies[other].cell != cell)
        return false;
    if ((lane_proxies[shape].cell ^ cell) >> LEVEL_SHIFT == 0u &&
        (lane_proxies[other].flags & PROXY_MOVED) != 0 &&
        (other > shape) == (((other ^ shape) & 1) == 0))
        return false;
    return may_collide(shape, other) && !is_held(shape, other);
}

void displace(int shape, int other) {
    float least = urgency(shape, other);
    int loser = BODIES_NONE;
    for (int at = shape; at < args.slots * args.shapes; at += args.shapes) {
        float held = urgency(shape, lane_found[at]);
        if (held < least) {
            least = held;
            loser = at;
        }
    }
    if (loser != BODIES_NONE)
        lane_found[loser] = other;
}

int search_ending(int shape, uint cell, int ending, int count) {
    for (uint word = uint(lane_grid[word_for(cell, ending, 2)]); word != 0u; word &= word - 1u)
        for (int other = ending + (lowest_bit(word) << (2 * DIGIT_BITS)); other < args.shapes;
             other += 1 << (DIGITS * DIGIT_BITS)) {
            if (!is_new_pair(shape, other, cell))
                continue;
            if (count < args.slots)
                lane_found[count * args.shapes + shape] = other;
            else
                displace(shape, other);
            count++;
        }
    return count;
}

int search_cell(int shape, uint cell, int count) {
    for (uint last = uint(lane_grid[word_for(cell, 0, 0)]); last != 0u; last &= last - 1u) {
        int digit = lowest_bit(last);
        for (uint next = uint(lane_grid[word_for(cell, digit, 1)]); next != 0u; next &= next - 1u)
            count = search_ending(shape, cell, digit + (lowest_bit(next) << DIGIT_BITS), count);
    }
    return count;
}

spot next_spot(spot at, spot low, spot high) {
    bool ends_row = at.z == high.z, ends_layer = ends_row && at.y == high.y;
    return spot(at.x + (ends_layer ? 1 : 0), ends_layer ? low.y - 1 : at.y + (ends_row ? 1 : 0),
                ends_row ? low.z - 1 : at.z + 1);
}

int search_level(int shape, int level, int count) {
    box fat = load_box(shape);
    spot low = spot_of(fat.low, level), high = spot_of(fat.high, level);
    for (spot at = spot(low.x - 1, low.y - 1, low.z - 1); at.x <= high.x;
         at = next_spot(at, low, high))
        count = search_cell(shape, cell_at(at, level), count);
    return count;
}

int search(int shape, uint now) {
    bool moved = (lane_proxies[shape].flags & PROXY_MOVED) != 0;
    uint finest = (lane_proxies[shape].cell >> LEVEL_SHIFT) + (moved ? 0u : 1u);
    int count = 0;
    for (uint levels = (uint(lane_grid[BODIES_LEVELS_WORD(args.grid_mask)]) >> finest) << finest;
         levels != 0u; levels &= levels - 1u) {
        int level = lowest_bit(levels);
        if (moved ||
            lane_stamps[stamp_for(cell_at(spot_of(load_box(shape).low, level), level))] == now)
            count = search_level(shape, level, count);
    }
    return count;
}

void main() {
    int shape = this_element();
    if (shape >= int(lane_search_extent[0].count))
        return;
    lane_found_count[shape] =
        lane_proxies[shape].cell == BODIES_NO_CELL ? 0 : search(shape, substep + 1u);
}
