// The twin of ref/fireball/particle.h.
#include "air/grid.glsl"

int cell_under(air_grid grid, vec3 position) {
    return cell_at(grid, ivec3(position));
}

bool is_within(float coordinate, int cells) {
    return coordinate >= 1.0 && int(coordinate) <= cells;
}

bool is_in_world(air_grid grid, vec3 position) {
    return is_within(position.x, grid.columns) && is_within(position.y, grid.rows) &&
           (!DEEP || is_within(position.z, grid.layers));
}
