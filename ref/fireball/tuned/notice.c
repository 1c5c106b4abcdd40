/* Opens the gate of a substep in still air if a particle would change in it. */
#include "ref/fireball/particle.h"
#include "ref/tuned.h"
#include "systems/fireball/cpu_layout.h"

enum { BLOCK = 1024 };

INLINE int is_past_ghosts(float coordinate, int cells) {
    return (coordinate < 0.5f) | (coordinate > (float)cells + 1.5f);
}

/* fireball.move would put it back among the ghost cells, or out of a solid. */
INLINE int is_misplaced(const float *room, air_grid grid, vec3 at, bool deep) {
    return is_past_ghosts(at.x, grid.columns) | is_past_ghosts(at.y, grid.rows) |
           (deep & is_past_ghosts(at.z, grid.layers)) |
           (is_in_world(grid, at, deep) & (room[cell_under(grid, at)] <= 0.0f));
}

INLINE int changes(const fireball_notice_lanes *lane, const fireball_params *args, uint substep,
                   int particle, bool deep) {
    const vec3 velocity = load3(lane->velocity, args->stride, particle, deep);
    const float fuel = lane->fuel[particle];
    const int stirs = (bits_of(velocity.x) | bits_of(velocity.y) | bits_of(velocity.z) |
                       bits_of(lane->temperature[particle])) != 0;
    const int burns = (fuel != 0.0f) & ((fuel != 1.0f) | (args->ignition <= 0.0f));
    return stirs | burns | (lane->fuse[particle] == substep) |
           is_misplaced(lane->air_room, args->grid,
                        load3(lane->position, args->stride, particle, deep), deep);
}

INLINE int any_changes(const fireball_notice_lanes *lane, const fireball_params *args,
                       thread_share work, bool deep) {
    int any = 0;
    SIMD_OR(any)
    for (int particle = work.begin; particle < work.end; particle++)
        any |= changes(lane, args, work.substep, particle, deep);
    return any;
}

REF_TUNED_STAGE(fireball, notice, PARTICLE_GRAIN) {
    for (int first = work.begin; first < work.end && !is_open(lane->gate); first += BLOCK) {
        const thread_share block = {first, work.end - first < BLOCK ? work.end : first + BLOCK,
                                    work.substep};
        if (args->grid.slab ? any_changes(lane, args, block, true)
                            : any_changes(lane, args, block, false))
            open_gate(lane->gate);
    }
}
