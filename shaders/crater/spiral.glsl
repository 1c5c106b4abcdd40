// With reach.glsl, the twin of ref/crater/spiral.h.

const int UNIT = 1 << CRATER_HEADING_BITS, HALF_WORD = 16;

ivec3 heading_of(uint ray) {
    uint listed = lane_headings[args.headings + ray], carried, dropped;
    umulExtended(ray, args.rise_fraction, carried, dropped);
    uint height = ray * args.rise + carried;
    return ivec3(uvec3(listed << HALF_WORD, height, listed) >> HALF_WORD) - UNIT;
}

ivec3 voxel_along(ivec3 heading, int step) {
    return vector_of(args.job.burst) + ((UNIT / 2 + step * heading) >> CRATER_HEADING_BITS);
}
