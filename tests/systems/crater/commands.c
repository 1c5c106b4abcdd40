/* A crater in a game: blasts and fills on a running world, and the destroyed blocks that come out.
 */
#include "tests/systems/crater/support.h"

#include "systems/crater/damage.h"

#define HILLS "crater: {world: {size: [64, 64, 64], terrain: {ground: 30}}, "
#define EMPTY "crater: {world: {size: [64, 64, 64]}, "

enum { SIDE = 64 };
static const voxel_box whole = {.max = {SIDE, SIDE, SIDE}};

static command blast(voxel at, int radius, int generation) {
    return (command){
        COMMAND_BLAST,
        {(float)at.x + 0.5f, (float)at.y, (float)at.z + 0.9f},
        (float)radius,
        .keys = generation == MK6 ? NULL : keys_of(formatted("{algorithm: mk%d}", generation))};
}

static command fill(voxel corner, voxel size, const char *list, const uint16_t *cells) {
    return (command){COMMAND_FILL, .keys = keys_of(list), .corner = {corner.x, corner.y, corner.z},
                     .size = {size.x, size.y, size.z}, .cells = cells};
}

static bool is_busy(const world *running) {
    return running->queue.count > 0;
}

static world *drained(world *running) {
    while (is_busy(running))
        stepped(running, 1);
    return running;
}

Test(crater_commands, a_commanded_blast_is_a_scripted_one) {
    for (int generation = MK0; generation <= MK6; generation++) {
        const world *scripted =
            finished(world_from(HILLS "budget: 50000, blasts: [{time: 0.15, position: [-3, 31, "
                                      "30], radius: 24, algorithm: mk%d}]}",
                                generation));
        world *commanded = stepped(world_from(HILLS "budget: 50000}"), 3);
        accepted(commanded, blast((voxel){-3, 31, 30}, 24, generation));
        cr_expect_eq(gone_hash(drained(commanded)), gone_hash(scripted), "mk%d", generation);
        cr_expect(commanded->substep == scripted->substep && destroyed(commanded, NULL) > 0);
        cr_assert(commanded->events.count == 1 && scripted->events.count == 1);
        const event wanted = {4, 0, NO_OBJECT, -3, 31, 30, 24};
        cr_expect_arr_eq(commanded->events.items, &wanted, sizeof wanted);
        cr_expect_arr_eq(scripted->events.items, &wanted, sizeof wanted);
    }
}

#define EARLY "{position: [30, 31, 30], radius: 30}"
#define LATE "{time: 0.2, position: [34, 22, 30], radius: 20, algorithm: mk5}"

Test(crater_commands, blasts_take_their_turns_by_time_whatever_the_budget) {
    const world *scripted = finished(world_from(
        HILLS "blasts: [" LATE ", " EARLY ", {time: 0.1, position: [30, 24, 30], radius: 25}]}"));
    for (int budget = 4096; budget < 10000000; budget *= 7) {
        world *running =
            stepped(world_from(HILLS "budget: %d, blasts: [" EARLY ", " LATE "]}", budget), 2);
        accepted(running, blast((voxel){30, 24, 30}, 25, MK6));
        cr_expect_eq(gone_hash(drained(running)), gone_hash(scripted), "budget %d", budget);
        cr_expect_eq(running->events.count, 3);
    }
}

Test(crater_commands, a_blast_that_cannot_be_taken_is_refused_and_one_that_misses_is_not) {
    world *running = world_from(HILLS "max_radius: 20}");
    expect_refused(running, blast((voxel){0}, 21, MK6), "crater.max_radius is 20");
    expect_refused(running, blast((voxel){0}, 9, 7), "mk7");
    expect_refused(running, (command){.kind = COMMAND_HEAT}, "crater takes no heat");
    for (int i = 0; i < CRATER_MAX_COMMANDED; i++)
        accepted(running, (command){COMMAND_BLAST, {1e30f, -1e30f, 0}, .radius = 20});
    cr_expect_not(is_busy(running));
    expect_refused(running, blast((voxel){0}, 9, MK6), "64 in one substep");
    accepted(stepped(running, 1), blast((voxel){0}, 9, MK6));
    cr_expect_eq(drained(running)->events.count, CRATER_MAX_COMMANDED + 1);
}

/* A game's own copy of the world. */
typedef struct {
    uint8_t removals[SIDE * SIDE * SIDE];
    voxel burst_chunk;
    int last_distance, steps_back;
} game;

