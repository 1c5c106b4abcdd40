/* Commands. The host cannot see what has gone off, so a charge keeps its slot, and counts against
 * the limits, for as long as it could last. */
#include "systems/blocks/blocks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What the charges hold at some substep. */
typedef struct {
    const blocks_charge *charges;
    uint32_t slots, free_slots;
    uint32_t spokes; /* in use, up to the last that this substep's commands added */
    double energy, rays;
} holdings;

static holdings holdings_at(const blocks_scene *blocks, const plan *source, uint32_t substep) {
    holdings held = {plan_values(source, "blocks.charges", 0), blocks->charge_count + blocks->spare,
                     .spokes = blocks->spokes.count};
    for (const blocks_charge *charge = held.charges; charge < held.charges + held.slots; charge++) {
        if (charge->until <= substep) {
            held.free_slots++;
            continue;
        }
        held.energy += charge->energy;
        if (charge->until == UNTIL_BROKEN || blocks_due(charge) > substep)
            continue;
        held.rays += charge->rays;
        if (blocks_due(charge) == substep && charge->first_spoke + charge->rays > held.spokes)
            held.spokes = charge->first_spoke + charge->rays;
    }
    return held;
}

static bool check_capacity(const holdings *held, const char *name, size_t slots, double energy,
                           failure *why) {
    if (slots > held->free_slots)
        return FAIL(why, FAILURE_INPUT,
                    "%s: it needs room for %zu more blasts or explosive cells, and there is room "
                    "for %u; raise the key \"spare\"",
                    name, slots, held->free_slots);
    if (held->energy + energy > BLOCKS_MAX_ENERGY)
        return FAIL(
            why, FAILURE_INPUT,
            "%s: the blasts and explosive cells would hold an energy of %.0f; the limit is %.0f",
            name, held->energy + energy, BLOCKS_MAX_ENERGY);
    return true;
}

/* There must be one. */
static uint32_t free_slot(const blocks_charge *charges, uint32_t from, uint32_t substep) {
    while (charges[from].until > substep)
        from++;
    return from;
}

static bool check_blast(const blocks_scene *blocks, const holdings *held,
                        const blocks_charge *charge, failure *why) {
    if (!blocks->has_lanes_for[charge->model])
        return FAIL(why, FAILURE_INPUT,
                    "blast: the scene has no room for the %s model; name it in the key \"grids\"",
                    blocks_model_names[charge->model]);
    if (held->rays + charge->rays > blocks->capacity)
        return FAIL(why, FAILURE_INPUT,
                    "blast: there could be %.0f rays at once; raise the key \"capacity\"",
                    held->rays + charge->rays);
    return check_capacity(held, "blast", 1, charge->energy, why);
}

/* `spokes` is a copy of the lane, so that a refusal leaves that as it was. */
static bool enqueue_blast(const blocks_scene *blocks, queue *target, uint32_t substep,
                          const command *given, direction_table *spokes, failure *why) {
    const holdings held = holdings_at(blocks, target->plan, substep);
    spokes->count = held.spokes;
    blocks_charge charge;
    const blast_request request = {BLAST_COMMANDED, given->keys, blast_def_of(given)};
    const double x = floor(request.commanded.position[0] + 0.5),
                 y = floor(request.commanded.position[1] + 0.5);
    if (x < 0 || x >= blocks->width || y < 0 || y >= blocks->height)
        return blocks_read_blast(blocks, request, NULL, &charge, why);
    if (!check_capacity(&held, "blast", 1, 0, why) ||
        !blocks_read_blast(blocks, request, spokes, &charge, why) ||
        !check_blast(blocks, &held, &charge, why))
        return false;
    charge.spot = PAIR((uint32_t)x, (uint32_t)y);
    charge.until = substep + charge.substeps;
    const uint32_t slot = free_slot(held.charges, 0, substep);
    queue_add(target, blocks_light_stage(), 1, &(blocks_light_params){slot}, substep);
    if (!queue_check(target, why))
        return false;
    *QUEUE_EDIT(target, blocks_charge, "blocks.charges", slot) = charge;
    blocks_ray_direction *added =
        (blocks_ray_direction *)plan_values(target->plan, "blocks.spokes", 0) + held.spokes;
    const size_t added_bytes = (spokes->count - held.spokes) * sizeof *added;
    memcpy(added, spokes->items + held.spokes, added_bytes);
    queue_upload(target, added, added_bytes);
    *QUEUE_EDIT(target, uint32_t, "done", 0) = 0;
    return true;
}

