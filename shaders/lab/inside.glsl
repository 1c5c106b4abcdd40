// The twin of is_inside() in ref/lab/wave.h.

bool is_inside(air_grid grid, int cell) {
    int column = cell % grid.pitch;
    return column >= 1 && column <= grid.columns && cell / grid.pitch <= grid.rows;
}
