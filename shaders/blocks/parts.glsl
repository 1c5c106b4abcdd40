// Exact parts of an energy.

// whole * numerator / denominator, rounded down, by long division. The fraction is at most 1.
uint part_of(uint whole, uint numerator, uint denominator) {
    uint rest, bits;
    umulExtended(whole, numerator, rest, bits);
    for (int turn = 0; turn < 32; turn++) {
        bool carries = rest >> 31 != 0;
        rest = rest << 1 | bits >> 31;
        bits <<= 1;
        if (carries || rest >= denominator) {
            rest -= denominator;
            bits |= 1;
        }
    }
    return bits;
}

// The same, where the denominator is WHOLE.
uint fixed_part(uint whole, uint numerator) {
    return HIGH(whole) * numerator + HIGH(LOW(whole) * numerator);
}

uint absorbed_by(uint energy, uint blast_hardness, uint block_hardness) {
    return part_of(energy, blast_hardness, blast_hardness + block_hardness);
}

// By halves, as a device need only convert what fits an int.
float float_of_energy(uint energy) {
    // canonical() changes no value here, but keeps RADV from fusing the two.
    return canonical(float(int(HIGH(energy))) * float(WHOLE)) + float(int(LOW(energy)));
}
