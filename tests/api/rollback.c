/* Checkpoints, the checksum, draining and the reset. */
#include "api/call.h"
#include "core/hash.h"
#include "core/numeric.h"
#include "tests/api/support.h"

enum { FRAMES = 24, FRAME_SUBSTEPS = 12, WINDOW = 8 };
enum { USE_READ = 20, USE_DEPTH, USE_GUESS, USE_LOOK, WRONG_SEED = 1000 };

/* What a game has heard and seen, which it keeps with each checkpoint. */
typedef struct {
    uint64_t events, damage, views;
    size_t event_count, block_count;
} heard;

static void hear_damage(void *context, const int32_t chunk[3], const uint16_t *places,
                        size_t count) {
    heard *log = context;
    log->damage = hash_bytes(hash_bytes(log->damage, chunk, 3 * sizeof *chunk), places,
                             count * sizeof *places);
    log->block_count += count;
}

static void hear_all(brs_world *running, heard *log) {
    for (brs_event next; brs_drain_events(running, &next, 1); log->event_count++) {
        log->events = hash_bytes(hash_text(log->events, next.kind), &next.time, sizeof next.time);
        log->events = hash_bytes(log->events, next.position, sizeof next.position);
    }
    expect_good(brs_read_damage(running, hear_damage, log, &error));
}

static void see_all(brs_world *running, heard *log) {
    enum { MOST = 512, SIDE = 32 };
    static brs_particle particles[MOST];
    static brs_body bodies[MOST];
    static uint16_t cells[SIDE * SIDE * SIDE];
    size_t count = 0;
    for (const char *const *name = (const char *[]){"lab", "fireball", "crater", NULL}; *name;
         name++) {
        expect_good(brs_get_particles(running, *name, particles, MOST, &count, &error) &&
                    count <= MOST);
        log->views = hash_bytes(log->views, particles, count * sizeof *particles);
    }
    expect_good(brs_get_bodies(running, bodies, MOST, &count, &error) && count <= MOST);
    log->views = hash_bytes(log->views, bodies, count * sizeof *bodies);
    for (const char *const *name = (const char *[]){"lab", "fireball", "blocks", "crater", NULL};
         *name; name++) {
        expect_good(brs_get_cells(running, *name, (int32_t[3]){0}, (int32_t[]){SIDE, SIDE, SIDE},
                                  cells, &error));
        log->views = hash_bytes(log->views, cells, sizeof cells);
    }
}

/* Some frames read nothing, so that checkpoints hold unread events and damage. */
static void play_frame(brs_world *running, uint32_t seed, uint32_t frame, heard *log) {
    give_random_commands(running, seed, frame);
    expect_good(brs_step(running, FRAME_SUBSTEPS, &error));
    if (setup_random(seed, frame, USE_READ) < 0.4 || frame == FRAMES - 1)
        hear_all(running, log);
    if (setup_random(seed, frame, USE_LOOK) < 0.5)
        see_all(running, log);
}

/* Its first blast takes the crate's support, and leaves a pillar's top hanging. */
static const char on_one_ground[] =
    "version: 2\nduration: 10\n"
    "ground: {from: crater, to: [bodies, fireball], voxel: 0.25, origin: [-2, -4, -2]}\n"
    "crater: {world: {size: [40, 32, 40]}, max_radius: 10, spare_bricks: 16, collapse: 8, "
    "debris: {count: 64}, boxes: [{min: [0, 0, 0], max: [40, 20, 40], block: dirt}, "
    "{min: [14, 20, 14], max: [15, 30, 15], block: log}], "
    "blasts: [{time: 0.05, position: [12, 19, 12], radius: 6}]}\n"
    "bodies: {substep: 0.01, hits: {most: 4}, spare: {bodies: 2, shapes: 2, blasts: 2}, list: "
    "[{position: [1, 1.25, 1], shapes: [{kind: box, half_extents: [0.25, 0.25, 0.25]}]}]}\n"
    "fireball: {cells: [8, 8, 8], cell: 0.25, substep: 0.01, "
    "fuel: [{center: [1, 1.5, 1], radius: 0.3, particles: 30}]}\n"
    "lab: {cells: [16, 12], spare: 2, spare_particles: 60, objects: []}\n"
    "blocks: {size: [4, 4], spare: 6, capacity: 8192}\n";

