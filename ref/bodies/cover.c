/* Greedy box cover. Covers the solid voxels in a shape's window with tiles. Each is grown as far as
 * it will go, over the others too, so that a flat floor has no seam. A tile keeps its place while
 * it lasts, and so its contact's warm start. If there are too few, the nearest voxels get them. A
 * sleeper whose tiles change with the ground has its alarm raised. */
#include "ref/bodies/flags.h"
#include "ref/bodies/nearest.h"
#include "ref/bodies/voxels.h"

#define PROJECTIONS 2

INLINE bool is_empty(bodies_span span) {
    return span.low[0] >= span.high[0] || span.low[1] >= span.high[1] ||
           span.low[2] >= span.high[2];
}

INLINE bodies_span common_to(bodies_span a, bodies_span b) {
    for (int axis = 0; axis < 3; axis++) {
        a.low[axis] = most_int(a.low[axis], b.low[axis]);
        a.high[axis] = least_int(a.high[axis], b.high[axis]);
    }
    return a;
}

INLINE bool is_same(bodies_span a, bodies_span b) {
    bool same = true;
    for (int axis = 0; axis < 3; axis++)
        same &= a.low[axis] == b.low[axis] && a.high[axis] == b.high[axis];
    return same;
}

INLINE bool is_solid(const bodies_cover_lanes *lane, bodies_span span) {
    const int count = span.high[0] - span.low[0];
    for (int y = span.low[1]; y < span.high[1]; y++)
        for (int z = span.low[2]; z < span.high[2]; z++)
            if (ground_row(lane->ground_frame, lane->ground_solid, span.low[0], y, z, count) !=
                low_bits(count))
                return false;
    return true;
}

/* Along x, then z, then y. */
static bodies_span grown(const bodies_cover_lanes *lane, bodies_span tile, bodies_span window) {
    for (int face = 0; face < 6;) {
        const int axis = (3 - face / 2) % 3, at = face % 2 ? tile.high[axis] : tile.low[axis] - 1;
        bodies_span layer = tile;
        layer.low[axis] = at;
        layer.high[axis] = at + 1;
        if (at >= window.low[axis] - BODIES_TILE_MARGIN &&
            at < window.high[axis] + BODIES_TILE_MARGIN && is_solid(lane, layer)) {
            tile.low[axis] = least_int(tile.low[axis], at);
            tile.high[axis] = most_int(tile.high[axis], at + 1);
        } else {
            face++;
        }
    }
    return tile;
}

static void set_tile(const bodies_cover_lanes *lane, const bodies_params *args, int shape, int tile,
                     bodies_span span) {
    const int index = BODIES_TILE(args->shapes, shape, tile);
    if (is_same(lane->tilings[shape].tiles[tile], span))
        return;
    lane->tilings[shape].tiles[tile] = span;
    lane->tilings[shape].fresh = 1;
    lane->proxies[index] =
        (bodies_proxy){is_empty(span) ? BODIES_NO_CELL : 0u,
                       PROXY_STATIC | PROXY_MOVED | PROXY_REMADE, args->ground, 0};
    const box filled = box_of(lane->ground_frame, span);
    store_vector(lane->boxes, 1, index * BODIES_BOX_WORDS, filled.low);
    store_vector(lane->boxes, 1, index * BODIES_BOX_WORDS + 3, filled.high);
    lane->solids[index] = shape_of(filled, args->ground);
}

/* Grows each tile again from what it has in the window, unless an earlier one covers that. */
INLINE void keep_tiles(const bodies_cover_lanes *lane, const bodies_params *args, int shape,
                       bodies_span window) {
    const bodies_span *tiles = lane->tilings[shape].tiles;
    for (int tile = 0; tile < BODIES_TILES; tile++) {
        const bodies_span kept = common_to(tiles[tile], window);
        bool lasts = !is_empty(kept) && (lane->shaken[0] == 0 || is_solid(lane, kept));
        for (int earlier = 0; lasts && earlier < tile; earlier++)
            lasts = !is_same(common_to(kept, tiles[earlier]), kept);
        set_tile(lane, args, shape, tile, lasts ? grown(lane, kept, window) : NO_SPAN);
    }
}

/* The voxels of the present row that tiles cover. */
INLINE uint covered(const bodies_span *tiles, const run_walk *walk) {
    const bodies_span row = {{walk->window.low[0], walk->y, walk->z},
                             {walk->window.high[0], walk->y + 1, walk->z + 1}};
    uint bits = 0u;
    for (int tile = 0; tile < BODIES_TILES; tile++) {
        const bodies_span part = common_to(tiles[tile], row);
        if (!is_empty(part))
            bits |= low_bits(part.high[0] - part.low[0]) << (part.low[0] - row.low[0]);
    }
    return bits;
}

