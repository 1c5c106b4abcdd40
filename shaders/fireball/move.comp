#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/fireball/layout.h"

STAGE(fireball_params, FIREBALL_MOVE)

#include "fireball/particle.glsl"

float moved_along(int axis, int cells, int particle, bool inside, int cell) {
    int element = axis * args.stride + particle;
    float from = lane_position[element], speed = inside ? lane_velocity[element] : 0.0;
    float reach = lane_air_room[cell] * FIREBALL_REACH;
    float to = clamped(from + clamped(speed * args.cells_per_speed, -reach, reach), 0.5,
                       float(cells) + 1.5);
    if (reach <= 0.0) {
        speed = 0.0;
    } else if (inside &&
               lane_air_room[cell + (int(to) - int(from)) * AIR_STEP(args.grid, axis)] <= 0.0) {
        to = to > from ? float(int(to)) - FIREBALL_SKIN : float(int(to) + 1) + FIREBALL_SKIN;
        speed = 0.0;
    }
    lane_position[element] = to;
    lane_velocity[element] = speed;
    return to;
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int particle = this_element();
    vec3 position = LOAD3(lane_position, args.stride, particle);
    ivec3 cells = ivec3(grid.columns, grid.rows, grid.layers);
    bool inside = is_in_world(grid, position);
    for (int axis = 0; axis < AXES; axis++)
        position[axis] =
            moved_along(axis, cells[axis], particle, inside, cell_under(grid, position));
}
