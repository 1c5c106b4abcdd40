// G2P.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_params, LAB_GATHER)

#include "lab/particle.glsl"

// Three values weighted by a spline: their mean, and their first moment about the particle.
struct weighed {
    vec2 mean, moment;
};

weighed weigh(spline along, vec2 low, vec2 middle, vec2 high) {
    vec2 centre = middle * along.weight[1], far = high * along.weight[2];
    vec2 mean = (low * along.weight[0] + centre) + far;
    return weighed(mean, (centre + (far + far)) - mean * along.offset);
}

vec2 node_velocity(int node) {
    return vec2(lane_flow[2 * node], lane_flow[2 * node + 1]);
}

weighed weigh_row(spline across, int row) {
    int node = row * args.node_pitch + across.node;
    return weigh(across, node_velocity(node), node_velocity(node + 1), node_velocity(node + 2));
}

matrix stretched(matrix f, matrix affine, float cells_per_speed) {
    return matrix(f.xx + cells_per_speed * (affine.xx * f.xx + affine.xy * f.yx),
                  f.xy + cells_per_speed * (affine.xx * f.xy + affine.xy * f.yy),
                  f.yx + cells_per_speed * (affine.yx * f.xx + affine.yy * f.yx),
                  f.yy + cells_per_speed * (affine.yx * f.xy + affine.yy * f.yy));
}

float toward(float entry, float target, float rate) {
    return clamped(lerp(entry, target, rate), -LAB_STRETCH_LIMIT, LAB_STRETCH_LIMIT);
}

// Whole material also tears when it is turned inside out.
bool tears(matrix f, bool is_fragment) {
    float stretch = (f.xx * f.xx + f.xy * f.xy) + (f.yx * f.yx + f.yy * f.yy);
    return is_fragment ? stretch > LAB_FRAGMENT_STRETCH
                       : stretch > LAB_TEARING_STRETCH || determinant2(f) < 0.0;
}

// A fragment, or a fluid, keeps its volume and loses its shape. What tears loses both at once.
matrix forgotten(lab_object object, matrix f, float seed, float crack) {
    bool is_fragment = crack > object.forget_above, torn = tears(f, is_fragment);
    float rate = torn ? 1.0 : is_fragment ? by_seed(object.forget_rate, seed) : 0.0;
    float side =
        torn ? 1.0 : root(clamped(determinant2(f), LAB_LEAST_VOLUME, object.largest_volume));
    return matrix(toward(f.xx, side, rate), toward(f.xy, 0.0, rate), toward(f.yx, 0.0, rate),
                  toward(f.yy, side, rate));
}

// Returns the affine matrix as it was stored.
matrix gather(int particle) {
    vec2 position = confined(args, LOAD2(lane_position, args.stride, particle));
    spline across = spline_at(position.x), up = spline_at(position.y);
    weighed low = weigh_row(across, up.node), middle = weigh_row(across, up.node + 1),
            high = weigh_row(across, up.node + 2);
    weighed velocity = weigh(up, low.mean, middle.mean, high.mean);
    vec2 per_column = weigh(up, low.moment, middle.moment, high.moment).mean * 4.0;
    vec2 per_row = velocity.moment * 4.0;
    matrix affine = matrix(canonical(per_column.x), canonical(per_row.x), canonical(per_column.y),
                           canonical(per_row.y));
    STORE2(lane_velocity, args.stride, particle, velocity.mean);
    STORE_MATRIX(lane_affine, particle, affine);
    return affine;
}

void deform(int particle, matrix affine) {
    matrix f = stretched(LOAD_MATRIX(lane_deformation, particle), affine, args.cells_per_speed);
    f = forgotten(lane_objects[lane_owner[particle]], f, TRAIT(LAB_SEED, particle),
                  lane_jp[particle]);
    STORE_MATRIX(lane_deformation, particle, f);
}

void main() {
    int particle = this_element();
    if (EXISTS(particle))
        deform(particle, gather(particle));
}
