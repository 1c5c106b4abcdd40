// The twin of ref/crater/spiral.h.

const int UNIT = 1 << CRATER_HEADING_BITS, HALF_WORD = 16;

uint high_product(uint a, uint b) {
    uint high, low;
    umulExtended(a, b, high, low);
    return high;
}

uint fraction_root(uint x) {
    uint found = 0u;
    for (uint bit = 0x80000000u; bit != 0u; bit >>= 1)
        if (high_product(found | bit, found | bit) <= x)
            found |= bit;
    return found;
}

uint half_polar_angle(uint height) {
    uint sum = CRATER_ONE;
    for (uint n = 2u * CRATER_ARCSINE_TERMS; n > 0u; n -= 2u)
        sum = CRATER_ONE + high_product(sum, height) / (n * (n + 1u)) * (n - 1u) * (n - 1u);
    return high_product(sum, fraction_root(height));
}

int times_sine(uint length, uint turn) {
    uint doubled = turn << 1, folded = doubled > CRATER_HALF_TURN ? 0u - doubled : doubled;
    uint angle = high_product(folded, CRATER_QUARTER_PI);
    uint square = high_product(angle, angle) << 2;
    uint sum = CRATER_ONE;
    for (uint n = 2u * CRATER_SINE_TERMS; n > 0u; n -= 2u)
        sum = CRATER_ONE - (high_product(sum, square) << 2) / (n * (n + 1u));
    int size = int(high_product(high_product(sum, angle), length << 4));
    return turn < CRATER_HALF_TURN ? size : -size;
}

ivec3 heading_of(uint ray) {
    uint height = ray * args.rise + high_product(ray, args.rise_fraction);
    uint angle = height < CRATER_HALF_TURN
                     ? half_polar_angle(height)
                     : 2u * half_polar_angle(CRATER_HALF_TURN) - half_polar_angle(~height);
    uint azimuth = angle * args.winding, across = whole_root(high_product(height, ~height));
    return ivec3(times_sine(across, azimuth + CRATER_HALF_TURN / 2u),
                 int(height >> HALF_WORD) - UNIT, times_sine(across, azimuth));
}

ivec3 voxel_along(ivec3 heading, int step) {
    return vector_of(args.job.burst) + ((UNIT / 2 + step * heading) >> CRATER_HEADING_BITS);
}