static void apply(void *context, const crater_damage *damage) {
    game *own = context;
    const voxel first = box_of_cube(damage->chunk, CRATER_CHUNK_SIDE).min;
    for (const uint16_t *at = damage->places; at < damage->places + damage->count; at++)
        own->removals[box_index(
            whole, (voxel){first.x + *at % 16, first.y + *at / 16 % 16, first.z + *at / 256})]++;
    const int distance = squared_distance(damage->chunk, own->burst_chunk);
    own->steps_back += distance < own->last_distance;
    own->last_distance = distance;
}

static crater_listener *listener_of(const world *running) {
    failure why;
    return kept(crater_listen(&running->plan, &why), free);
}

static void play(game *own, crater_listener *listener, world *running, uint32_t substeps) {
    while (is_busy(running))
        crater_report_damage(listener, &stepped(running, substeps)->plan, apply, own);
}

Test(crater_commands, a_game_hears_of_each_block_once_and_of_near_chunks_first) {
    for (int generation = MK0; generation <= MK6; generation++)
        for (uint32_t substeps = 1; substeps < 1000; substeps *= 30) {
            world *running = world_from(HILLS "budget: 50000, resistance: {stone: 0.5}}");
            game *own = kept(calloc(1, sizeof *own), free);
            own->burst_chunk = (voxel){1, 1, 2};
            accepted(running, blast((voxel){24, 22, 40}, 36, generation));
            play(own, listener_of(running), running, substeps);
            long wrong = 0;
            FOR_EACH_VOXEL (at, whole)
                wrong += own->removals[box_index(whole, at)] != is_gone(running, at);
            cr_expect(wrong == 0 && own->steps_back == 0 && own->last_distance > 1, "mk%d by %u",
                      generation, substeps);
        }
}

Test(crater_commands, a_block_that_is_filled_in_again_can_be_destroyed_and_heard_of_again) {
    world *running = world_from(HILLS "}");
    crater_listener *listener = listener_of(running);
    game *own = kept(calloc(1, sizeof *own), free);
    accepted(running, blast((voxel){16, 16, 16}, 12, MK0));
    play(own, listener, running, 1);
    const long ball = destroyed(running, NULL);
    crater_listener *latecomer = listener_of(running);

    static const uint16_t cells[3 * 4 * 5];
    accepted(running, fill((voxel){15, 13, 14}, (voxel){3, 4, 5}, "['oak_log[axis=y]']", cells));
    cr_expect_eq(destroyed(running, NULL), ball - 60);
    accepted(running, blast((voxel){16, 16, 16}, 12, MK6));
    play(own, listener, running, 1);
    cr_expect_eq(destroyed(running, "oak_log"), 60);
    long twice = 0, heard_late = 0;
    FOR_EACH_VOXEL (at, whole)
        twice += own->removals[box_index(whole, at)] == 2;
    memset(own, 0, sizeof *own);
    crater_report_damage(latecomer, &running->plan, apply, own);
    FOR_EACH_VOXEL (at, whole)
        heard_late += own->removals[box_index(whole, at)];
    cr_expect(twice == 60 && heard_late == 60);
}

static void copy_by_chunks(const voxel_grid *source, world *target) {
    const char *list = "air";
    for (size_t block = 1; block < source->names.count; block++)
        list = formatted("%s, '%s'", list, source->names.names[block]);
    const voxel_box chunks = {.max = {4, 4, 4}};
    FOR_EACH_VOXEL (chunk, chunks) {
        const voxel_box box = box_of_cube(chunk, CRATER_CHUNK_SIDE);
        uint16_t cells[CRATER_CHUNK_VOXELS];
        FOR_EACH_VOXEL (at, box)
            cells[at.x % 16 + at.y % 16 * 16 + at.z % 16 * 256] = grid_at(source, at);
        accepted(target, fill(box.min, (voxel){16, 16, 16}, formatted("[%s]", list), cells));
    }
}

#define HIGH_BLAST "blasts: [{position: [20, 60, 30], radius: 60}]}"

