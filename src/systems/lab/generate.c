/* Scenes that are written on demand: of any size for the benchmarks, and random for conformance. */
#include "systems/common/dice.h"
#include "systems/lab/lab.h"

#include <math.h>

#define CELL 0.03125   /* m: a power of two, so that boxes end exactly on grid lines */
#define SUBSTEP 0.0016 /* s */
/* The charges vent from 0.19 s on. Soon after 0.3 s, fragments crowd into the world's corners. */
#define DURATION 0.3 /* s */
enum { BLOCKS = 3 };

#define BLOCK_ASPECT 1.25   /* width over height */
#define GAP_SHARE 0.06      /* of a block's width, between two blocks */
#define HEADROOM_SHARE 0.25 /* of its height */
enum { SMALLEST_SIDE = 8 };

enum { ROOM_TEMPERATURE = 293, LIT_TEMPERATURE = 500 }; /* K; lit is over every charge's onset */

/* Three blocks side by side, with no gravity, which would crush the tall ones. The world grows with
 * the particles and keeps its proportions, so the cost of a particle, its share of the air
 * included, can be compared from size to size. */
static void write_blocks(text *scene, uint64_t particles, const char *const materials[BLOCKS],
                         int temperature) {
    const double block_cells = (double)particles / (LAB_PARTICLES_PER_CELL * BLOCKS);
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

#define RANDOM_CELL 0.04       /* m */
enum { VERSION_2_PERIOD = 3 }; /* of seeds */
enum { STATION_CELLS = 10 };   /* each object has a strip of the world to itself */

/* The first is a charge, and is lit. */
static void add_object(dice *source, int station) {
    const double middle = (station + 0.5) * STATION_CELLS * RANDOM_CELL;
    const bool lit = station == 0 || dice_chance(source, 0.4);
    const int material = dice_roll(source, 0, (station == 0 ? LAB_CHARGES : LAB_MATERIALS) - 1);
    dice_write(source, "    - {material: %s, ", lab_material_at(material)->name);
    if (dice_chance(source, 0.6))
        dice_write(source, "disc: {center: [<%g %g>, <0.15 0.25>], radius: <0.06 0.14>}",
                   middle - 0.03, middle + 0.03);
    else
        dice_write(source, "box: {min: [<%g %g>, 0], max: [<%g %g>, <0.08 0.3>]}", middle - 0.16,
                   middle - 0.05, middle + 0.05, middle + 0.16);
    dice_write(source,
               ", temperature: %s, spin: <-8 8>, velocity: [<-1 1>, <-1 1>], "
               "channels: {loft: <0 1>}}\n",
               lit ? "<520 700>" : "<280 360>");
}

/* It stays above the objects, or between two of them. */
static void add_terrain(dice *source, double width, double height, bool soft) {
    dice_write(source,
               "  terrain:\n"
               "    - capsule: {from: [<0 %g>, <0.5 %g>], to: [<0 %g>, <0.5 %g>], ",
               width, height, width, height);
    dice_write(source, "radius: <%g %g>}\n", RANDOM_CELL / 2, 2 * RANDOM_CELL);
    dice_write(source, "    - box: {min: [%.4f, 0], max: [%.4f, <0.1 %g>]}%s\n",
               (STATION_CELLS - 0.5) * RANDOM_CELL, (STATION_CELLS + 0.5) * RANDOM_CELL, height,
               soft ? "\n      hardness: 0.5" : "");
}

/* Small, valid, and touching as much of the lab as it can. */
void lab_write_random_scene(text *scene, uint32_t seed) {
    dice source = {scene, .seed = seed};
    const int version = seed % VERSION_2_PERIOD == 0 ? 2 : 1;
    const int stations = dice_roll(&source, 2, 4),
              columns = stations * STATION_CELLS + dice_roll(&source, 0, 7),
              rows = dice_roll(&source, 14, 29);
    dice_write(&source,
               "version: %d\nseed: %u\nduration: 0.4\nlab:\n  cells: [%d, %d]\n  cell: %g\n"
               "  substep: <0.0014 0.002>\n  enclosure: <0 1>\n  friction: <0 1>\n"
               "  gravity: [<-3 3>, -9.8]\n"
               "  air: {ramp: <0 200>, diffusion: <0.01 0.1>, draught: [<-1 1>, 0]}\n",
               version, seed, columns, rows, RANDOM_CELL);
    dice_write(&source, "  burst: %s\n", dice_chance(&source, 0.3) ? "radial" : "random");
    if (dice_chance(&source, 0.6))
        add_terrain(&source, columns * RANDOM_CELL, rows * RANDOM_CELL, version == 2);
    if (dice_chance(&source, 0.5))
        dice_write(&source,
                   "  heaters:\n    - {disc: {center: [<0.1 %g>, 0.1], radius: 0.1}, "
                   "temperature: <500 1200>, rise: <0 0.2>, flicker: <0 0.3>}\n",
                   columns * RANDOM_CELL);
    dice_write(&source, "  objects:\n");
    for (int station = 0; station < stations; station++)
        add_object(&source, station);
}
