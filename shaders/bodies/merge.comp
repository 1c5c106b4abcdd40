// Pair management.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_MERGE)

#include "bodies/pairing.glsl"

#define LOADED_NEXT 1e6

int flags_of_pair(int shape, int other) {
    return lane_proxies[shape].flags | lane_proxies[other].flags;
}

int drop_parted(int shape) {
    int count = 0;
    for (int slot = 0; slot < lane_memory_count[shape]; slot++) {
        int at = slot * args.shapes + shape, other = lane_partners[at];
        if (other == BODIES_NONE)
            continue;
        int flags = flags_of_pair(shape, other);
        if (((flags & PROXY_MOVED) != 0 || lane_proxies[shape].cell == BODIES_NO_CELL ||
             lane_proxies[other].cell == BODIES_NO_CELL) &&
            !may_collide(shape, other)) {
            lane_partners[at] = BODIES_NONE;
            continue;
        }
        if ((flags & PROXY_REMADE) != 0)
            lane_pairs[at] = bodies_pair_state(BODIES_NONE, BODIES_NONE, lane_pairs[at].cold, 0);
        count = slot + 1;
    }
    return count;
}

int least_urgent(int shape, int other) {
    float least = urgency(shape, other);
    int loser = BODIES_NONE;
    for (int slot = 0; slot < args.slots; slot++) {
        int at = slot * args.shapes + shape;
        float held = greater(urgency(shape, lane_partners[at]),
                             lane_pairs[at].cold == 0 ? LOADED_NEXT : 0.0);
        if (held < least) {
            least = held;
            loser = slot;
        }
    }
    return loser;
}

int add_found(int shape, int count) {
    int news = lane_search_extent[0].count == 0u ? 0 : lane_found_count[shape];
    int vacant = 0, dropped = news > args.slots ? news - args.slots : 0;
    for (int index = 0; index < news && index < args.slots; index++) {
        int other = lane_found[index * args.shapes + shape];
        while (vacant < count && lane_partners[vacant * args.shapes + shape] != BODIES_NONE)
            vacant++;
        int slot = vacant < args.slots ? vacant : least_urgent(shape, other);
        dropped += vacant < args.slots ? 0 : 1;
        if (slot == BODIES_NONE)
            continue;
        lane_partners[slot * args.shapes + shape] = other;
        lane_pairs[slot * args.shapes + shape] = bodies_pair_state(BODIES_NONE, BODIES_NONE, 1, 0);
        count += slot == count ? 1 : 0;
    }
    if (dropped > 0) {
        lane_proxies[shape].crowded = 1;
        atomicMax(lane_crowded[0], uint(dropped));
    }
    return count;
}

void main() {
    int shape = this_element();
    if (shape >= int(lane_shape_extent[0].count))
        return;
    int count = add_found(shape, drop_parted(shape));
    int due = 0;
    uint places = 0u;
    for (int slot = 0; slot < count; slot++) {
        int at = slot * args.shapes + shape, other = lane_partners[at];
        if (other != BODIES_NONE &&
            ((flags_of_pair(shape, other) & (PROXY_AWAKE | PROXY_MOVED)) != 0 ||
             lane_pairs[at].points == BODIES_NONE)) {
            due |= 1 << slot;
            places++;
        }
    }
    lane_memory_count[shape] = count;
    lane_chosen[shape] = due;
    lane_wanted[shape] = places;
    for (int way = 0; way < OCCLUDER_WAYS; way++)
        lane_occluders[shape * OCCLUDER_WAYS + way] = 0u;
}
