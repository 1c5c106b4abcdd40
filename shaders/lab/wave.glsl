// The twin of corners_of_source() in ref/lab/wave.h.
#include "air/grid.glsl"

DEFINE_CORNERS_AROUND(lane_air_room)

corners corners_of_source(vec2 position) {
    corners at = corners_around(args.grid, position + 0.5);
    if ((at.lower_left + at.lower_right) + (at.upper_left + at.upper_right) > 0.0)
        return at;
    return corners(at.cell, 0.25, 0.25, 0.25, 0.25);
}
