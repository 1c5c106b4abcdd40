// The twin of ref/common/random.h.

uint scrambled(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

uint random_bits(uint seed, uint element, uint use) {
    return scrambled(scrambled(scrambled(seed) + use) ^ element);
}

float fraction_of(uint bits) {
    return float(int(bits >> 8)) * 5.96046448e-8;
}
