/* A blast's keys, whether a scene scripts it, a cell holds it or a command gives it. */
#include "core/keys.h"
#include "core/numeric.h"
#include "systems/blocks/blocks.h"

#include <math.h>
#include <string.h>

enum { USUAL_ENERGY = 485760, USUAL_HARDNESS = 8, USUAL_RAYS = 360, USUAL_METRES = 6 };
enum { MOST_RANGE = 16384 /* cells */, MOST_HARDNESS = 650, LAST_DUE = 1 << 29 };
#define USUAL_FALLOFF 0.98
#define MOST_FALLOFF 0.9999

const char *const blocks_model_names[] = {"rays", "pressure", "lattice", NULL};

typedef struct {
    int cell[2], model, rays;
    double time, energy, range, hardness, falloff;
    const node *pattern;
} blast_keys;

/* Each source of blasts takes the rows from its own first on. */
static const size_t first_row[] = {
    [BLAST_SCRIPTED] = 0, [BLAST_EXPLOSIVE] = BLOCKS_FIRST_EXPLOSIVE_KEY, [BLAST_COMMANDED] = 4};
const key blocks_blast_table[] = {
    {KEY(blast_keys, cell, KEY_INTEGER), INT32_MIN, INT32_MAX, .length = 2, .required = true},
    {KEY(blast_keys, time, KEY_NUMBER), 0, 1e6, .unit = "s"},
    {KEY(blast_keys, energy, KEY_NUMBER), 1, BLOCKS_MAX_ENERGY, .fallback = {USUAL_ENERGY}},
    {KEY(blast_keys, range, KEY_NUMBER), 1e-6, 1e9, {USUAL_METRES}, .unit = "m"},
    {KEY(blast_keys, model, KEY_CHOICE), .choices = blocks_model_names},
    {KEY(blast_keys, hardness, KEY_NUMBER), 1.0 / BLOCKS_HARDNESS_UNIT, MOST_HARDNESS,
     .fallback = {USUAL_HARDNESS}},
    {KEY(blast_keys, falloff, KEY_NUMBER), 0, MOST_FALLOFF, .fallback = {USUAL_FALLOFF}},
    {KEY(blast_keys, rays, KEY_INTEGER), 1, BLOCKS_MAX_RAYS, .fallback = {USUAL_RAYS}},
    {KEY(blast_keys, pattern, KEY_LIST), .max = BLOCKS_MAX_RAYS, .keys = blocks_jet_table},
    {0},
};

static place place_of(const node *keys, const char *name) {
    return keys ? node_near(keys, name)->at : (place){.origin = "blast"};
}

/* A blast lasts until its front has gone its range, by when the air has taken the falloff. */
static void set_reach(blocks_charge *charge, double range, double falloff) {
    /* A substep has two steps of the lattice, and each shrinks an amplitude: four factors of
     * energy. */
    const bool is_lattice = charge->model == MODEL_LATTICE;
    const double speed = is_lattice ? 2 / sqrt(3) : 1 / sqrt(2), factors = is_lattice ? 4 : 1;
    charge->substeps = (uint32_t)ceil(range / speed);
    const double kept = setup_exp(setup_log(1 - falloff) / (factors * charge->substeps));
    charge->fall = (uint32_t)round((1 - kept) * WHOLE);
}

static bool set_cell_and_time(const blocks_scene *blocks, const node *given, const blast_keys *keys,
                              blocks_charge *charge, failure *why) {
    if (keys->cell[0] < 0 || keys->cell[0] >= blocks->width || keys->cell[1] < 0 ||
        keys->cell[1] >= blocks->height)
        return REFUSE(place_of(given, "cell"), why,
                      "the blast at [%d, %d] is off the map; expected a column from 0 to %d and a "
                      "row from 0 to %d",
                      keys->cell[0], keys->cell[1], blocks->width - 1, blocks->height - 1);
    const double due = round(keys->time / blocks->substep);
    if (due > LAST_DUE)
        return REFUSE(place_of(given, "time"), why, "that is substep %.0f; the limit is %d", due,
                      LAST_DUE);
    charge->spot = PAIR((uint32_t)keys->cell[0], (uint32_t)keys->cell[1]);
    charge->until = (uint32_t)due + charge->substeps;
    return true;
}

static bool set_rays(const node *given, const blast_keys *keys, direction_table *spokes,
                     blocks_charge *charge, failure *why) {
    const bool counts_rays = given && node_find(given, "rays");
    if (keys->pattern && (counts_rays || charge->model != MODEL_RAYS))
        return REFUSE(keys->pattern->at, why,
                      "a pattern is for the rays model, and takes the place of the key \"rays\"");
    if (charge->model != MODEL_RAYS)
        return true;
    if (!blocks_aim(keys->pattern, keys->rays, spokes, charge, place_of(given, "rays"), why))
        return false;
    charge->least = (charge->energy - 1) / (RAY_SPLITS * charge->rays) + 1;
    return true;
}

bool blocks_read_blast(const blocks_scene *blocks, blast_request request, direction_table *spokes,
                       blocks_charge *charge, failure *why) {
    blast_keys keys = {.energy = request.commanded.strength, .range = USUAL_METRES};
    if (!keys_read(request.keys, &blocks_blast_table[first_row[request.source]], &keys, why))
        return false;
    const double range =
        request.commanded.radius > 0 ? request.commanded.radius : keys.range / blocks->cell;
    if (range > MOST_RANGE)
        return REFUSE(place_of(request.keys, "range"), why,
                      "the range is %.0f cells; the limit is %d", range, MOST_RANGE);
    *charge = (blocks_charge){.model = (uint32_t)keys.model,
                              .energy = (uint32_t)fmax(round(keys.energy), 1),
                              .hardness = (uint32_t)round(keys.hardness * BLOCKS_HARDNESS_UNIT),
                              .until = UNTIL_BROKEN};
    set_reach(charge, range, keys.falloff);
    return (request.source != BLAST_SCRIPTED ||
            set_cell_and_time(blocks, request.keys, &keys, charge, why)) &&
           set_rays(request.keys, &keys, spokes, charge, why);
}
