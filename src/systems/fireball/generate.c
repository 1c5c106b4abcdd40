/* Scenes that are written, not stored: cubes of any size, and random ones for `conform --random`.
 */
#include "core/numeric.h"
#include "systems/fireball/fireball.h"

#include <math.h>

#define WORLD 8.0 /* m */
#define CELL 0.25 /* m, of a random scene */
enum { LEAST_SIDE = 8, CELLS_PER_PARTICLE = 2 };

/* The same fireball on a finer and finer grid. */
static void write_cube(text *scene, uint64_t cells) {
    const double side = fmax(round(cbrt((double)cells)), LEAST_SIDE);
    text_add(scene,
             "version: 1\nduration: 2\nfireball:\n  cells: [%.0f, %.0f, %.0f]\n  cell: %.6f\n"
             "  fuel: [{center: [4, 1.5, 4], radius: 0.6, particles: %.0f, ignite_at: 0}]\n",
             side, side, side, WORLD / side, floor(side * side * side / CELLS_PER_PARTICLE));
}

const scene_family fireball_families[] = {{"cube", write_cube}, {0}};

typedef struct {
    uint32_t seed, drawn;
    int axes, cells[3];
} dice;

static double roll(dice *source, double least, double most) {
    return least + (most - least) * setup_random(source->seed, source->drawn++, 0);
}

/* One roll a statement throughout: C leaves the order of a call's arguments open. */
static void add_figure(text *scene, dice *source, const char *before, double least, double most) {
    text_add(scene, "%s%.4f", before, roll(source, least, most));
}

/* A point whose x is between two shares of the world's width. */
static void add_point(text *scene, dice *source, const char *before, double left, double right) {
    add_figure(scene, source, before, left * source->cells[0] * CELL,
               right * source->cells[0] * CELL);
    for (int axis = 1; axis < source->axes; axis++)
        add_figure(scene, source, ", ", CELL, (source->cells[axis] - 1) * CELL);
    text_add(scene, "]");
}

static void add_world(text *scene, dice *source) {
    static const char *const faces[] = {"left", "right", "bottom", "top", "back", "front"};
    for (int axis = 0; axis < source->axes; axis++) {
        source->cells[axis] = (int)roll(source, axis ? 7 : 14, source->axes == 3 ? 17 : 33);
        text_add(scene, "%s%d", axis ? ", " : "  cells: [", source->cells[axis]);
    }
    text_add(scene, "]\n  cell: %g\n  open: [", CELL);
    for (int face = 0; face < 2 * source->axes; face++)
        if (roll(source, 0, 1) < 0.4)
            text_add(scene, "%s, ", faces[face]);
    text_add(scene, "]\n");
}

/* The obstacle keeps to the right of the world, and the fuel's centre to the left. */
void fireball_write_random_scene(text *scene, uint32_t seed) {
    dice source = {.seed = seed};
    source.axes = (int)roll(&source, 2, 4);
    text_add(scene, "version: 1\nseed: %u\nduration: 0.5\nfireball:\n", seed);
    add_world(scene, &source);
    add_figure(scene, &source, "  substep: ", 0.02, 0.04);
    add_figure(scene, &source, "\n  size: ", 1.5, 3);
    add_figure(scene, &source, "\n  burn_time: ", 0.3, 0.8);
    add_figure(scene, &source, "\n  rise: ", 0, 2);
    add_figure(scene, &source, "\n  swirl: ", 0, 2);
    if (roll(&source, 0, 1) < 0.3)
        add_figure(scene, &source,
                   "\n  solver: gauss_seidel\n  sweeps: 6\n  raw:\n    viscosity: ", 0.01, 0.2);
    add_point(scene, &source, "\n  obstacles:\n    - sphere: {center: [", 0.7, 0.9);
    add_figure(scene, &source, ", radius: ", CELL, 2 * CELL);
    add_point(scene, &source, "}\n  fuel:\n    - {center: [", 0.1, 0.45);
    add_figure(scene, &source, ", radius: ", 0.3, 0.6);
    text_add(scene, ", particles: %d, ignite_at: 0}\n", (int)roll(&source, 100, 1000));
}
