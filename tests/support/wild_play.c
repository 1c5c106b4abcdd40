#include "tests/support/wild_play.h"

#include "core/numeric.h"
#include "engine/ground.h"
#include "engine/registry.h"
#include "engine/world_system.h"
#include "systems/common/dice.h"
#include "systems/lab/lab.h"

#include <math.h>
#include <stdlib.h>

#define CHANGED_SHARE 0.2   /* of a scene's keys */
#define END_SHARE 0.15      /* of draws, for each end of a range */
#define DECADES 5.0         /* below the top of a range, over which other draws are spread */
#define MOST_SHORTENING 3.0 /* of the substep: more would only make a minute take longer */
#define LONGEST_PAUSE 2.0   /* s */
enum { MOST_SETTINGS = 128, LAB_COLUMNS = 24, LAB_ROWS = 16, BRUSH_SIDE = 6, MOST_OBJECTS = 8 };

static double draw(wild_game *game) {
    return setup_random(game->seed, game->drawn++, 0);
}

static int draw_index(wild_game *game, int count) {
    return (int)(draw(game) * count);
}

static double draw_within(wild_game *game, double least, double most) {
    const double end = draw(game);
    if (end < 2 * END_SHARE)
        return end < END_SHARE ? least : most;
    const double share = setup_exp(-DECADES * setup_log(10) * draw(game));
    if (least >= 0)
        return least + (most - least) * share;
    return (draw(game) < 0.5 ? least : most) * share;
}

static const char *draw_value(wild_game *game, const key *row) {
    if (row->type == KEY_FLAG)
        return draw(game) < 0.5 ? "true" : "false";
    if (row->type == KEY_CHOICE) {
        int count = 0;
        while (row->choices[count])
            count++;
        return row->choices[draw_index(game, count)];
    }
    const char *values = formatted("%.9g", draw_within(game, row->min, row->max));
    for (int i = 1; i < row->length; i++)
        values = formatted("%s, %.9g", values, draw_within(game, row->min, row->max));
    return row->length ? formatted("[%s]", values) : values;
}

typedef struct {
    wild_game *game;
    const char *text, *settings[MOST_SETTINGS + 1];
    size_t count;
    double shortest_substep; /* s */
} draft;

static scene *parse_draft(const draft *work, failure *why) {
    return scene_parse(work->text, strlen(work->text), "wild.yaml", work->settings, why);
}

/* A setting stays if the scene takes it. */
static void try_setting(draft *work, const char *setting) {
    if (work->count == MOST_SETTINGS)
        return;
    work->settings[work->count++] = setting;
    failure why;
    scene *tried = parse_draft(work, &why);
    if (!tried || scene_seconds(tried, 1) < work->shortest_substep)
        work->settings[--work->count] = NULL;
    scene_destroy(tried);
}

/* Whole numbers are left alone: they are sizes, and would only make the world slow. */
static void vary(draft *work, const key *table, const node *map, const char *path) {
    for (const key *row = table; row->name; row++) {
        const char *own = formatted("%s.%s", path, row->name);
        const node *given = map ? node_find(map, row->name) : NULL;
        const bool is_value =
            row->type == KEY_NUMBER || row->type == KEY_FLAG || row->type == KEY_CHOICE;
        if (is_value && draw(work->game) < CHANGED_SHARE)
            try_setting(work, formatted("%s=%s", own, draw_value(work->game, row)));
        if (row->type == KEY_MAP)
            vary(work, row->keys, given, own);
        for (size_t i = 0; row->type == KEY_LIST && row->keys && given && i < given->count; i++)
            vary(work, row->keys, given->children[i], formatted("%s.%zu", own, i));
    }
}

/* Its lengths follow its cell, which is the usual one in most, and else from 1 mm to 10 m. */
static const char *lab_section(wild_game *game) {
    const double cell =
        draw(game) < 0.8 ? 1.0 / 30 : 0.001 * setup_exp(setup_log(1e4) * draw(game));
    text written = {0};
    dice source = {&written, .seed = game->seed};
    dice_write(&source,
               "{cells: [%d, %d], cell: %.9g, substep: %.9g, spare: 3, spare_particles: 120, %s "
               "objects: [",
               LAB_COLUMNS, LAB_ROWS, cell, fmin(0.056 * cell, 0.01),
               draw(game) < 0.5 ? "legend: {s: {hardness: 1}, R: {}}," : "");
    for (int i = 0; i < 2; i++)
        dice_write(&source, "{material: %s, disc: {center: [%.9g, %.9g], radius: %.9g}},",
                   lab_material_at(dice_roll(&source, 0, LAB_MATERIALS - 1))->name,
                   (6 + 12 * i) * cell, 11 * cell, 3 * cell);
    dice_write(&source, "], terrain: [{box: {min: [%.9g, 0], max: [%.9g, %.9g]}}, ", 4 * cell,
               7 * cell, 5 * cell);
    dice_write(&source, "{capsule: {from: [%.9g, 0], to: [%.9g, %.9g], radius: %.9g}}]}", 12 * cell,
               22 * cell, 5 * cell, cell);
    return kept(written.data, free);
}

