/* Moves a particle along one axis after another, each time by less than its cell's room. Only the
 * cell where it lands can then be solid, so it passes no wall at any speed. One that a
 * wall has closed over stays where it is. */
#include "ref/fireball/particle.h"

/* Returns the new coordinate. `cell` is the one that the particle is in. */
INLINE float moved_along(const fireball_move_lanes *lane, const fireball_params *args, int axis,
                         int cells, int particle, int inside, int cell) {
    const int element = axis * args->stride + particle;
    const float from = lane->position[element], speed = pick(inside, lane->velocity[element], 0.0f);
    const float reach = lane->air_room[cell] * FIREBALL_REACH;
    const float to = clamped(from + clamped(speed * args->cells_per_speed, -reach, reach), 0.5f,
                             (float)cells + 1.5f);
    const int blocked =
        inside & (reach > 0.0f) &
        (lane->air_room[cell + ((int)to - (int)from) * AIR_STEP(args->grid, axis)] <= 0.0f);
    const float stop = (float)(int)to + pick(to > from, -FIREBALL_SKIN, 1.0f + FIREBALL_SKIN);
    const float reached = pick(blocked, stop, to);
    lane->position[element] = reached;
    lane->velocity[element] = pick(blocked | (reach <= 0.0f), 0.0f, speed);
    return reached;
}

INLINE void move(const fireball_move_lanes *lane, const fireball_params *args, int particle,
                 bool deep) {
    const air_grid grid = args->grid;
    const vec3 from = load3(lane->position, args->stride, particle, deep);
    const int inside = is_in_world(grid, from, deep);
    const float x =
        moved_along(lane, args, 0, grid.columns, particle, inside, cell_under(grid, from));
    const float y = moved_along(lane, args, 1, grid.rows, particle, inside,
                                cell_under(grid, (vec3){x, from.y, from.z}));
    if (deep)
        moved_along(lane, args, 2, grid.layers, particle, inside,
                    cell_under(grid, (vec3){x, y, from.z}));
}

GRID_STAGE(fireball, move, PARTICLE_GRAIN) {
    SIMD
    for (int particle = work.begin; particle < work.end; particle++)
        move(lane, args, particle, deep);
}
