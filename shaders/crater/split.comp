#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/layout.h"

STAGE(crater_split_params, CRATER_SPLIT)
#include "crater/cost.glsl"

struct wedge {
    ivec3 d, a, b;
    ivec3 signs;
};

struct ray {
    int d, a, b;
    ivec3 at;    // the same, in the world
    uint energy; // 0 once it has died
    uint cost;   // of the voxel last entered
};

ivec3 along_axis(uint axis, ivec3 signs) {
    return ivec3(axis == 0u ? signs.x : 0, axis == 1u ? signs.y : 0, axis == 2u ? signs.z : 0);
}

wedge wedge_of(uint index) {
    ivec3 signs = 1 - 2 * ivec3(uvec3(index, index >> 1, index >> 2) & 1u);
    uint major = index >> 4, swapped = index >> 3 & 1u;
    return wedge(along_axis(major, signs), along_axis((major + 1u + swapped) % 3u, signs),
                 along_axis((major + 2u - swapped) % 3u, signs), signs);
}

ivec3 voxel_of(wedge frame, ray r) {
    return vector_of(args.job.burst) + r.d * frame.d + r.a * frame.a + r.b * frame.b;
}

int drift(uint slope, int half_steps) {
    return int((slope * uint(half_steps) + (1u << args.level) - 1u) >> (args.level + 1u));
}

bool is_out_of_range(ray r) {
    return r.d * r.d + r.a * r.a + r.b * r.b >= args.job.radius * args.job.radius;
}

int room_in_brick(int at, int direction) {
    return (direction < 0 ? at : ~at) & CRATER_BRICK_LAST;
}

ivec3 nearest_inside(ivec3 at) {
    return max(min(at, vector_of(args.job.size) - 1), 0);
}

int clear_steps(ivec3 near, ivec3 signs) {
    int clearance = int(lane_clearances[brick_of(near)]);
    if (clearance == 0)
        return 0;
    return (clearance - 1) * CRATER_BRICK_SIDE +
           min(room_in_brick(near.x, signs.x),
               min(room_in_brick(near.y, signs.y), room_in_brick(near.z, signs.z)));
}

void enter(inout ray r, ivec3 step, uint distance) {
    r.at += step;
    if (r.energy == 0u || is_out_of_range(r)) {
        r.energy = 0u;
        return;
    }
    uint block = is_inside(r.at) ? block_at(r.at) : 0u;
    r.cost = block != 0u ? cost_of(block, distance) : 0u;
    if (r.cost >= r.energy)
        r.energy = 0u;
    else if (block != 0u)
        MARK(lane_marked, r.at);
}

void spend(inout ray r, uint energy) {
    r.energy = energy < r.energy ? r.energy - energy : 0u;
}

uint energy_at_burst() {
    ray r = ray(0, 0, 0, vector_of(args.job.burst),
                CRATER_ENERGY_PER_RADIUS * uint(args.job.radius), 0u);
    enter(r, ivec3(0), 0u);
    spend(r, r.cost / 2u);
    return r.energy;
}

void step_aside(wedge frame, inout ray r, int a, int b, uint distance) {
    if (a > r.a) {
        r.a++;
        enter(r, frame.a, distance);
    }
    if (b > r.b) {
        r.b++;
        enter(r, frame.b, distance);
    }
}

uint energy_left(wedge frame, uint i, uint j, uint energy) {
    int side = 1 << args.level;
    uint length =
        whole_root((uint(side * side) + i * i + j * j) << 2u * (CRATER_LENGTH_BITS - args.level));
    ray r = ray(side / 2, int(i / 2u), int(j / 2u), ivec3(0), energy, 0u);
    r.at = voxel_of(frame, r);
    while (r.energy != 0u && r.d < side) {
        if (has_left(r.at, frame.signs))
            return 0u;
        int clear = clear_steps(nearest_inside(r.at), frame.signs);
        if (clear > 0) {
            r.d = min(r.d + clear, side);
            r.a = drift(i, 2 * r.d);
            r.b = drift(j, 2 * r.d);
            r.at = voxel_of(frame, r);
            r.energy = is_out_of_range(r) ? 0u : r.energy;
            continue;
        }
        uint distance = min(uint(r.d + 1) * length >> CRATER_LENGTH_BITS, uint(args.job.radius));
        int middle = 2 * r.d + 1;
        step_aside(frame, r, drift(i, middle), drift(j, middle), distance);
        r.d++;
        enter(r, frame.d, distance);
        step_aside(frame, r, drift(i, middle + 1), drift(j, middle + 1), distance);
        spend(r, r.cost * length >> CRATER_LENGTH_BITS);
    }
    return r.energy;
}

uint row_start(uint i) {
    return i * (i + 1u) / 2u;
}

void main() {
    uint element;
    if (!find_element(element))
        return;
    uint side = 1u << args.level, rays = CRATER_WEDGE_RAYS(side);
    uint index = element / rays, number = element % rays;
    uint i = (whole_root(8u * number + 1u) - 1u) / 2u, j = number - row_start(i);
    uint parents = args.parents + index * CRATER_WEDGE_RAYS(side / 2u) + row_start(i / 2u);
    wedge frame = wedge_of(index);
    uint energy = args.level != 0u ? lane_rays[parents + j / 2u] : energy_at_burst();
    if (energy != 0u)
        energy = energy_left(frame, i, j, energy);
    if (args.is_last == 0u)
        lane_rays[args.children + element] = energy;
}
