/* Reads the keys of a scene of bodies, and refuses one that cannot run. */
#include "systems/bodies/bodies.h"
#include "systems/bodies/solver_layout.h"
#include "systems/common/reading.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_SCRIPTED = 1024, MAX_HITS = 1024, LARGE_SHAPES = 2000 };

static const key spare_keys[] = {
    {KEY(bodies_counts, bodies, KEY_INTEGER), 0, BODIES_MAX_COUNT, .fallback = {16}},
    {KEY(bodies_counts, shapes, KEY_INTEGER), 0, BODIES_MAX_COUNT, .fallback = {32}},
    {KEY(bodies_counts, hulls, KEY_INTEGER), 0, BODIES_MAX_HULLS, .fallback = {8}},
    {KEY(bodies_counts, blasts, KEY_INTEGER), 1, MAX_SCRIPTED, .fallback = {64}},
    {0},
};

static const key picture_keys[] = {
    {KEY(bodies_picture, pixels, KEY_INTEGER), 16, 2048, .fallback = {480}},
    {KEY(bodies_picture, yaw, KEY_NUMBER), -360, 360, {25}, .unit = "degrees"},
    {KEY(bodies_picture, pitch, KEY_NUMBER), 0, 85, {20}, .unit = "degrees"},
    {KEY(bodies_picture, zoom, KEY_NUMBER), 0.01, 100, .fallback = {1}},
    {0},
};

static const key hit_keys[] = {
    {KEY(bodies_hits, most, KEY_INTEGER), 0, MAX_HITS},
    {KEY(bodies_hits, speed, KEY_NUMBER), 0.1, 2000, {1}, .unit = "m/s"},
    {0},
};

const key bodies_table[] = {
    {KEY(bodies_scene, list, KEY_LIST), .max = BODIES_MAX_COUNT,
     .variants = bodies_listed_variants},
    {KEY(bodies_scene, blasts, KEY_LIST), .max = MAX_SCRIPTED, .keys = bodies_blast_table},
    {KEY(bodies_scene, edits, KEY_LIST), .max = MAX_SCRIPTED, .variants = bodies_edit_variants},
    {KEY(bodies_scene, gravity, KEY_NUMBER), -1000, 1000, {0, -10, 0}, 3, .unit = "m/s^2"},
    {KEY(bodies_scene, substep, KEY_NUMBER), 0.001, 0.05, {1.0 / 60}, .unit = "s"},
    {KEY(bodies_scene, slices, KEY_INTEGER), 1, 32, .fallback = {6}},
    {KEY(bodies_scene, max_speed, KEY_NUMBER), 0.1, 1000, {400}, .unit = "m/s"},
    {KEY(bodies_scene, sleep_after, KEY_NUMBER), 0.1, 1e6, {0.5}, .unit = "s"},
    {KEY(bodies_scene, neighbours, KEY_INTEGER), 1, BODIES_MAX_SLOTS,
     .fallback = {BODIES_MAX_SLOTS}},
    {KEY(bodies_scene, frozen, KEY_FLAG)},
    {KEY(bodies_scene, hits, KEY_MAP), .keys = hit_keys},
    {KEY(bodies_scene, spare, KEY_MAP), .keys = spare_keys},
    {KEY(bodies_scene, picture, KEY_MAP), .keys = picture_keys},
    {0},
};

static bool check_capacity(bodies_scene *setup, place at, failure *why) {
    const bodies_counts listed = setup->listed, spare = setup->spare;
    /* A lane cannot be empty. */
    setup->capacity =
        (bodies_counts){.bodies = listed.bodies + spare.bodies ? listed.bodies + spare.bodies : 1,
                        .shapes = listed.shapes + spare.shapes ? listed.shapes + spare.shapes : 1,
                        .hulls = listed.hulls + spare.hulls};
    if (setup->capacity.bodies <= BODIES_MAX_COUNT && setup->capacity.shapes <= BODIES_MAX_COUNT &&
        setup->capacity.hulls <= BODIES_MAX_HULLS + BODIES_HULL)
        return true;
    return REFUSE(at, why,
                  "with the spare ones, this makes %d bodies, %d shapes and %d hulls; the limits "
                  "are %d, %d and %d",
                  setup->capacity.bodies, setup->capacity.shapes,
                  setup->capacity.hulls - BODIES_HULL, BODIES_MAX_COUNT, BODIES_MAX_COUNT,
                  BODIES_MAX_HULLS);
}

