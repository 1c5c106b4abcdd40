/* Scenes that are written on demand: of any size for the benchmarks, and random for conformance. */
#include "core/numeric.h"
#include "systems/blocks/blocks.h"

#include <math.h>

/* From `least` to `most`, by a hash of the seed and of how many have been drawn. */
static int draw(uint32_t seed, uint32_t *drawn, int least, int most) {
    return least + (int)((most - least + 1) * setup_random(seed, (*drawn)++, 0));
}

/* The usual blast, that many times, on one map of scattered pillars that outlast them. The first is
 * in the middle, so that it has the map to itself. */
static void write_barrage(text *scene, uint64_t rays) {
    enum { SIDE = 512, MARGIN = 32, ONE_PILLAR_IN = 100, RAYS = 360, MOST_BLASTS = 8192 };
    uint32_t drawn = 0;
    text_add(scene, "version: 1\nblocks:\n  grids: []\n  trace: 0\n  legend: {H: {hardness: 40, "
                    "health: 4000000}}\n  map: |\n");
    for (int y = 0; y < SIDE; y++) {
        char row[SIDE + 1] = {0};
        for (int x = 0; x < SIDE; x++)
            row[x] = draw(1, &drawn, 1, ONE_PILLAR_IN) == 1 ? 'H' : '.';
        text_add(scene, "    %s\n", row);
    }
    text_add(scene, "  blasts:\n    - {cell: [%d, %d]}\n", SIDE / 2, SIDE / 2);
    for (uint64_t blast = 1; blast < rays / RAYS && blast < MOST_BLASTS; blast++) {
        const int x = draw(1, &drawn, MARGIN, SIDE - MARGIN);
        text_add(scene, "    - {cell: [%d, %d]}\n", x, draw(1, &drawn, MARGIN, SIDE - MARGIN));
    }
}

static void write_open(text *scene, uint64_t cells, const char *model) {
    const int side = (int)fmin(fmax(round(sqrt((double)cells)), 1), BLOCKS_MAX_SIDE);
    text_add(scene,
             "version: 1\nblocks:\n  size: [%d, %d]\n  grids: []\n  spare: 0\n  capacity: 1\n  "
             "trace: 0\n"
             "  blasts: [{cell: [%d, %d], model: %s}]\n",
             side, side, side / 2, side / 2, model);
}

static void write_pressure(text *scene, uint64_t cells) {
    write_open(scene, cells, "pressure");
}

static void write_lattice(text *scene, uint64_t cells) {
    write_open(scene, cells, "lattice");
}

const scene_family blocks_families[] = {
    {"barrage", write_barrage}, {"pressure", write_pressure}, {"lattice", write_lattice}, {0}};

static void write_random_blast(text *scene, uint32_t seed, uint32_t *drawn) {
    const int model = draw(seed, drawn, 0, BLOCKS_MODELS) % BLOCKS_MODELS; /* rays twice as often */
    text_add(scene, "model: %s, energy: %d", blocks_model_names[model],
             draw(seed, drawn, 1000, 900000));
    text_add(scene, ", hardness: %d", draw(seed, drawn, 1, 20));
    text_add(scene, ", range: %de-2", draw(seed, drawn, 20, 200));
    text_add(scene, ", falloff: %de-2", draw(seed, drawn, 0, 99));
    if (model != MODEL_RAYS || draw(seed, drawn, 0, 2)) {
        text_add(scene, ", rays: %d", 8 * draw(seed, drawn, 1, 20));
        return;
    }
    text_add(scene, ", pattern: [{direction: [3, %d], share: 4}", draw(seed, drawn, -9, 9));
    text_add(scene, ", {direction: [%d, -2], rays: 40", draw(seed, drawn, -9, 9));
    text_add(scene, ", spread: %d}]", draw(seed, drawn, 0, 360));
}

void blocks_write_random_scene(text *scene, uint32_t seed) {
    uint32_t drawn = 0;
    const int width = draw(seed, &drawn, 1, 48), height = draw(seed, &drawn, 1, 32);
    const int solid = draw(seed, &drawn, 0, 50); /* per cent */
    text_add(scene, "version: 1\nseed: %u\nblocks:\n  spare: 0\n  legend:\n", seed);
    for (const char *mark = "abcT"; *mark; mark++) {
        text_add(scene, "    %c: {hardness: %d", *mark, draw(seed, &drawn, 0, 40));
        text_add(scene, ", health: %d%s", 1 << draw(seed, &drawn, 4, 18),
                 *mark == 'T' ? ", blast: {" : "}\n");
    }
    write_random_blast(scene, seed, &drawn);
    text_add(scene, "}}\n  map: |");
    for (int cell = 0; cell < width * height; cell++) {
        const int roll = draw(seed, &drawn, 0, 999);
        text_add(scene, "%s%c", cell % width ? "" : "\n    ",
                 roll < 4            ? 'T'
                 : roll < 10 * solid ? "abc"[roll % 3]
                                     : '.');
    }
    text_add(scene, "\n  blasts:\n");
    for (int left = draw(seed, &drawn, 1, 4); left; left--) {
        text_add(scene, "    - {cell: [%d", draw(seed, &drawn, 0, width - 1));
        text_add(scene, ", %d]", draw(seed, &drawn, 0, height - 1));
        text_add(scene, ", time: %de-3, ", draw(seed, &drawn, 0, 60));
        write_random_blast(scene, seed, &drawn);
        text_add(scene, "}\n");
    }
}
