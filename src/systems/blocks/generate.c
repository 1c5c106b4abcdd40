/* Scenes that are written on demand: of any size for the benchmarks, and random for conformance. */
#include "systems/blocks/blocks.h"
#include "systems/common/dice.h"

#include <math.h>

/* The usual blast, that many times, on one map of scattered pillars that outlast them. The first is
 * in the middle, so that it has the map to itself. */
static void write_barrage(text *scene, uint64_t rays) {
    enum { SIDE = 512, MARGIN = 32, ONE_PILLAR_IN = 100, RAYS = 360, MOST_BLASTS = 8192 };
    dice source = {scene, .seed = 1};
    text_add(scene, "version: 1\nblocks:\n  grids: []\n  trace: 0\n  legend: {H: {hardness: 40, "
                    "health: 4000000}}\n  map: |\n");
    for (int y = 0; y < SIDE; y++) {
        char row[SIDE + 1] = {0};
        for (int x = 0; x < SIDE; x++)
            row[x] = dice_roll(&source, 1, ONE_PILLAR_IN) == 1 ? 'H' : '.';
        text_add(scene, "    %s\n", row);
    }
    text_add(scene, "  blasts:\n    - {cell: [%d, %d]}\n", SIDE / 2, SIDE / 2);
    for (uint64_t blast = 1; blast < rays / RAYS && blast < MOST_BLASTS; blast++)
        dice_write(&source, "    - {cell: [<%d..%d>, <%d..%d>]}\n", MARGIN, SIDE - MARGIN, MARGIN,
                   SIDE - MARGIN);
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

static void add_blast_keys(dice *source) {
    const int model = dice_roll(source, 0, BLOCKS_MODELS) % BLOCKS_MODELS; /* rays twice as often */
    dice_write(source,
               "model: %s, energy: <1000..900000>, hardness: <1..20>, range: <20..200>e-2, "
               "falloff: <0..99>e-2, ",
               blocks_model_names[model]);
    if (model != MODEL_RAYS || dice_roll(source, 0, 2))
        dice_write(source, "rays: %d", 8 * dice_roll(source, 1, 20));
    else
        dice_write(source, "pattern: [{direction: [3, <-9..9>], share: 4}, "
                           "{direction: [<-9..9>, -2], rays: 40, spread: <0..360>}]");
}

void blocks_write_random_scene(text *scene, uint32_t seed) {
    dice source = {scene, .seed = seed};
    const int width = dice_roll(&source, 1, 48), height = dice_roll(&source, 1, 32);
    const int solid = dice_roll(&source, 0, 50); /* per cent */
    dice_write(&source, "version: 1\nseed: %u\nblocks:\n  spare: 0\n  legend:\n", seed);
    for (const char *mark = "abcT"; *mark; mark++) {
        dice_write(&source, "    %c: {hardness: <0..40>", *mark);
        dice_write(&source, ", health: %d%s", 1 << dice_roll(&source, 4, 18),
                   *mark == 'T' ? ", blast: {" : "}\n");
    }
    add_blast_keys(&source);
    dice_write(&source, "}}\n  map: |");
    for (int cell = 0; cell < width * height; cell++) {
        const int roll = dice_roll(&source, 0, 999);
        dice_write(&source, "%s%c", cell % width ? "" : "\n    ",
                   roll < 4            ? 'T'
                   : roll < 10 * solid ? "abc"[roll % 3]
                                       : '.');
    }
    dice_write(&source, "\n  blasts:\n");
    for (int left = dice_roll(&source, 1, 4); left; left--) {
        dice_write(&source, "    - {cell: [<0..%d>, <0..%d>], time: <0..60>e-3, ", width - 1,
                   height - 1);
        add_blast_keys(&source);
        dice_write(&source, "}\n");
    }
}