void expect_rollbacks_to_change_nothing(brs_backend chosen, uint32_t seed) {
    const char *source =
        seed % 3 ? formatted("version: %u\n%s", seed % 3, scene_of_every_system()) : on_one_ground;
    brs_world *straight = game_on(BRS_BACKEND_REF, source);
    uint64_t checksums[FRAMES], hashes[FRAMES];
    heard expected = {0}, log = {0}, logs[WINDOW];
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        play_frame(straight, seed, frame, &expected);
        checksums[frame] = checksum_of(straight);
        hashes[frame] = hash_of(straight);
        cr_assert(frame == 0 || checksums[frame] != checksums[frame - 1]);
    }
    cr_assert(expected.event_count > 10 && expected.block_count > 0, "%zu, %zu",
              expected.event_count, expected.block_count);

    brs_world *running = game_on(chosen, source);
    brs_checkpoint *ring[WINDOW];
    for (size_t i = 0; i < WINDOW; i++)
        ring[i] = checkpoint_of(running);
    for (uint32_t frame = 0, newest = 0; frame < FRAMES; frame++) {
        expect_good(brs_checkpoint_save(running, ring[frame % WINDOW], &error));
        logs[frame % WINDOW] = log;
        if (frame > newest && setup_random(seed, frame, USE_GUESS) < 0.3) {
            play_frame(running, seed + WRONG_SEED, frame, &log);
            if (frame % 2)
                cr_assert_eq(checksum_of(running) == checksums[frame],
                             hash_of(running) == hashes[frame]);
            newest = frame;
            frame -= (uint32_t)(setup_random(seed, frame, USE_DEPTH) *
                                (frame < WINDOW ? frame : WINDOW));
            expect_good(brs_checkpoint_load(running, ring[frame % WINDOW], &error));
            log = logs[frame % WINDOW];
        }
        play_frame(running, seed, frame, &log);
        cr_assert_eq(checksum_of(running), checksums[frame], "seed %u, frame %u", seed, frame);
    }
    cr_expect_eq(hash_of(running), hash_of(straight), "seed %u", seed);
    cr_expect_arr_eq(&log, &expected, sizeof log, "seed %u", seed);
}

Test(rollback, wrong_guesses_that_are_rolled_back_leave_the_hash_events_damage_and_views) {
    for (uint32_t seed = 1; seed <= 4; seed++)
        expect_rollbacks_to_change_nothing(BRS_BACKEND_REF, seed);
}

/* A world that has only just been restored has summed every page. */
static uint64_t checksum_from_scratch(brs_world *source) {
    size_t size = 0;
    void *bytes = brs_save_bytes(source, &size, &error);
    brs_world *copy = brs_restore_bytes(bytes, size, NULL, &error);
    expect_good(copy);
    const uint64_t checksum = checksum_of(copy);
    brs_destroy(copy);
    brs_free(bytes);
    return checksum;
}

/* The world is wider than a page of bricks, and the budget spreads each blast over substeps. */
void expect_craters_to_be_kept_whole(brs_backend chosen) {
    brs_world *running =
        game_on(chosen, "crater: {world: {size: [300, 40, 40], terrain: {ground: 30}}, "
                        "budget: 150000, max_radius: 20, spare_bricks: 64}");
    brs_checkpoint *before = checkpoint_of(running);
    for (uint32_t turn = 0; turn < 14; turn++) {
        const float at[3] = {(float)(110 + 170 * setup_random(1, turn, 0)),
                             (float)(10 + 25 * setup_random(1, turn, 1)),
                             (float)(45 * setup_random(1, turn, 2))};
        expect_good(brs_blast(running, NULL, at, (float)(4 + turn), 1,
                              formatted("{algorithm: mk%u}", turn % 7), &error));
        while (running->running->queue.count) {
            expect_good(brs_checkpoint_save(running, before, &error));
            const uint64_t hash = hash_of(running), checksum = checksum_of(running);
            expect_good(brs_step(running, 1, &error));
            checksum_of(running);
            expect_good(brs_checkpoint_load(running, before, &error));
            cr_assert(hash_of(running) == hash && checksum_of(running) == checksum, "turn %u",
                      turn);
            expect_good(brs_step(running, 1, &error));
        }
        expect_good(brs_fill(running, NULL, (int32_t[]){(int32_t)at[0], 20, 20},
                             (int32_t[]){1, 1, 1}, (const char *[]){"obsidian", NULL},
                             (uint16_t[]){0}, &error));
    }
    cr_expect_eq(checksum_of(running), checksum_from_scratch(running));
}

