#include "crater/cost.glsl"

#include "crater/spiral.glsl"

void on_break(ivec3 at); // the stage's own

// The steps up to the last block that the ray breaks.
uint reach_of(ivec3 heading) {
    uint energy = CRATER_ENERGY_PER_RADIUS * uint(args.job.radius), reach = 0u;
    for (int step = 0; step < args.job.radius; step++) {
        ivec3 at = voxel_along(heading, step);
        if (has_left(at, heading))
            break;
        uint block = is_inside(at) ? block_at(at) : 0u;
        if (block == 0u)
            continue;
        uint cost = cost_of(block, uint(step));
        if (cost >= energy)
            break;
        energy -= cost;
        reach = uint(step + 1);
        on_break(at);
    }
    return reach;
}