static draft draft_of(wild_game *game, const char *sections) {
    draft work = {game, .text = formatted("{version: %d, seed: %u, duration: 1, %s}",
                                          1 + draw_index(game, 2), game->seed, sections)};
    work.shortest_substep = scene_seconds(scene_from_text(work.text), 1) / MOST_SHORTENING;
    return work;
}

static void vary_system(draft *work, const char *name, const char *section) {
    for (size_t i = 0; systems[i]; i++)
        if (strcmp(systems[i]->name, name) == 0)
            vary(work, systems[i]->keys, keys_of(section), name);
}

static wild_game finished(const draft *work) {
    wild_game game = *work->game;
    game.description = work->text;
    for (size_t i = 0; i < work->count; i++)
        game.description = formatted("%s --set '%s'", game.description, work->settings[i]);
    failure why;
    scene *made = parse_draft(work, &why);
    cr_assert_not_null(made, "%s: %s", game.description, why.message);
    game.scene = kept_scene(made);
    return game;
}

wild_game wild_game_of(uint32_t seed) {
    const size_t others = COUNT_OF(playgrounds) - 1;
    wild_game game = {&playgrounds[seed % 2 ? 1 + seed / 2 % others : 0], .seed = seed};
    const char *name = game.playgrounds->system,
               *section = seed % 2 ? game.playgrounds->section : lab_section(&game);
    draft work = draft_of(&game, formatted("%s: %s", name, section));
    vary_system(&work, name, section);
    return finished(&work);
}

/* Hills of 6 m by 6 m, with a tree that can be felled. */
static const playground siege[] = {
    {"crater",
     "{world: {size: [24, 24, 24], terrain: {ground: 6, relief: 3}}, max_radius: 7, "
     "spare_bricks: 27, debris: {count: 32}, collapse: 8, boxes: ["
     "{min: [11, 0, 11], max: [12, 16, 12], block: log}, "
     "{min: [9, 16, 9], max: [14, 19, 14], block: leaves}], "
     "blasts: [{time: 0.3, position: [11, 8, 11], radius: 4}]}",
     {20, 12, 20},
     6,
     1,
     .filled = "[stone, air]"},
    {"bodies",
     "{spare: {bodies: 6, shapes: 6, blasts: 4}, list: ["
     "{position: [1.5, 3, 1.5], shapes: [{kind: box, half_extents: [0.3, 0.2, 0.4]}]}, "
     "{position: [3, 5.2, 3], shapes: [{kind: sphere, radius: 0.3}]}]}",
     {5, 3, 5},
     3,
     500,
     .spawned = "{position: [%g, %g, 3], shapes: [{kind: box, half_extents: [0.2, 0.2, 0.2]}]}",
     .edited = "{velocity: [20, -60, 10]}"},
    {"fireball",
     "{cells: [10, 10, 10], cell: 0.5, spare: 2, spare_particles: 30, "
     "fuel: [{center: [2, 3, 3], radius: 0.6, particles: 60}]}",
     {4, 3, 4},
     1,
     5,
     .spawned = "{center: [%g, %g, 3], radius: 0.4}"},
};

wild_game wild_siege_of(uint32_t seed) {
    wild_game game = {siege, .seed = seed};
    const char *sections =
        "ground: {from: crater, to: [bodies, fireball], voxel: 0.25}, couple: ["
        "{from: crater, to: bodies, scale: [0.25, 0.25, 0.25], radius: 2, strength: 300, "
        "with: {shielding: true}}, "
        "{from: crater, to: fireball, scale: [0.25, 0.25, 0.25], radius: 0.5, strength: 4}]";
    for (size_t i = 0; i < COUNT_OF(siege); i++)
        sections = formatted("%s, %s: %s", sections, siege[i].system, siege[i].section);
    draft work = draft_of(&game, sections);
    vary(&work, ground_table, NULL, "ground");
    vary(&work, coupling_table, NULL, "couple.0");
    vary(&work, coupling_table, NULL, "couple.1");
    for (size_t i = 0; i < COUNT_OF(siege); i++)
        vary_system(&work, siege[i].system, siege[i].section);
    return finished(&work);
}

