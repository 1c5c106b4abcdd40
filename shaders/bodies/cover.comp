// Greedy box cover.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/ground_layout.h"

STAGE(bodies_params, BODIES_COVER)

#include "bodies/nearest.glsl"
#include "bodies/voxels.glsl"

#define PROJECTIONS 2

#define LOAD_SPAN(stored)                                    \
    span(ivec3(stored.low[0], stored.low[1], stored.low[2]), \
         ivec3(stored.high[0], stored.high[1], stored.high[2]))
#define STORE_SPAN(stored, value)             \
    for (int axis = 0; axis < 3; axis++) {    \
        stored.low[axis] = value.low[axis];   \
        stored.high[axis] = value.high[axis]; \
    }

span tile_of(int shape, int tile) {
    return LOAD_SPAN(lane_tilings[shape].tiles[tile]);
}

bool is_empty(span a) {
    return a.low.x >= a.high.x || a.low.y >= a.high.y || a.low.z >= a.high.z;
}

span common_to(span a, span b) {
    return span(max(a.low, b.low), min(a.high, b.high));
}

bool is_same(span a, span b) {
    ivec3 differing = (a.low ^ b.low) | (a.high ^ b.high);
    return (differing.x | differing.y | differing.z) == 0;
}

bool is_solid(span a) {
    int count = a.high.x - a.low.x;
    for (int y = a.low.y; y < a.high.y; y++)
        for (int z = a.low.z; z < a.high.z; z++)
            if (ground_row(a.low.x, y, z, count) != low_bits(count))
                return false;
    return true;
}

span grown(span tile, span window) {
    for (int face = 0; face < 6;) {
        int axis = (3 - face / 2) % 3, at = face % 2 != 0 ? tile.high[axis] : tile.low[axis] - 1;
        span layer = tile;
        layer.low[axis] = at;
        layer.high[axis] = at + 1;
        if (at >= window.low[axis] - BODIES_TILE_MARGIN &&
            at < window.high[axis] + BODIES_TILE_MARGIN && is_solid(layer))
            tile = span(min(tile.low, layer.low), max(tile.high, layer.high));
        else
            face++;
    }
    return tile;
}

void set_tile(int shape, int tile, span voxels) {
    int index = BODIES_TILE(args.shapes, shape, tile);
    if (is_same(tile_of(shape, tile), voxels))
        return;
    STORE_SPAN(lane_tilings[shape].tiles[tile], voxels)
    lane_tilings[shape].fresh = 1;
    lane_proxies[index] = bodies_proxy(is_empty(voxels) ? BODIES_NO_CELL : 0u,
                                       PROXY_STATIC | PROXY_MOVED | PROXY_REMADE, args.ground, 0);
    box filled = box_of(voxels);
    STORE_VECTOR(lane_boxes, 1, index * BODIES_BOX_WORDS, filled.low);
    STORE_VECTOR(lane_boxes, 1, index * BODIES_BOX_WORDS + 3, filled.high);
    lane_solids[index] = shape_of(filled, args.ground);
}

void keep_tiles(int shape, span window) {
    for (int tile = 0; tile < BODIES_TILES; tile++) {
        span kept = common_to(tile_of(shape, tile), window);
        bool lasts = !is_empty(kept) && (lane_shaken[0] == 0 || is_solid(kept));
        for (int earlier = 0; lasts && earlier < tile; earlier++)
            lasts = !is_same(common_to(kept, tile_of(shape, earlier)), kept);
        set_tile(shape, tile, lasts ? grown(kept, window) : NO_SPAN);
    }
}

uint covered(int shape, run_walk walk) {
    span row = {ivec3(walk.window.low.x, walk.y, walk.z),
                ivec3(walk.window.high.x, walk.y + 1, walk.z + 1)};
    uint bits = 0u;
    for (int tile = 0; tile < BODIES_TILES; tile++) {
        span part = common_to(tile_of(shape, tile), row);
        if (!is_empty(part))
            bits |= low_bits(part.high.x - part.low.x) << (part.low.x - row.low.x);
    }
    return bits;
}