Test(rollback, every_substep_of_every_crater_algorithm_is_undone_whole) {
    expect_craters_to_be_kept_whole(BRS_BACKEND_REF);
}

/* Goes through the scene in legs, each of which is first undone. */
static void expect_legs_to_be_undone(const scene *stock, uint32_t substeps) {
    enum { LEGS = 4 };
    brs_options options = brs_default_options();
    options.threads = 1;
    brs_world *running = brs_create(stock->name, &options, &error);
    expect_good(running);
    brs_checkpoint *before = checkpoint_of(running), *after = checkpoint_of(running);
    for (int leg = 0; leg < LEGS; leg++) {
        const uint64_t first = hash_of(running);
        expect_good(brs_checkpoint_save(running, before, &error) &&
                    brs_step(running, substeps / LEGS + 1, &error) &&
                    brs_checkpoint_save(running, after, &error));
        const uint64_t last = hash_of(running), checksum = checksum_of(running);
        expect_good(brs_checkpoint_load(running, before, &error));
        cr_assert_eq(hash_of(running), first, "%s, leg %d", stock->name, leg);
        expect_good(leg % 2 ? brs_checkpoint_load(running, after, &error)
                            : brs_step(running, substeps / LEGS + 1, &error));
        cr_assert(hash_of(running) == last && checksum_of(running) == checksum, "%s, leg %d",
                  stock->name, leg);
    }
    brs_destroy(running);
}

Test(stock_rollback, every_short_stock_scene_is_undone_and_played_again_alike) {
    size_t count = 0;
    for (scene *const *next = stock_scenes_loaded(); *next; next++)
        if (!(*next)->full_only && !(*next)->system->judge) {
            expect_legs_to_be_undone(*next, (*next)->substeps);
            count++;
        }
    cr_expect_gt(count, 20);
}

static void count_bytes(void *total, size_t span, size_t begin, size_t end) {
    (void)span;
    *(size_t *)total += end - begin;
}

Test(rollback, a_small_blast_changes_under_a_hundredth_of_a_craters_pages) {
    brs_world *running =
        game_on(BRS_BACKEND_REF, "crater: {world: {size: [512, 64, 256], terrain: {ground: 40}}}");
    checksum_of(running);
    expect_good(brs_blast(running, NULL, (float[]){200, 38, 100}, 6, 1, NULL, &error) &&
                brs_step(running, 4, &error));
    tracker *changes = running->changes;
    size_t changed = 0, all = 0;
    tracker_reconcile(changes, &changes->now, &changes->summed, count_bytes, &changed);
    for (size_t i = 0; i < changes->span_count; i++)
        all += changes->spans[i].bytes;
    cr_expect(changed > 0 && changed < all / 100, "%zu of %zu", changed, all);
}

static void blast_and_step(brs_world *running, float x, uint32_t substeps) {
    expect_good(brs_blast(running, NULL, (float[3]){x, 0.1f}, 0.1f, 200, NULL, &error) &&
                brs_step(running, substeps, &error));
}

static void expect_replay(brs_world *running, const char *words) {
    expect_good(brs_save_recording(running, scratch("game"), &error));
    expect_text(shell("brisance replay game --threads 1").out, words);
}

