// The map's geometry, for stages that bind `health`.
const int link_x[LINKS] = {LINK_XS};
const int link_y[LINKS] = {LINK_YS};

uint cell_of(uint spot) {
    return HIGH(spot) * args.width + LOW(spot);
}

bool is_on_map(int x, int y) {
    return uint(x) < args.width && uint(y) < args.height;
}

bool is_empty(int x, int y) {
    return is_on_map(x, y) && lane_health[y * args.width + x] == 0;
}

// Whether a link runs between two blocks that meet at a corner. Nothing gets through there.
bool is_pinched(int x, int y, int link) {
    return !is_empty(x + link_x[link], y) && !is_empty(x, y + link_y[link]);
}
