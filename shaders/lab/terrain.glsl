// What the stages of changing terrain share: the twin of ref/lab/terrain.h.

int node_at(int x, int y) {
    return (min(max(y, 0), args.grid.rows) + 1) * args.node_pitch +
           min(max(x, 0), args.grid.columns) + 1;
}

int cell_from(int x, int y) {
    return min(max(y + 1, 1), args.grid.rows) * args.grid.pitch +
           min(max(x + 1, 1), args.grid.columns);
}
