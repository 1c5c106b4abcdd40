/* Lab scenes of any size. The world grows with the particles and keeps its proportions, so the cost
 * of a particle, its share of the air included, can be compared from size to size. */
#include "systems/lab/lab.h"

#include <math.h>

#define CELL 0.03125   /* m: a power of two, so that boxes end exactly on grid lines */
#define SUBSTEP 0.0016 /* s */
/* The charges vent from 0.19 s on. Soon after 0.3 s, fragments pack the world's corners beyond what
 * a node can sum. */
#define DURATION 0.3 /* s */
enum { PARTICLES_PER_CELL = 4, BLOCKS = 3 };

#define BLOCK_ASPECT 1.25   /* width over height */
#define GAP_SHARE 0.06      /* of a block's width, between two blocks */
#define HEADROOM_SHARE 0.25 /* of its height */
enum { SMALLEST_SIDE = 8 };

enum { ROOM_TEMPERATURE = 293, LIT_TEMPERATURE = 500 }; /* K; lit is over every charge's onset */

/* Three blocks side by side, with no gravity, which would crush the tall ones. */
static void write_blocks(text *scene, uint64_t particles, const char *const materials[BLOCKS],
                         int temperature) {
    const double block_cells = (double)particles / (PARTICLES_PER_CELL * BLOCKS);
    const double height = fmax(round(sqrt(block_cells / BLOCK_ASPECT)), 1);
    const double width = ceil(block_cells / height);
    const double gap = ceil(width * GAP_SHARE), pitch = width + gap;
    text_add(scene,
             "version: 1\nduration: %g\nlab:\n  cells: [%.0f, %.0f]\n  cell: %g\n  substep: %g\n"
             "  gravity: [0, 0]\n  objects:\n",
             DURATION, fmax(BLOCKS * pitch + gap, SMALLEST_SIDE),
             fmax(ceil(height * (1 + HEADROOM_SHARE)), SMALLEST_SIDE), CELL, SUBSTEP);
    for (int i = 0; i < BLOCKS; i++)
        text_add(
            scene,
            "    - {material: %s, temperature: %d, box: {min: [%.5f, 0], max: [%.5f, %.5f]}}\n",
            materials[i], temperature, (gap + i * pitch) * CELL, (i + 1) * pitch * CELL,
            height * CELL);
}

static void write_inert(text *scene, uint64_t particles) {
    static const char *const materials[BLOCKS] = {"solid", "solid", "solid"};
    write_blocks(scene, particles, materials, ROOM_TEMPERATURE);
}

static void write_burning(text *scene, uint64_t particles) {
    static const char *const materials[BLOCKS] = {"firecracker", "sealed_charge", "reactive_burn"};
    write_blocks(scene, particles, materials, LIT_TEMPERATURE);
}

const scene_family lab_families[] = {{"inert", write_inert}, {"burning", write_burning}, {0}};
