// With terrain.glsl, cost.glsl and MARK, the twin of ref/crater/terrain.h.

// False for an invocation that has no element of the job in this substep.
bool find_element(out uint element) {
    element = (substep - args.job.first_substep) * args.job.slice + uint(this_element());
    return this_element() < element_count && element < args.job.total;
}

uint whole_root(uint x) {
    uint found = 0u;
    for (uint bit = 0x8000u; bit != 0u; bit >>= 1)
        if ((found | bit) * (found | bit) <= x)
            found |= bit;
    return found;
}

ivec3 vector_of(crater_voxel at) {
    return ivec3(at.x, at.y, at.z);
}

ivec3 listed_chunk(uint listed) {
    uvec3 bytes = uvec3(listed) >> uvec3(0, CRATER_AXIS_BITS, 2 * CRATER_AXIS_BITS);
    ivec3 offset = ivec3(bytes & CRATER_AXIS_MASK) - CRATER_AXIS_BIAS;
    return ((vector_of(args.job.burst) >> CRATER_CHUNK_SHIFT) + offset) * CRATER_CHUNK_SIDE;
}

bool is_inside(ivec3 at) {
    return uint(at.x) < uint(args.job.size.x) && uint(at.y) < uint(args.job.size.y) &&
           uint(at.z) < uint(args.job.size.z);
}

bool is_leaving(int at, int heading, int size) {
    return heading < 0 ? at < 0 : at >= size;
}

bool has_left(ivec3 at, ivec3 heading) {
    return is_leaving(at.x, heading.x, args.job.size.x) ||
           is_leaving(at.y, heading.y, args.job.size.y) ||
           is_leaving(at.z, heading.z, args.job.size.z);
}

uint brick_of(ivec3 at) {
    ivec3 brick = at >> CRATER_BRICK_SHIFT;
    return uint((brick.y * args.job.bricks.z + brick.z) * args.job.bricks.x + brick.x);
}

uint place_in_brick(ivec3 at) {
    ivec3 within = at & CRATER_BRICK_LAST;
    return uint((within.y * CRATER_BRICK_SIDE + within.z) * CRATER_BRICK_SIDE + within.x);
}

uint word_of(ivec3 at) {
    return brick_of(at) * CRATER_BRICK_WORDS + place_in_brick(at) / CRATER_WORD_BITS;
}

uint bit_of(ivec3 at) {
    return 1u << place_in_brick(at) % CRATER_WORD_BITS;
}

#define MARK(mask, at) atomicOr(mask[word_of(at)], bit_of(at))