static bool read_list(bodies_scene *setup, const node *section, failure *why) {
    setup->listed.hulls = BODIES_HULL;
    setup->entries = allocate(list_length(setup->list), sizeof *setup->entries, why);
    if (!setup->entries || !check_capacity(setup, section->at, why))
        return false;
    for (size_t i = 0; i < list_length(setup->list); i++) {
        const node *item = setup->list->children[i];
        bodies_entry *entry = &setup->entries[setup->entry_count++];
        if (!bodies_read_entry(item, BODIES_LISTED, entry, why) ||
            !bodies_check_motion(entry, entry->type, why))
            return false;
        entry->body = setup->listed.bodies;
        setup->listed.bodies += bodies_copy_count(entry);
        setup->listed.shapes += bodies_copy_count(entry) * entry->compound.shape_count;
        setup->listed.hulls += entry->compound.hull_count;
        if (!check_capacity(setup, item->at, why))
            return false;
    }
    return true;
}

static int count_shields(const bodies_scene *setup) {
    int count = 0;
    for (const bodies_entry *entry = setup->entries; entry < setup->entries + setup->entry_count;
         entry++)
        for (int i = 0;
             entry->type == BODIES_STATIC && entry->enabled && i < entry->compound.shape_count; i++)
            count += entry->compound.shapes[i].sensor ? 0 : bodies_copy_count(entry);
    return count;
}

static bool read_blasts(bodies_scene *setup, failure *why) {
    const int shields = count_shields(setup);
    setup->charge_count = list_length(setup->blasts);
    setup->capacity.blasts = (int)setup->charge_count + setup->spare.blasts;
    setup->charges = allocate(setup->charge_count, sizeof *setup->charges, why);
    for (size_t i = 0; setup->charges && i < setup->charge_count; i++) {
        const node *item = setup->blasts->children[i];
        if (!bodies_read_blast(item, true, &setup->charges[i], why))
            return false;
        if (setup->charges[i].shielding && shields > BODIES_MAX_SHIELDS)
            return REFUSE(item->at, why,
                          "shielding works with up to %d static shapes; there are %d",
                          BODIES_MAX_SHIELDS, shields);
    }
    return setup->charges != NULL;
}

static bool read_edits(bodies_scene *setup, failure *why) {
    setup->scripted = allocate(list_length(setup->edits), sizeof *setup->scripted, why);
    for (size_t i = 0; setup->scripted && i < list_length(setup->edits); i++) {
        const node *item = setup->edits->children[i];
        bodies_entry *edit = &setup->scripted[setup->scripted_count++];
        if (!bodies_read_entry(item, BODIES_SCRIPTED, edit, why))
            return false;
        if (edit->body >= setup->listed.bodies)
            return REFUSE(node_near(item, "body")->at, why,
                          "there is no body %d; the list has %d, numbered from 0", edit->body,
                          setup->listed.bodies);
        const bodies_entry *edited = setup->entries;
        while (edited->body + bodies_copy_count(edited) <= edit->body)
            edited++;
        if (!bodies_check_motion(edit, edited->type, why))
            return false;
    }
    return setup->scripted != NULL;
}

static bool name_bodies(bodies_scene *setup, failure *why) {
    if (!setup->hits.most)
        return true;
    /* A ground takes one more slot. */
    setup->names = allocate((size_t)setup->capacity.bodies + 1, sizeof *setup->names, why);
    for (int body = 0; setup->names && body < setup->capacity.bodies; body++)
        snprintf(setup->names[body], sizeof *setup->names, "body %u",
                 (unsigned)body % BODIES_MAX_COUNT);
    return setup->names != NULL;
}

void *bodies_read(const system_source *source, system_facts *facts, failure *why) {
    bodies_scene *setup = allocate(1, sizeof *setup, why);
    if (!setup)
        return NULL;
    setup->seed = source->seed;
    if (!keys_read(source->section, bodies_table, setup, why) ||
        !read_list(setup, source->section, why) || !read_blasts(setup, why) ||
        !read_edits(setup, why) || !name_bodies(setup, why)) {
        bodies_release(setup);
        return NULL;
    }
    if (setup->neighbours > BODIES_MAX_CONTACTS / setup->capacity.shapes)
        setup->neighbours = BODIES_MAX_CONTACTS / setup->capacity.shapes;
    round_substep(&setup->substep, facts);
    facts->longest_batch = setup->hits.most ? BODIES_HIT_SUBSTEPS : 0;
    facts->dimensions = 3;
    facts->elements = (uint64_t)(setup->listed.shapes ? setup->listed.shapes : 1);
    facts->large = setup->listed.shapes > LARGE_SHAPES;
    return setup;
}

void bodies_release(void *setup) {
    bodies_scene *own = setup;
    for (size_t i = 0; i < own->entry_count; i++)
        bodies_release_compound(&own->entries[i].compound);
    for (size_t i = 0; i < own->scripted_count; i++)
        bodies_release_compound(&own->scripted[i].compound);
    free(own->entries);
    free(own->scripted);
    free(own->charges);
    free(own->names);
    free(own);
}