Test(crater_commands, a_world_filled_chunk_by_chunk_is_carved_as_its_source_is) {
    const world *source = finished(world_from(
        HILLS
        "boxes: [{min: [40, 50, 9], max: [43, 52, 50], block: 'mod:slab[top=1]'}], " HIGH_BLAST));
    const char *const starts[] = {EMPTY, EMPTY
                                  "boxes: [{min: [0, 9, 0], max: [64, 64, 60], block: bedrock}], "};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        world *filled = world_from("%s" HIGH_BLAST, starts[i]);
        copy_by_chunks(grid_of(source->scene), filled);
        const voxel_grid *got = carved(finished(filled)), *wanted = carved(source);
        long wrong = 0;
        FOR_EACH_VOXEL (at, whole)
            wrong += strcmp(got->names.names[grid_at(got, at)],
                            wanted->names.names[grid_at(wanted, at)]) != 0;
        cr_expect(wrong == 0 && destroyed(filled, "mod:slab") > 0);
    }
}

Test(crater_commands, a_fill_that_cannot_be_taken_is_refused_and_changes_nothing) {
    world *running = world_from(EMPTY "spare_bricks: 2, spare_states: 2, budget: 4096}");
    const uint16_t cells[] = {0, 1, 2};
    const voxel row = {3, 1, 1};
    expect_refused(running, fill((voxel){-3, 0, 0}, row, "[a, a, a]", cells), "outside the world");
    expect_refused(running, fill((voxel){INT32_MAX, 0, 0}, row, "[a, a, a]", cells),
                   "outside the world");
    expect_refused(running, fill((voxel){0}, row, "[a, b c, d]", cells), "entry 1: a block's name");
    expect_refused(running, fill((voxel){0}, row, "[a, a, [d]]", cells), "entry 2: a block's name");
    expect_refused(running, fill((voxel){0}, row, formatted("[a, a, b%0300d]", 0), cells),
                   "up to 255");
    expect_refused(running, fill((voxel){0}, row, "[a, b, c]", cells), "crater.spare_states is 2");
    accepted(running, fill((voxel){62, 0, 0}, row, "[a, 'minecraft:a', b, unused]", cells));
    expect_refused(running, fill((voxel){7, 0, 0}, row, "[a, b, air]", cells),
                   "crater.spare_bricks has 1 of 2 left; this fill needs it to be 3");

    accepted(running, blast((voxel){9, 9, 9}, 20, MK6));
    stepped(running, 1);
    expect_refused(running, fill((voxel){9, 9, 28}, row, "[a, a, a]", cells), "try again");
    accepted(running, fill((voxel){9, 9, 29}, row, "[a, a, a]", cells));
    accepted(drained(running), fill((voxel){9, 9, 28}, row, "[a, a, a]", cells));
}

Test(crater_commands, a_repair_brings_back_the_blocks_in_its_box) {
    const world *plain = finished(world_from(HILLS "blasts: [" EARLY "]}"));
    const world *repaired = finished(
        world_from(HILLS "budget: 4096, blasts: [" EARLY
                         "], repairs: [{time: 0, min: [-5, 23, 27], max: [33, 30, 99]}]}"));
    const voxel_box box = {{0, 23, 27}, {33, 30, 64}};
    long wrong = 0;
    FOR_EACH_VOXEL (at, whole)
        wrong += is_gone(repaired, at) != (is_gone(plain, at) && !box_holds(box, at));
    cr_expect(wrong == 0 && destroyed(repaired, NULL) < destroyed(plain, NULL));
}

/* The copy is made in mid-blast, as a snapshot's resume would be. */
Test(crater_commands, a_device_and_a_copy_obey_as_the_reference_does) {
    const scene *source = scene_from_text(HILLS "budget: 60000, blasts: [" LATE "]}");
    world_options other = {.ref = {.threads = 3, .divide_all = true}};
#ifdef WITH_VULKAN
    other.device = usual_device(false);
#endif
    world *worlds[] = {plain_world(source), world_with(source, other), plain_world(source)};
    static const uint16_t cells[9 * 5 * 7] = {1, 1, [40] = 1};
    for (size_t i = 0; i < 2; i++) {
        accepted(worlds[i], blast((voxel){30, 31, 30}, 12, MK0));
        accepted(stepped(worlds[i], 1),
                 fill((voxel){27, 25, 29}, (voxel){9, 5, 7}, "[wool, obsidian]", cells));
        accepted(worlds[i], blast((voxel){29, 33, 30}, 25, MK6));
        stepped(worlds[i], 1);
    }
    world_adopt(worlds[2], worlds[0], LANE_STATE);
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        accepted(worlds[i], blast((voxel){20, 30, 30}, 15, MK3));
        drained(worlds[i]);
        cr_expect_eq(world_hash(worlds[i]), world_hash(worlds[0]), "world %zu", i);
    }
    cr_expect_gt(destroyed(worlds[1], "wool"), 0);
}
