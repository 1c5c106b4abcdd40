// D2Q9 lattice Boltzmann, linearised, in place: see ref/blocks/lattice.h.

// Where a link's population lies in its lane.
int word_of(int link, int cell) {
    return link % SIDES * PLANE_STRIDE(args.width * args.height) + cell;
}

float population(int link, int cell) {
    return link < SIDES ? lane_straight[word_of(link, cell)] : lane_diagonal[word_of(link, cell)];
}

void set_population(int link, int cell, float value) {
    if (link < SIDES)
        lane_straight[word_of(link, cell)] = value;
    else
        lane_diagonal[word_of(link, cell)] = value;
}

float weight_of(int link) {
    return link < SIDES ? WEIGHT_STRAIGHT : WEIGHT_DIAGONAL;
}

float relaxed(float value, float equilibrium) {
    float keep = float(int(lane_fields[FIELD(MODEL_LATTICE, FIELD_KEEP)])) * (1.0 / WHOLE);
    return canonical(keep * lerp(value, equilibrium, args.relaxation));
}

// The sums go by opposite pairs, so that a mirrored map gives the same bits.
void relax(int cell, inout float moving[LINKS]) {
    float density = lane_still[cell] + (((moving[0] + moving[1]) + (moving[2] + moving[3])) +
                                        ((moving[4] + moving[5]) + (moving[6] + moving[7])));
    float falling = moving[4] - moving[5], rising = moving[6] - moving[7];
    float x = 3.0 * ((moving[0] - moving[1]) + (falling + rising));
    float y = 3.0 * ((moving[2] - moving[3]) + (falling - rising));
    float along[LINKS / 2] = {x, y, x + y, x - y};
    lane_still[cell] = relaxed(lane_still[cell], WEIGHT_STILL * density);
    for (int link = 0; link < LINKS; link += 2) {
        moving[link] = relaxed(moving[link], weight_of(link) * (density + along[link / 2]));
        moving[link + 1] = relaxed(moving[link + 1], weight_of(link) * (density - along[link / 2]));
    }
}