Test(rollback, a_recording_holds_only_the_way_to_the_present) {
    brs_world *running = game_on(BRS_BACKEND_REF, small_scene);
    brs_checkpoint *unrecorded = checkpoint_of(running);
    expect_good(brs_step(running, 2, &error) && brs_start_recording(running, &error));
    blast_and_step(running, 0.2f, 3);
    brs_checkpoint *early = checkpoint_of(running);
    blast_and_step(running, 0.3f, 10);
    brs_checkpoint *late = checkpoint_of(running);

    expect_good(brs_checkpoint_load(running, early, &error) && brs_step(running, 1, &error));
    expect_replay(running, "as recorded; substeps: 4, from 2; commands: 1");
    expect_good(brs_checkpoint_load(running, unrecorded, &error) && brs_step(running, 6, &error));
    expect_replay(running, "as recorded; substeps: 6, from 0; commands: 0");
    expect_good(brs_checkpoint_load(running, late, &error));
    blast_and_step(running, 0.4f, 2);
    expect_replay(running, "as recorded; substeps: 15, from 2; commands: 3");
}

Test(rollback, a_checkpoint_is_of_one_world_and_may_outlast_it) {
    brs_world *first = brs_create_from_text(small_scene, NULL, &error);
    brs_world *second = game_on(BRS_BACKEND_REF, small_scene);
    brs_checkpoint *saved = checkpoint_of(first);
    expect_error(brs_checkpoint_load(second, saved, &error), BRS_ERROR_INPUT, "another world");
    expect_error(brs_checkpoint_save(first, NULL, &error), BRS_ERROR_INPUT, "checkpoint is NULL");
    brs_destroy(first);
    expect_error(brs_checkpoint_save(second, saved, &error), BRS_ERROR_INPUT, "another world");
}

Test(rollback, draining_keeps_the_events_few_and_changes_no_effect_or_hash) {
    const char *source = "duration: 100\ncrater: {world: {size: [16, 16, 16]}}\n"
                         "bodies: {substep: 0.05, spare: {blasts: 4}}\n"
                         "couple: [{from: crater, to: bodies, radius: 1, strength: 1}]";
    brs_world *drained = game_on(BRS_BACKEND_REF, source), *full = game_on(BRS_BACKEND_REF, source);
    size_t seen = 0;
    for (int frame = 0; frame < 100; frame++) {
        for (int i = 0; i < 2; i++)
            expect_good(
                brs_blast(i ? full : drained, "crater", (float[]){8, 8, 8}, 2, 1, NULL, &error) &&
                brs_step_to(i ? full : drained, 0.5 * (frame + 1), &error));
        for (brs_event next, same; brs_drain_events(drained, &next, 1); seen++) {
            cr_assert(brs_get_event(full, seen, &same) && !brs_get_event(drained, seen, &same));
            cr_assert(next.time == same.time && strcmp(next.system, same.system) == 0);
        }
        cr_assert_eq(brs_get_effects(drained).trauma, brs_get_effects(full).trauma);
    }
    const world *own = drained->running;
    cr_expect_geq(seen, 199);
    cr_expect_leq(own->events.count, 4);
    cr_expect_eq(own->parts[0]->events.count + own->parts[1]->events.count, own->events.count);
    cr_expect_eq(hash_of(drained), hash_of(full));
}

void expect_reset_to_start_again(brs_backend chosen) {
    brs_world *used = game_on(chosen, scene_of_every_system());
    brs_world *fresh = game_on(BRS_BACKEND_REF, scene_of_every_system());
    heard logs[3] = {0};
    for (uint32_t frame = 0; frame < WINDOW; frame++)
        play_frame(used, WRONG_SEED, frame, &logs[2]);
    brs_checkpoint *before = checkpoint_of(used);
    const uint64_t hash = hash_of(used);
    expect_good(brs_reset(used, &error));
    cr_expect(brs_substeps(used) == 0 && checksum_of(used) == checksum_of(fresh));
    for (uint32_t frame = FRAMES - WINDOW; frame < FRAMES; frame++) {
        play_frame(used, 1, frame, &logs[0]);
        play_frame(fresh, 1, frame, &logs[1]);
    }
    cr_expect_eq(hash_of(used), hash_of(fresh));
    cr_expect_arr_eq(&logs[0], &logs[1], sizeof *logs);
    expect_good(brs_checkpoint_load(used, before, &error));
    cr_expect_eq(hash_of(used), hash);
}

Test(rollback, a_world_that_is_reset_plays_as_a_new_one) {
    expect_reset_to_start_again(BRS_BACKEND_REF);
}
