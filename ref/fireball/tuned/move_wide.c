/* fireball.move, a register of particles at a time. The room of the cell where a particle lands is
 * also that from which it sets out along the next axis. */
#include "ref/fireball/tuned/particles.h"

typedef struct {
    int cell[WIDTH];
    ints inside;
    floats room;
} whereabouts;

INLINE void move_along(const fireball_move_wide_lanes *lane, const fireball_params *args, int axis,
                       int particle, whereabouts *now) {
    const air_grid grid = args->grid;
    const int cells = axis == 0 ? grid.columns : axis == 1 ? grid.rows : grid.layers;
    float *position = lane->position + axis * args->stride + particle,
          *velocity = lane->velocity + axis * args->stride + particle;
    const floats from = load_floats(position), speed = where(now->inside, load_floats(velocity));
    const floats to =
        wide_clamped(from + within(speed * args->cells_per_speed, now->room * FIREBALL_REACH), 0.5f,
                     (float)cells + 1.5f);
    const ints row_start = load_ints(now->cell) - truncated(from) * AIR_STEP(grid, axis);
    store_ints(now->cell, row_start + truncated(to) * AIR_STEP(grid, axis));
    now->room = gather_floats(lane->air_room, now->cell);
    const ints blocked = now->inside & (now->room <= 0.0f);
    store_floats(position, to);
    store_floats(velocity, where(~blocked, speed));
    if (!is_any(blocked))
        return;
    const floats stop = floats_from(truncated(to)) +
                        wide_pick(to > from, splat(-FIREBALL_SKIN), splat(1.0f + FIREBALL_SKIN));
    const floats reached = wide_pick(blocked, stop, to);
    store_floats(position, reached);
    store_ints(now->cell, row_start + truncated(reached) * AIR_STEP(grid, axis));
    now->room = gather_floats(lane->air_room, now->cell);
}

INLINE void move_block(const fireball_move_wide_lanes *lane, const fireball_params *args, int first,
                       int registers, bool deep) {
    const int axes = deep ? 3 : 2;
    whereabouts now[BLOCK / WIDTH];
    for (int i = 0; i < registers; i++) {
        const wide3 at = wide_load3(lane->position, args->stride, first + i * WIDTH, deep);
        now[i].inside = are_in_world(args->grid, at, deep);
        store_ints(now[i].cell, cells_under(args->grid, at));
        now[i].room = gather_floats(lane->air_room, now[i].cell);
    }
    UNROLL
    for (int axis = 0; axis < axes; axis++)
        for (int i = 0; i < registers; i++)
            move_along(lane, args, axis, first + i * WIDTH, &now[i]);
}

REF_TUNED_STAGE(fireball, move_wide, PARTICLE_GRAIN) {
    const int end = work.begin + in_whole_registers(work.end - work.begin);
    for (int first = work.begin; first < end; first += BLOCK) {
        const int registers = (end - first < BLOCK ? end - first : BLOCK) / WIDTH;
        if (args->grid.slab)
            move_block(lane, args, first, registers, true);
        else
            move_block(lane, args, first, registers, false);
    }
    RUN_PLAIN(fireball, move, FIREBALL_MOVE, args, end, work.end);
}
