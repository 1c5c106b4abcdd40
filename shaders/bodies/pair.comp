#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_PAIR)

#include "bodies/grid.glsl"

#define FIXED_FIRST 1e9

int lowest_bit(uint word) {
    return ((floatBitsToInt(float(int(word & (0u - word)))) >> 23) & 255) - 127;
}

vec3 overlap_of(bodies_box a, bodies_box b) {
    return lesser3(a.high, b.high) - greater3(a.low, b.low);
}

float urgency(int shape, int other) {
    bodies_box box = lane_boxes[other];
    vec3 overlap = overlap_of(lane_boxes[shape], box) - vec3(box.sweep);
    bool yields = lane_movers[lane_shapes[other].body].inverse_mass > 0.0;
    return yields ? overlap.x + overlap.y + overlap.z : FIXED_FIRST;
}

void displace(int shape, int other) {
    float least = urgency(shape, other);
    int loser = BODIES_NONE;
    for (int at = shape; at < args.slots * args.shapes; at += args.shapes) {
        float held = urgency(shape, lane_pairs[at]);
        if (held < least) {
            least = held;
            loser = at;
        }
    }
    if (loser != BODIES_NONE)
        lane_pairs[loser] = other;
}

bool owns_pair(int shape, int other, uint cell) {
    bodies_box own = lane_boxes[shape];
    bodies_box box = lane_boxes[other];

    if (box.cell != cell ||
        ((own.cell ^ cell) >> LEVEL_SHIFT == 0u && (other > shape) == (((other ^ shape) & 1) == 0)))
        return false;
    vec3 overlap = overlap_of(own, box);
    int a = lane_shapes[shape].body, b = lane_shapes[other].body;
    return lesser(lesser(overlap.x, overlap.y), overlap.z) >= 0.0 && a != b &&
           greater(lane_movers[a].inverse_mass, lane_movers[b].inverse_mass) > 0.0;
}

int search_ending(int shape, uint cell, int ending, int found) {
    for (uint word = uint(lane_grid[word_for(cell, ending, 2)]); word != 0u; word &= word - 1u)
        for (int other = ending + (lowest_bit(word) << (2 * DIGIT_BITS)); other < args.shapes;
             other += 1 << (DIGITS * DIGIT_BITS)) {
            if (!owns_pair(shape, other, cell))
                continue;
            if (found < args.slots)
                lane_pairs[found * args.shapes + shape] = other;
            else
                displace(shape, other);
            found++;
        }
    return found;
}

int search_cell(int shape, uint cell, int found) {
    for (uint last = uint(lane_grid[word_for(cell, 0, 0)]); last != 0u; last &= last - 1u) {
        int digit = lowest_bit(last);
        for (uint next = uint(lane_grid[word_for(cell, digit, 1)]); next != 0u; next &= next - 1u)
            found = search_ending(shape, cell, digit + (lowest_bit(next) << DIGIT_BITS), found);
    }
    return found;
}

int search(int shape) {
    bodies_box box = lane_boxes[shape];
    uint finest = box.cell >> LEVEL_SHIFT;
    int found = 0;
    for (uint levels = (uint(lane_grid[args.grid_mask + 1u]) >> finest) << finest; levels != 0u;
         levels &= levels - 1u) {
        int level = lowest_bit(levels);
        spot low = spot_of(box.low, level), high = spot_of(box.high, level);
        for (int x = low.x - 1; x <= high.x; x++)
            for (int y = low.y - 1; y <= high.y; y++)
                for (int z = low.z - 1; z <= high.z; z++)
                    found = search_cell(shape, cell_at(spot(x, y, z), level), found);
    }
    return found;
}

void main() {
    int shape = this_element();
    if (shape >= element_count)
        return;
    int found = lane_boxes[shape].cell == NO_CELL ? 0 : search(shape);
    if (found > args.slots)
        atomicMax(lane_crowded[0], uint(found - args.slots));
    lane_pair_count[shape] = found < args.slots ? found : args.slots;
}
