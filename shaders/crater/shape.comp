#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/layout.h"

STAGE(crater_shape_params, CRATER_SHAPE)
#include "crater/terrain.glsl"

int height_over_burst(ivec3 at, int aside_squared) {
    uint column = uint(at.z * args.job.size.x + at.x);
    int radius = args.job.radius - int(random_bits(args.seed, column, 0u) % (args.raggedness + 1u));
    return int(whole_root(uint(max(radius * radius - aside_squared - 1, 0))));
}

int depth_under_burst(uint half_chord_squared) {
    uint depth =
        min(args.depth + args.deepening * lane_rays[0], CRATER_TENTHS * uint(args.job.radius));
    uint hundredths = CRATER_TENTHS * CRATER_TENTHS;
    return int(whole_root(half_chord_squared * hundredths - 1u) * depth /
               (hundredths * uint(args.job.radius)));
}

void mark_column(ivec3 at) {
    int x = at.x - args.job.burst.x, z = at.z - args.job.burst.z, aside_squared = x * x + z * z;
    int half_chord_squared = args.job.radius * args.job.radius - aside_squared;
    if (half_chord_squared <= 0 || !is_inside(at))
        return;
    int top = args.job.burst.y + height_over_burst(at, aside_squared);
    int bottom = args.job.burst.y - depth_under_burst(uint(half_chord_squared));
    int sheltered = 0;
    for (at.y = min(top, args.job.size.y - 1); at.y >= max(bottom, 0); at.y--) {
        uint block = block_at(at);
        if ((lane_traits[block] & args.resistant) != 0u)
            sheltered = args.spared;
        else if (sheltered > 0)
            sheltered--;
        else if (block != 0u)
            MARK(lane_marked, at);
    }
}

void main() {
    uint column;
    if (!find_element(column))
        return;
    int place = int(column % CRATER_CHUNK_COLUMNS);
    ivec3 chunk = listed_chunk(lane_columns[args.first_column + column / CRATER_CHUNK_COLUMNS]);
    mark_column(ivec3(chunk.x + place % CRATER_CHUNK_SIDE, 0, chunk.z + place / CRATER_CHUNK_SIDE));
}