static bool apply_blast(const blocks_scene *blocks, queue *target, uint32_t substep,
                        const command *given, failure *why) {
    if (given->strength <= 0 || (double)given->strength > BLOCKS_MAX_ENERGY)
        return FAIL(why, FAILURE_INPUT,
                    "blast: the strength is %g; expected an energy over 0, up to %.0f",
                    (double)given->strength, BLOCKS_MAX_ENERGY);
    const lane *stored = plan_find_lane(target->plan, "blocks.spokes");
    direction_table spokes = {allocate(lane_bytes(stored), 1, why),
                              .capacity = stored->count / WORDS_OF(blocks_ray_direction)};
    if (!spokes.items)
        return false;
    memcpy(spokes.items, stored->data, lane_bytes(stored));
    const bool good = enqueue_blast(blocks, target, substep, given, &spokes, why);
    free(spokes.items);
    return good;
}

typedef struct {
    const command *given;
    uint8_t *kinds; /* of each entry of the command's list */
    cell_box box;   /* the part that is on the map */
} filling;

static int within(int64_t at, int size) {
    return (int)(at < 0 ? 0 : at < size ? at : size);
}

static uint8_t kind_at(const filling *fill, int x, int y) {
    const command *given = fill->given;
    return fill
        ->kinds[given->cells[(y - given->corner[1]) * given->size[0] + (x - given->corner[0])]];
}

static bool check_fill(const blocks_scene *blocks, const holdings *held, const filling *fill,
                       failure *why) {
    const node *list = fill->given->keys;
    for (size_t i = 0; i < list->count; i++)
        if (!blocks_kind_named(blocks, list->children[i]->text, list->children[i]->at,
                               &fill->kinds[i], why))
            return false;
    size_t explosives = 0;
    double energy = 0;
    for (int y = fill->box.top; y < fill->box.bottom; y++)
        for (int x = fill->box.left; x < fill->box.right; x++) {
            explosives += blocks->legend[kind_at(fill, x, y)].explosive;
            energy += blocks->legend[kind_at(fill, x, y)].charge.energy;
        }
    return check_capacity(held, "fill", explosives, energy, why);
}

static void edit_cells(const blocks_scene *blocks, queue *target, const filling *fill,
                       uint32_t substep) {
    const cell_box box = fill->box;
    blocks_charge *charges = plan_values(target->plan, "blocks.charges", 0);
    /* An explosive cell that is replaced may have gone off just now. */
    for (blocks_charge *old = charges; old < charges + blocks->charge_count + blocks->spare;
         old++) {
        const int x = (int)LOW(old->spot), y = (int)HIGH(old->spot);
        if (old->until == UNTIL_BROKEN && x >= box.left && x < box.right && y >= box.top &&
            y < box.bottom) {
            old->until = substep + old->substeps;
            queue_upload(target, old, sizeof *old);
        }
    }
    uint32_t *kinds = plan_values(target->plan, "blocks.kind", 0), slot = 0;
    for (int y = box.top; y < box.bottom; y++) {
        queue_upload(target, &kinds[y * blocks->width + box.left],
                     (size_t)(box.right - box.left) * sizeof *kinds);
        for (int x = box.left; x < box.right; x++) {
            const uint8_t kind = kind_at(fill, x, y);
            kinds[y * blocks->width + x] = kind;
            if (!blocks->legend[kind].explosive)
                continue;
            slot = free_slot(charges, slot, substep);
            charges[slot] = blocks->legend[kind].charge;
            charges[slot].spot = PAIR((uint32_t)x, (uint32_t)y);
            queue_upload(target, &charges[slot], sizeof *charges);
        }
    }
    *QUEUE_EDIT(target, uint32_t, "done", 0) = 0;
}

static bool apply_fill(const blocks_scene *blocks, queue *target, uint32_t substep,
                       const command *given, failure *why) {
    if (given->corner[2] != 0 || given->size[2] != 1)
        return FAIL(why, FAILURE_INPUT,
                    "fill: the map is flat; expected a box with a z corner of 0 and a z size of 1");
    const filling fill = {given,
                          allocate(given->keys->count, 1, why),
                          {within(given->corner[0], blocks->width),
                           within(given->corner[1], blocks->height),
                           within((int64_t)given->corner[0] + given->size[0], blocks->width),
                           within((int64_t)given->corner[1] + given->size[1], blocks->height)}};
    const holdings held = holdings_at(blocks, target->plan, substep);
    bool good = fill.kinds && check_fill(blocks, &held, &fill, why);
    if (good)
        blocks_enqueue_fill(blocks, target, fill.box, substep);
    good = good && queue_check(target, why);
    if (good)
        edit_cells(blocks, target, &fill, substep);
    free(fill.kinds);
    return good;
}

bool blocks_apply_command(const void *setup, queue *target, uint32_t substep, command *given,
                          failure *why) {
    if (given->kind == COMMAND_BLAST)
        return apply_blast(setup, target, substep, given, why);
    if (given->kind == COMMAND_FILL)
        return apply_fill(setup, target, substep, given, why);
    return command_refuse(blocks_system.name, given, why);
}