/* Some of a table's numbers, as the inside of a flow map. */
static const char *draw_keys(wild_game *game, const key *table, const char *const *names) {
    const char *written = "";
    for (const key *row = table; row->name; row++)
        for (const char *const *name = names; *name; name++)
            if (strcmp(*name, row->name) == 0 && draw(game) < 0.5)
                written = formatted("%s%s: %s, ", written, row->name, draw_value(game, row));
    return written;
}

static command lab_fill_command(wild_game *game, command made, double cell) {
    uint16_t *cells = kept(calloc((size_t)BRUSH_SIDE * BRUSH_SIDE, sizeof *cells), free);
    const int usual = draw_index(game, 2) * draw_index(game, 3);
    for (int i = 0; i < BRUSH_SIDE * BRUSH_SIDE; i++)
        cells[i] = (uint16_t)(draw(game) < 0.8 ? usual : draw_index(game, 3));
    for (int axis = 0; axis < 2; axis++) {
        made.corner[axis] = (int32_t)((double)made.position[axis] / cell) - BRUSH_SIDE / 2;
        made.size[axis] = 1 + draw_index(game, BRUSH_SIDE);
    }
    made.size[2] = 1;
    made.cells = cells;
    made.keys = keys_of("['.', s, R]");
    return made;
}

static command lab_command(wild_game *game) {
    const double cell = ((const lab_scene *)game->scene->setup)->cell;
    const double x = LAB_COLUMNS * cell * draw(game), y = LAB_ROWS * cell * draw(game);
    command made = {(command_kind)draw_index(game, COMMAND_KINDS),
                    .position = {(float)x, (float)y}};
    made.radius = (float)(draw(game) < 0.8 ? LAB_ROWS * cell * draw(game)
                                           : draw_within(game, 0, LAB_FARTHEST));
    made.strength =
        (float)(draw(game) < 0.8 ? (double)LAB_HOTTEST * draw(game) : draw_within(game, 0, 1e30));
    /* Spawned objects are numbered on, so the live ones are among the latest. */
    made.object = (uint32_t)draw_index(game, MOST_OBJECTS + (int)game->drawn / 400);
    const char *keys = NULL;
    if (made.kind == COMMAND_BLAST)
        keys = draw_keys(game, lab_blast_table, (const char *[]){"speed", NULL});
    if (made.kind == COMMAND_EDIT)
        keys =
            draw_keys(game, lab_edit_table, (const char *[]){"velocity", "push", "offset", NULL});
    if (made.kind == COMMAND_TUNE)
        keys = formatted("air: {draught: [%g, 0]}",
                         draw_within(game, -LAB_FASTEST_DRAUGHT, LAB_FASTEST_DRAUGHT));
    if (made.kind == COMMAND_SPAWN) {
        const char *material = lab_material_at(draw_index(game, LAB_MATERIALS))->name;
        const double radius = (0.4 + 2.6 * draw(game)) * cell;
        keys = formatted("%s material: %s, disc: {center: [%.9g, %.9g], radius: %.9g}",
                         draw_keys(game, lab_object_table,
                                   (const char *[]){"temperature", "velocity", "spin", NULL}),
                         material, x, y, radius);
    }
    made.keys = keys ? keys_of(formatted("{%s}", keys)) : NULL;
    return made.kind == COMMAND_FILL ? lab_fill_command(game, made, cell) : made;
}

command wild_command(wild_game *game) {
    if (game->scene->system == &lab_system)
        return lab_command(game);
    const int parts = (int)game->scene->part_count, target = parts ? draw_index(game, parts) : 0;
    command made = random_command(&game->playgrounds[target], game->seed, game->drawn++);
    if (draw(game) < 0.3)
        made.strength = (float)draw_within(game, -1e30, 1e30);
    else
        made.strength *= (float)draw_within(game, 1, 1e5);
    made.radius *= (float)draw_within(game, 1, 1e3);
    return made;
}

double wild_pause(wild_game *game) {
    return draw(game) < 0.6 ? 0 : LONGEST_PAUSE * draw(game);
}