float distance_to(int shape, span voxels) {
    bodies_shape solid = lane_shapes[shape];
    frame place = LOAD_FRAME(lane_pose, args.stride, solid.body);
    vec3 shift =
        capped3(LOAD_VECTOR(lane_motion, args.stride, solid.body), args.max_speed) * args.step;
    box now = box_of(voxels);
    box swept = joined(now, box(now.low - shift, now.high - shift));
    vec3 on_shape = out_of(place, solid.middle), on_voxels = on_shape;
    for (int round = 0; round < PROJECTIONS; round++) {
        on_voxels = lesser3(greater3(on_shape, swept.low), swept.high);
        on_shape = out_of(place, nearest_on_core(solid, into(place, on_voxels)));
    }
    return root(square3(on_shape - on_voxels));
}

struct vacancy {
    int tile;
    float distance;
};

vacancy find_vacancy(int shape) {
    for (int tile = 0; tile < BODIES_TILES; tile++)
        if (is_empty(tile_of(shape, tile)))
            return vacancy(tile, BODIES_HUGE);
    vacancy furthest = {0, 0.0};
    for (int tile = 0; tile < BODIES_TILES; tile++) {
        float distance = distance_to(shape, tile_of(shape, tile));
        if (distance > furthest.distance + BODIES_SLOP)
            furthest = vacancy(tile, distance);
    }
    return furthest;
}

void add_tiles(int shape, span window) {
    vacancy next = {BODIES_NONE, 0.0};
    lane_tilings[shape].crowded = 0;
    for (run_walk walk = walk_in(window); find_row(walk);) {
        walk.left &= ~covered(shape, walk);
        if (walk.left == 0u)
            continue;
        span run = take_run(walk.left, window.low.x, walk.y, walk.z);
        if (next.tile == BODIES_NONE)
            next = find_vacancy(shape);
        if (next.distance < BODIES_HUGE) {
            lane_tilings[shape].crowded = 1;
            if (distance_to(shape, run) + BODIES_SLOP >= next.distance)
                continue;
        }
        set_tile(shape, next.tile, grown(run, window));
        next.tile = BODIES_NONE;
    }
}

span window_of(int shape) {
    bodies_proxy proxy = lane_proxies[shape];
    if ((proxy.flags & PROXY_MASSIVE) == 0)
        return NO_SPAN;
    return window_for(load_box(shape), out_of(LOAD_FRAME(lane_pose, args.stride, proxy.body),
                                              lane_shapes[shape].middle));
}

void main() {
    int shape = this_element();
    if (shape >= int(lane_shape_extent[0].count))
        return;
    bodies_proxy proxy = lane_proxies[shape];
    bool moved = (proxy.flags & PROXY_MOVED) != 0;
    bool due = lane_shaken[0] != 0 ||
               (lane_tilings[shape].crowded != 0 && (proxy.flags & PROXY_AWAKE) != 0);
    for (int tile = 0; lane_tilings[shape].fresh != 0 && tile < BODIES_TILES; tile++)
        lane_proxies[BODIES_TILE(args.shapes, shape, tile)].flags = PROXY_STATIC;
    lane_tilings[shape].fresh = 0;
    lane_solids[shape] = lane_shapes[shape];
    span old = LOAD_SPAN(lane_tilings[shape].window), window = moved ? window_of(shape) : old;
    if (!due && is_same(window, old))
        return;
    STORE_SPAN(lane_tilings[shape].window, window)
    keep_tiles(shape, window);
    add_tiles(shape, window);
    if (lane_tilings[shape].fresh == 0)
        return;
    atomicOr(lane_activity[BODIES_ANY_MOVED], 1);
    if (!moved && lane_island[proxy.body] != BODIES_AWAKE)
        atomicOr(lane_alarm[lane_island[proxy.body]], 1);
}
