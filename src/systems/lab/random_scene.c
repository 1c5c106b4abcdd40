/* Fresh scenes for `conform --random`: small, valid, and touching as much of the lab as they can.
 */
#include "core/numeric.h"
#include "systems/lab/lab.h"

#define CELL 0.04        /* m */
#define STATION_CELLS 10 /* each object has a strip of the world to itself */

typedef struct {
    uint32_t seed, drawn;
} dice;

static double roll(dice *source, double least, double most) {
    return least + (most - least) * setup_random(source->seed, source->drawn++, 0);
}

static bool chance(dice *source, double share) {
    return roll(source, 0, 1) < share;
}

/* One roll a statement throughout: C leaves the order of a call's arguments open. */
static void add_figure(text *scene, dice *source, const char *before, double least, double most) {
    text_add(scene, "%s%.4f", before, roll(source, least, most));
}

static void add_object(text *scene, dice *source, int station) {
    static const char *const materials[] = {"firecracker",     "reactive_burn", "sealed_charge",
                                            "flammable_fluid", "tinder",        "peat",
                                            "ember",           "solid"};
    const double middle = (station + 0.5) * STATION_CELLS * CELL;
    const bool lit = station == 0 || chance(source, 0.4);
    text_add(scene, "    - {material: %s", materials[(int)roll(source, 0, station == 0 ? 3 : 8)]);
    if (chance(source, 0.6)) {
        add_figure(scene, source, ", disc: {center: [", middle - 0.03, middle + 0.03);
        add_figure(scene, source, ", ", 0.15, 0.25);
        add_figure(scene, source, "], radius: ", 0.06, 0.14);
        text_add(scene, "}");
    } else {
        add_figure(scene, source, ", box: {min: [", middle - 0.16, middle - 0.05);
        add_figure(scene, source, ", 0], max: [", middle + 0.05, middle + 0.16);
        add_figure(scene, source, ", ", 0.08, 0.3);
        text_add(scene, "]}");
    }
    add_figure(scene, source, ", temperature: ", lit ? 520 : 280, lit ? 700 : 360);
    add_figure(scene, source, ", spin: ", -8, 8);
    add_figure(scene, source, ", velocity: [", -1, 1);
    add_figure(scene, source, ", ", -1, 1);
    add_figure(scene, source, "], channels: {loft: ", 0, 1);
    text_add(scene, "}}\n");
}

/* It stays above the objects, or between two of them. */
static void add_terrain(text *scene, dice *source, double width, double height) {
    add_figure(scene, source, "  terrain:\n    - capsule: {from: [", 0, width);
    add_figure(scene, source, ", ", 0.5, height);
    add_figure(scene, source, "], to: [", 0, width);
    add_figure(scene, source, ", ", 0.5, height);
    add_figure(scene, source, "], radius: ", CELL / 2, 2 * CELL);
    text_add(scene, "}\n    - box: {min: [%.4f, 0], max: [%.4f", (STATION_CELLS - 0.5) * CELL,
             (STATION_CELLS + 0.5) * CELL);
    add_figure(scene, source, ", ", 0.1, height);
    text_add(scene, "]}\n");
}

void lab_write_random_scene(text *scene, uint32_t seed) {
    dice source = {.seed = seed};
    const int stations = (int)roll(&source, 2, 5),
              columns = stations * STATION_CELLS + (int)roll(&source, 0, 8),
              rows = (int)roll(&source, 14, 30);
    text_add(scene, "version: 1\nseed: %u\nduration: 0.4\nlab:\n  cells: [%d, %d]\n  cell: %g\n",
             seed, columns, rows, CELL);
    add_figure(scene, &source, "  substep: ", 0.0014, 0.002);
    add_figure(scene, &source, "\n  enclosure: ", 0, 1);
    add_figure(scene, &source, "\n  friction: ", 0, 1);
    add_figure(scene, &source, "\n  gravity: [", -3, 3);
    add_figure(scene, &source, ", -9.8]\n  air: {ramp: ", 0, 200);
    add_figure(scene, &source, ", diffusion: ", 0.01, 0.1);
    add_figure(scene, &source, ", draught: [", -1, 1);
    text_add(scene, ", 0]}\n  burst: %s\n", chance(&source, 0.3) ? "radial" : "random");
    if (chance(&source, 0.6))
        add_terrain(scene, &source, columns * CELL, rows * CELL);
    if (chance(&source, 0.5)) {
        add_figure(scene, &source, "  heaters:\n    - {disc: {center: [", 0.1, columns * CELL);
        add_figure(scene, &source, ", 0.1], radius: 0.1}, temperature: ", 500, 1200);
        add_figure(scene, &source, ", rise: ", 0, 0.2);
        add_figure(scene, &source, ", flicker: ", 0, 0.3);
        text_add(scene, "}\n");
    }
    text_add(scene, "  objects:\n");
    for (int station = 0; station < stations; station++)
        add_object(scene, &source, station);
}
