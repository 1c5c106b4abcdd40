/* Scenes that are written on demand: of any size for the benchmarks, and random for conformance. */
#include "systems/common/dice.h"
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
    int axes, cells[3];
} extent;

/* A point whose x is between two shares of the world's width. */
static void add_point(dice *source, extent world, double left, double right) {
    dice_write(source, "[<%g %g>", left * world.cells[0] * CELL, right * world.cells[0] * CELL);
    for (int axis = 1; axis < world.axes; axis++)
        dice_write(source, ", <%g %g>", CELL, (world.cells[axis] - 1) * CELL);
    dice_write(source, "]");
}

static extent add_world(dice *source) {
    extent world = {.axes = dice_roll(source, 2, 3)};
    for (int axis = 0; axis < world.axes; axis++) {
        world.cells[axis] = dice_roll(source, axis ? 7 : 14, world.axes == 3 ? 16 : 32);
        dice_write(source, "%s%d", axis ? ", " : "  cells: [", world.cells[axis]);
    }
    dice_write(source, "]\n  cell: %g\n  open: [", CELL);
    for (int face = 0; face < 2 * world.axes; face++)
        if (dice_chance(source, 0.4))
            dice_write(source, "%s, ", fireball_face_names[face]);
    dice_write(source, "]\n");
    return world;
}

/* The obstacle keeps to the right of the world, and the fuel's centre to the left. */
void fireball_write_random_scene(text *scene, uint32_t seed) {
    dice source = {scene, .seed = seed};
    dice_write(&source, "version: 1\nseed: %u\nduration: 0.5\nfireball:\n", seed);
    const extent world = add_world(&source);
    dice_write(&source, "  substep: <0.02 0.04>\n  size: <1.5 3>\n  burn_time: <0.3 0.8>\n"
                        "  rise: <0 2>\n  swirl: <0 2>\n");
    if (dice_chance(&source, 0.3))
        dice_write(&source,
                   "  solver: gauss_seidel\n  sweeps: 6\n  raw:\n    viscosity: <0.01 0.2>\n");
    dice_write(&source, "  obstacles:\n    - sphere: {center: ");
    add_point(&source, world, 0.7, 0.9);
    dice_write(&source, ", radius: <%g %g>}\n  fuel:\n    - {center: ", CELL, 2 * CELL);
    add_point(&source, world, 0.1, 0.45);
    dice_write(&source, ", radius: <0.3 0.6>, particles: <100..999>, ignite_at: 0}\n");
    if (dice_chance(&source, 0.5))
        dice_write(&source, "  advection: maccormack\n  turbulence: <0 2>\n");
}
