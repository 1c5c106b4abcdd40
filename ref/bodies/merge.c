/* Pair management. Drops each shape's pairs whose boxes have parted, gives slots to its new ones,
 * and chooses those that the narrow phase must look at. */
#include "ref/bodies/pairing.h"
#include "ref/common/atomics.h"

#define LOADED_NEXT 1e6f /* m: the urgency of a pair that bears a load */

INLINE int flags_of_pair(const bodies_merge_lanes *lane, int shape, int other) {
    return lane->proxies[shape].flags | lane->proxies[other].flags;
}

/* Returns the slots that are still in use. */
INLINE int drop_parted(const bodies_merge_lanes *lane, const bodies_params *args, int shape) {
    int count = 0;
    for (int slot = 0; slot < lane->memory_count[shape]; slot++) {
        const int at = slot * args->shapes + shape, other = lane->partners[at];
        if (other == BODIES_NONE)
            continue;
        const int flags = flags_of_pair(lane, shape, other);
        if (((flags & PROXY_MOVED) != 0 || lane->proxies[shape].cell == BODIES_NO_CELL ||
             lane->proxies[other].cell == BODIES_NO_CELL) &&
            !may_collide(lane->proxies, lane->boxes, shape, other)) {
            lane->partners[at] = BODIES_NONE;
            continue;
        }
        if ((flags & PROXY_REMADE) != 0)
            lane->pairs[at] =
                (bodies_pair_state){BODIES_NONE, BODIES_NONE, lane->pairs[at].cold, 0};
        count = slot + 1;
    }
    return count;
}

/* In a shape whose slots are all taken: that of the least urgent pair, unless the new one is. */
static int least_urgent(const bodies_merge_lanes *lane, const bodies_params *args, int shape,
                        int other) {
    float least = urgency(lane->proxies, lane->boxes, shape, other);
    int loser = BODIES_NONE;
    for (int slot = 0; slot < args->slots; slot++) {
        const int at = slot * args->shapes + shape;
        const float held = greater(urgency(lane->proxies, lane->boxes, shape, lane->partners[at]),
                                   lane->pairs[at].cold == 0 ? LOADED_NEXT : 0.0f);
        if (held < least) {
            least = held;
            loser = slot;
        }
    }
    return loser;
}

/* Returns the slots that are then in use. */
INLINE int add_found(const bodies_merge_lanes *lane, const bodies_params *args, int shape,
                     int count) {
    const int news = lane->search_extent[0].count == 0u ? 0 : lane->found_count[shape];
    int vacant = 0, dropped = news > args->slots ? news - args->slots : 0;
    for (int index = 0; index < news && index < args->slots; index++) {
        const int other = lane->found[index * args->shapes + shape];
        while (vacant < count && lane->partners[vacant * args->shapes + shape] != BODIES_NONE)
            vacant++;
        const int slot = vacant < args->slots ? vacant : least_urgent(lane, args, shape, other);
        dropped += vacant < args->slots ? 0 : 1;
        if (slot == BODIES_NONE)
            continue;
        lane->partners[slot * args->shapes + shape] = other;
        lane->pairs[slot * args->shapes + shape] =
            (bodies_pair_state){BODIES_NONE, BODIES_NONE, 1, 0};
        count += slot == count ? 1 : 0;
    }
    if (dropped > 0) {
        lane->proxies[shape].crowded = 1;
        atomic_max(&lane->crowded[0], (uint)dropped);
    }
    return count;
}

REF_STAGE(bodies, merge, 256) {
    for (int shape = work.begin; shape < work.end; shape++) {
        const int count = add_found(lane, args, shape, drop_parted(lane, args, shape));
        int due = 0;
        uint places = 0u;
        for (int slot = 0; slot < count; slot++) {
            const int at = slot * args->shapes + shape, other = lane->partners[at];
            if (other != BODIES_NONE &&
                ((flags_of_pair(lane, shape, other) & (PROXY_AWAKE | PROXY_MOVED)) != 0 ||
                 lane->pairs[at].points == BODIES_NONE)) {
                due |= 1 << slot;
                places++;
            }
        }
        lane->memory_count[shape] = count;
        lane->chosen[shape] = due;
        lane->wanted[shape] = places;
        for (int way = 0; way < OCCLUDER_WAYS; way++)
            lane->occluders[shape * OCCLUDER_WAYS + way] = 0u;
    }
}
