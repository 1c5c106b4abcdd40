/* Emits a blast for each ball that has just caught fire, from where its central particle is. */
#include "ref/fireball/particle.h"

GRID_STAGE(fireball, announce, PARTICLE_GRAIN) {
    for (int berth = work.begin; berth < work.end; berth++) {
        if (lane->caught[berth] != FAULT_MARK(work.substep))
            continue;
        const fireball_slot ball = lane->berths[berth];
        const vec3 cells = load3(lane->position, args->stride, ball.first, deep);
        const vec3 at =
            scaled3(difference3(cells, (vec3){1.0f, 1.0f, deep ? 1.0f : 0.0f}), args->cell);
        lane->events[berth] =
            (event_slot){work.substep + 1, FIREBALL_BLAST_EVENT, ball.number,   canonical(at.x),
                         canonical(at.y),  canonical(at.z),      ball.kilograms};
    }
}
