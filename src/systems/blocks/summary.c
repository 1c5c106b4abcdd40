/* The ledger, the push, and what is left of the map. */
#include "formats/json.h"
#include "systems/blocks/blocks.h"
#include "systems/common/lanes.h"

enum { WORD_BITS = 32, MOST_LISTED_CELLS = 1 << 20 };

int64_t blocks_entry(const plan *state, uint32_t entry) {
    const uint32_t *words =
        (const uint32_t *)plan_values(state, "blocks.ledger", 0) + 2 * (size_t)entry;
    return (int64_t)((uint64_t)words[1] << WORD_BITS | words[0]);
}

static int64_t push_toward(const plan *state, uint32_t side) {
    return blocks_entry(state, ENTRY_PUSH + side) + blocks_entry(state, ENTRY_RECOIL + side);
}

/* Counted from the rays and the grid themselves, so that the ledger's balance is a check. */
static int64_t energy_in_flight(const plan *state) {
    const blocks_ray *rays = plan_values(state, "blocks.rays", 0);
    const lane *pressure = plan_find_lane(state, "blocks.pressure");
    int64_t sum = 0;
    for (size_t i = 0; i < plan_find_lane(state, "blocks.rays")->count / WORDS_OF(blocks_ray); i++)
        sum += rays[i].energy;
    for (size_t cell = 0; cell < pressure->count; cell++)
        sum += ((const uint32_t *)pressure->data)[cell];
    return sum;
}

static int64_t energy_lit(const plan *state) {
    const blocks_charge *charges = plan_values(state, "blocks.charges", 0);
    const lane *fuses = plan_find_lane(state, "blocks.fuses");
    int64_t sum = 0;
    for (size_t slot = 0; slot < fuses->count; slot++)
        sum += ((const uint32_t *)fuses->data)[slot] == FUSE_LIT ? charges[slot].energy : 0;
    return sum;
}

blocks_outcome blocks_outcome_of(const blocks_scene *blocks, const plan *state) {
    /* The lattice keeps no ledger of its own: what it has not done as damage counts as the air's.
     */
    const int64_t lattice = blocks_entry(state, ENTRY_LATTICE_ENERGY),
                  lattice_damage = blocks_entry(state, ENTRY_LATTICE_DAMAGE);
    const int64_t lit = energy_lit(state);
    blocks_outcome outcome = {
        .energy = blocks_entry(state, ENTRY_ENERGY) + lattice + lit,
        .damage = blocks_entry(state, ENTRY_DAMAGE) + lattice_damage,
        .air = blocks_entry(state, ENTRY_AIR) + lattice - lattice_damage,
        .escaped = blocks_entry(state, ENTRY_ESCAPED),
        .cutoff = blocks_entry(state, ENTRY_CUTOFF),
        .rounding = blocks_entry(state, ENTRY_ROUNDING),
        .live = energy_in_flight(state) + lit,
        .push = {push_toward(state, LINK_RIGHT) - push_toward(state, LINK_LEFT),
                 push_toward(state, LINK_DOWN) - push_toward(state, LINK_UP)},
        .ray_steps = blocks_entry(state, ENTRY_RAY_STEPS)};
    const uint32_t *kinds = plan_values(state, "blocks.kind", 0),
                   *health = plan_values(state, "blocks.health", 0);
    for (size_t cell = 0; cell < blocks_cell_count(blocks); cell++)
        outcome.destroyed += kinds[cell] && !health[cell];
    return outcome;
}

double blocks_density(const plan *state, size_t cell) {
    double sum = (double)float_at(state, "blocks.still", 0, cell);
    for (uint32_t plane = 0; plane < SIDES; plane++)
        sum += (double)float_at(state, "blocks.straight", plane, cell) +
               (double)float_at(state, "blocks.diagonal", plane, cell);
    return sum;
}

static json_t *health_rows(const blocks_scene *blocks, const plan *state) {
    if (blocks_cell_count(blocks) > MOST_LISTED_CELLS)
        return json_null();
    const uint32_t *health = plan_values(state, "blocks.health", 0);
    json_t *rows = json_array();
    for (int y = 0; y < blocks->height; y++) {
        json_t *row = json_array();
        for (int x = 0; x < blocks->width; x++)
            row = json_with_item(row, json_integer(*health++));
        rows = json_with_item(rows, row);
    }
    return rows;
}

json_t *blocks_summarize(const void *setup, const plan *state) {
    const blocks_outcome all = blocks_outcome_of(setup, state);
    return json_pack("{sI sI sI sI sI sI sI s[II] sI sI so}", "energy", (json_int_t)all.energy,
                     "damage", (json_int_t)all.damage, "air", (json_int_t)all.air, "escaped",
                     (json_int_t)all.escaped, "cutoff", (json_int_t)all.cutoff, "rounding",
                     (json_int_t)all.rounding, "live", (json_int_t)all.live, "push",
                     (json_int_t)all.push[0], (json_int_t)all.push[1], "ray_steps",
                     (json_int_t)all.ray_steps, "destroyed", (json_int_t)all.destroyed, "health",
                     health_rows(setup, state));
}
