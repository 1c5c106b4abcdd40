/* What a point feels: the wind and the heat of its cell. Outside the world the air is still. */
#include "systems/fireball/fireball.h"

const char *const fireball_sampled_lanes[] = {"air.temperature", "air.velocity", NULL};

point_sample fireball_sample(const void *setup, const plan *state, const float position[3]) {
    const fireball_scene *fire = setup;
    point_sample felt = {.temperature = (float)FIREBALL_AMBIENT};
    int at[3] = {0};
    for (int axis = 0; axis < fire->axes; axis++) {
        const double cells = (double)position[axis] / fire->cell;
        if (!(cells >= 0 && cells < fire->extent[axis]))
            return felt;
        at[axis] = (int)cells + 1;
    }
    const air_grid grid = fireball_grid(fire);
    const int cell = air_cell_at(grid, at[0], at[1], at[2]);
    felt.temperature += ((const float *)plan_values(state, "air.temperature", 0))[cell];
    for (int axis = 0; axis < fire->axes; axis++) {
        const float *faces = plan_values(state, "air.velocity", (uint32_t)axis);
        felt.push[axis] = (faces[cell] + faces[cell + AIR_STEP(grid, axis)]) / 2;
    }
    return felt;
}
