// What the solver needs to work on a copy of the pressure in shared memory.
#include "air/grid.glsl"

// air/residual.glsl, operation for operation. WEIGHTS(grid, plane, cell) loads a weight; the
// cell's pressure is at `own` in `values`, and its neighbours' are `steps` away.
#define DRIVEN_OUT(grid, axis, cell, values, own, steps)                               \
    (WEIGHTS(grid, AIR_FACE(axis), cell) * (values[own] - values[(own)-steps[axis]]) + \
     WEIGHTS(grid, AIR_FACE(axis), cell + AIR_STEP(grid, axis)) *                      \
         (values[own] - values[(own) + steps[axis]]))
#define DEFINE_OUTFLOW(values)                                                       \
    float outflow(air_grid grid, int cell, int own, ivec3 steps) {                   \
        float total = DRIVEN_OUT(grid, 0, cell, values, own, steps) +                \
                      DRIVEN_OUT(grid, 1, cell, values, own, steps);                 \
        return DEEP ? total + DRIVEN_OUT(grid, 2, cell, values, own, steps) : total; \
    }

ivec3 size_of(air_grid grid) {
    return ivec3(grid.columns, grid.rows, DEEP ? grid.layers : 1);
}

int volume_of(ivec3 size) {
    return size.x * size.y * size.z;
}

// The place of that index in a box, from 0.
ivec3 in_box(int index, ivec3 size) {
    uint row = uint(index) / uint(size.x), layer = row / uint(size.y);
    return ivec3(index - int(row) * size.x, int(row - layer * uint(size.y)), int(layer));
}

#define FOR_SHARE(index, count) \
    for (int index = int(gl_LocalInvocationID.x); index < (count); index += GROUP_SIZE)
