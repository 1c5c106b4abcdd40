// P2G.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_params, LAB_SCATTER)

#include "lab/particle.glsl"

// Fixed corotated stress less the gas's push, weakened by the crack. It is symmetric.
matrix stress_of(lab_object object, matrix f, float pressure, float crack) {
    vec2 turn = unit2(vec2(f.xx + f.yy, f.yx - f.xy));
    matrix strain = matrix(f.xx - turn.x, f.xy + turn.y, f.yx - turn.y, f.yy - turn.x);
    float volume = determinant2(f);
    float swelling = (object.bulk * (volume - 1.0) - object.inflation * pressure) * volume;
    float strength =
        lerp(1.0, object.softness,
             smooth_step(edges(LAB_SOFTENING_START, LAB_SOFTENING_INVERSE_WIDTH), crack));
    float xx = object.shear * (strain.xx * f.xx + strain.xy * f.xy) + swelling;
    float xy = object.shear * (strain.xx * f.yx + strain.xy * f.yy);
    float yy = object.shear * (strain.yx * f.yx + strain.yy * f.yy) + swelling;
    return matrix(xx * strength, xy * strength, xy * strength, yy * strength);
}

void give(int node, vec2 momentum, bool vented, float across, float up) {
    float weight = across * up;
    int mass = to_fixed(across * (LAB_MASS_SCALE * up)); // scaled first, which RADV cannot fuse
    atomicAdd(lane_grid[LAB_SUMS * node + LAB_MOMENTUM_X], to_fixed(momentum.x * weight));
    atomicAdd(lane_grid[LAB_SUMS * node + LAB_MOMENTUM_Y], to_fixed(momentum.y * weight));
    atomicAdd(lane_grid[LAB_SUMS * node + LAB_MASS], mass);
    if (!vented)
        atomicAdd(lane_grid[LAB_SUMS * node + LAB_UNVENTED_MASS], mass);
}

void main() {
    int particle = this_element();
    if (!EXISTS(particle) || (lane_status[particle] & LAB_GONE) != 0)
        return;
    vec2 position = confined(args, LOAD2(lane_position, args.stride, particle));
    spline across = spline_at(position.x), up = spline_at(position.y);
    matrix affine = LOAD_MATRIX(lane_affine, particle);
    matrix stress =
        stress_of(lane_objects[lane_owner[particle]], LOAD_MATRIX(lane_deformation, particle),
                  lane_pressure[particle], lane_jp[particle]);
    vec2 per_column = vec2(affine.xx - stress.xx, affine.yx - stress.yx);
    vec2 per_row = vec2(affine.xy - stress.xy, affine.yy - stress.yy);
    vec2 first = LOAD2(lane_velocity, args.stride, particle) -
                 (per_column * across.offset + per_row * up.offset);

    float slope = (magnitude(per_column.x) + magnitude(per_column.y)) +
                  (magnitude(per_row.x) + magnitude(per_row.y));
    bool wild = beyond((magnitude(first.x) + magnitude(first.y)) + 2.0 * slope, LAB_SPEED_LIMIT);
    float scale = wild ? 0.0 : LAB_MOMENTUM_SCALE;
    bool vented = (lane_status[particle] & LAB_VENTED) != 0;

    vec2 row_start = first * scale;
    for (int row = 0; row < 3; row++) {
        vec2 momentum = row_start;
        for (int column = 0; column < 3; column++) {
            give((up.node + row) * args.node_pitch + across.node + column, momentum, vented,
                 across.weight[column], up.weight[row]);
            momentum += per_column * scale;
        }
        row_start += per_row * scale;
    }
    if (wild)
        REPORT_FAULT(args.speed_fault);
}