/* About how near the shape's core comes to some voxels in this substep, by alternating projection.
 */
static float distance_to(const bodies_cover_lanes *lane, const bodies_params *args, int shape,
                         bodies_span span) {
    const bodies_shape *solid = &lane->shapes[shape];
    const frame place = load_frame(lane->pose, args->stride, solid->body);
    const vec3 shift = scaled3(
        capped3(load_vector(lane->motion, args->stride, solid->body), args->max_speed), args->step);
    const box now = box_of(lane->ground_frame, span);
    const box swept = joined(now, (box){difference3(now.low, shift), difference3(now.high, shift)});
    vec3 on_shape = out_of(place, solid->middle), on_voxels = on_shape;
    for (int round = 0; round < PROJECTIONS; round++) {
        on_voxels = lesser3(greater3(on_shape, swept.low), swept.high);
        on_shape = out_of(place, nearest_on_core(lane->hulls, solid, into(place, on_voxels)));
    }
    return root(square3(difference3(on_shape, on_voxels)));
}

typedef struct {
    int tile; /* BODIES_NONE if it is not known */
    float distance;
} vacancy;

/* The first free tile, which counts as hugely far, or else the furthest. */
INLINE vacancy find_vacancy(const bodies_cover_lanes *lane, const bodies_params *args, int shape) {
    const bodies_span *tiles = lane->tilings[shape].tiles;
    for (int tile = 0; tile < BODIES_TILES; tile++)
        if (is_empty(tiles[tile]))
            return (vacancy){tile, BODIES_HUGE};
    vacancy furthest = {0, 0.0f};
    for (int tile = 0; tile < BODIES_TILES; tile++) {
        const float distance = distance_to(lane, args, shape, tiles[tile]);
        if (distance > furthest.distance + BODIES_SLOP)
            furthest = (vacancy){tile, distance};
    }
    return furthest;
}

INLINE void add_tiles(const bodies_cover_lanes *lane, const bodies_params *args, int shape,
                      bodies_span window) {
    vacancy next = {BODIES_NONE, 0.0f};
    lane->tilings[shape].crowded = 0;
    for (run_walk walk = walk_in(window);
         find_row(lane->ground_frame, lane->ground_solid, &walk);) {
        walk.left &= ~covered(lane->tilings[shape].tiles, &walk);
        if (walk.left == 0u)
            continue;
        const bodies_span run = take_run(&walk.left, window.low[0], walk.y, walk.z);
        if (next.tile == BODIES_NONE)
            next = find_vacancy(lane, args, shape);
        if (next.distance < BODIES_HUGE) {
            lane->tilings[shape].crowded = 1;
            if (distance_to(lane, args, shape, run) + BODIES_SLOP >= next.distance)
                continue;
        }
        set_tile(lane, args, shape, next.tile, grown(lane, run, window));
        next.tile = BODIES_NONE;
    }
}

INLINE bodies_span window_of(const bodies_cover_lanes *lane, const bodies_params *args, int shape) {
    const bodies_proxy proxy = lane->proxies[shape];
    if ((proxy.flags & PROXY_MASSIVE) == 0)
        return NO_SPAN;
    return window_for(
        lane->ground_frame, load_box(lane->boxes, shape),
        out_of(load_frame(lane->pose, args->stride, proxy.body), lane->shapes[shape].middle));
}

REF_STAGE(bodies, cover, 256) {
    for (int shape = work.begin; shape < work.end; shape++) {
        bodies_tiling *own = &lane->tilings[shape];
        const bodies_proxy proxy = lane->proxies[shape];
        const bool moved = (proxy.flags & PROXY_MOVED) != 0;
        const bool due =
            lane->shaken[0] != 0 || (own->crowded != 0 && (proxy.flags & PROXY_AWAKE) != 0);
        for (int tile = 0; own->fresh != 0 && tile < BODIES_TILES; tile++)
            lane->proxies[BODIES_TILE(args->shapes, shape, tile)].flags = PROXY_STATIC;
        own->fresh = 0;
        lane->solids[shape] = lane->shapes[shape];
        const bodies_span window = moved ? window_of(lane, args, shape) : own->window;
        if (!due && is_same(window, own->window))
            continue;
        own->window = window;
        keep_tiles(lane, args, shape, window);
        add_tiles(lane, args, shape, window);
        if (own->fresh == 0)
            continue;
        raise_bits(&lane->activity[BODIES_ANY_MOVED], 1);
        if (!moved && lane->island[proxy.body] != BODIES_AWAKE)
            raise_bits(&lane->alarm[lane->island[proxy.body]], 1);
    }
}
