/* Typed commands, and the game's own allocator and job system. */
#include "tests/api/support.h"

#include <math.h>
#include <pthread.h>

typedef struct {
    size_t calls, bytes, peak;
    size_t doomed; /* the call that fails, from 1 */
} ledger;

/* Its blocks start within malloc's, so that the C library would choke on one. */
enum { HEADER = 32 };

static void *take(void *context, size_t size) {
    ledger *book = context;
    char *memory = ++book->calls == book->doomed ? NULL : malloc(size + HEADER);
    if (!memory)
        return NULL;
    memset(memory, 0xa5, size + HEADER);
    memcpy(memory, &size, sizeof size);
    book->bytes += size;
    book->peak = book->bytes > book->peak ? book->bytes : book->peak;
    return memory + HEADER;
}

static void give_back(void *context, void *memory, size_t size) {
    char *start = (char *)memory - HEADER;
    if (memcmp(start, &size, sizeof size) != 0)
        cr_assert_fail("a block came back as one of %zu bytes", size);
    ((ledger *)context)->bytes -= size;
    free(start);
}

static brs_world *game_from(ledger *book, const char *source) {
    brs_host_options host = brs_default_host_options();
    host.options.threads = 1;
    host.allocator = (brs_allocator){take, give_back, book};
    return brs_create_from_text(source, &host.options, &error);
}

static void give_typed_commands(brs_world *target) {
    brs_blast_def blast = brs_default_blast_def();
    blast = (brs_blast_def){"lab",         {0.2f, 0.1f},  0.1f,       200,
                            .speed = 1.5f, blast.falloff, blast.mask, .hardness = blast.hardness,
                            blast.rays};
    expect_good(brs_explode(target, &blast, &error));
    blast = brs_default_blast_def();
    blast.system = "crater";
    blast.position[1] = blast.radius = 8;
    blast.algorithm = "mk5";
    expect_good(brs_explode(target, &blast, &error));

    uint32_t number = 0;
    brs_object_def object = brs_default_object_def();
    object.material = "peat";
    object.from[0] = 0.4f;
    object.from[1] = 0.3f;
    object.radius = 0.05f;
    object.velocity[0] = -1.1f;
    expect_good(brs_spawn_object(target, &object, &number, &error) &&
                brs_remove(target, "lab", number, &error));
    brs_fuel_def fuel = brs_default_fuel_def();
    fuel.center[0] = fuel.center[1] = 1.3f;
    fuel.radius = 0.3f;
    fuel.ignite_at = 0.01f;
    expect_good(brs_spawn_fuel(target, &fuel, &number, &error) &&
                brs_remove(target, "fireball", number, &error));

    brs_shape_def shapes[2] = {brs_default_shape_def(), brs_default_shape_def()};
    shapes[0].radius = shapes[1].radius = 0.2f;
    shapes[1].kind = BRS_SHAPE_CAPSULE;
    shapes[1].extent[0] = 0.5f;
    shapes[1].density = 700;
    brs_body_def body = brs_default_body_def();
    body.position[1] = 3.3f;
    body.rotation_locks = 1 | 4;
    body.shapes = shapes;
    body.shape_count = 2;
    expect_good(brs_spawn_body(target, &body, &number, &error));
    body.velocity[2] = 0.7f;
    body.mass = 5;
    expect_good(brs_edit_body(target, number, &body, BRS_EDIT_VELOCITY | BRS_EDIT_MASS, &error) &&
                brs_step(target, 24, &error) && brs_remove(target, "bodies", number, &error));
}

static void give_the_same_as_text(brs_world *target) {
    uint32_t number = 0;
    expect_good(
        brs_blast(target, "lab", (float[3]){0.2f, 0.1f}, 0.1f, 200, "{speed: 1.5}", &error) &&
        brs_blast(target, "crater", (float[3]){0, 8}, 8, 0, "{algorithm: mk5}", &error));
    expect_good(
        brs_spawn(target, "lab",
                  "{material: peat, disc: {center: [0.4, 0.3], radius: 0.05}, velocity: [-1.1, 0]}",
                  &number, &error) &&
        brs_remove(target, "lab", number, &error));
    expect_good(brs_spawn(target, "fireball", "{center: [1.3, 1.3], radius: 0.3, ignite_at: 0.01}",
                          &number, &error) &&
                brs_remove(target, "fireball", number, &error));
    expect_good(
        brs_spawn(target, "bodies",
                  "{position: [0, 3.3, 0], rotation_locks: [x, z], shapes: [{kind: sphere, "
                  "radius: 0.2}, {kind: capsule, center1: [-0.5, 0, 0], center2: [0.5, 0, 0], "
                  "radius: 0.2, density: 700}]}",
                  &number, &error) &&
        brs_edit(target, "bodies", number, "{velocity: [0, 0, 0.7], mass: 5}", &error) &&
        brs_step(target, 24, &error) && brs_remove(target, "bodies", number, &error));
}

Test(host, typed_commands_do_what_their_text_does_and_are_recorded) {
    brs_world *typed = game_on(BRS_BACKEND_REF, scene_of_every_system());
    brs_world *written = game_on(BRS_BACKEND_REF, scene_of_every_system());
    expect_good(brs_start_recording(typed, &error));
    give_typed_commands(typed);
    give_the_same_as_text(written);
    cr_expect_eq(hash_of(typed), hash_of(written));
    expect_good(brs_save_recording(typed, scratch("game"), &error));
    expect_text(shell("brisance replay game --threads 1").out, "as recorded");
}

Test(host, a_wrong_definition_is_refused_by_its_member) {
    brs_world *running = game_on(BRS_BACKEND_REF, scene_of_every_system());
    const uint64_t before = hash_of(running);
    brs_body_def body = brs_default_body_def();
    body.velocity[1] = NAN;
    expect_error(brs_edit_body(running, 1, &body, BRS_EDIT_VELOCITY, &error), BRS_ERROR_INPUT,
                 "brs_body_def: velocity is nan");
    body.shape_count = 17;
    expect_error(brs_spawn_body(running, &body, NULL, &error), BRS_ERROR_INPUT, "up to 16 shapes");
    brs_blast_def blast = brs_default_blast_def();
    blast.system = "crater";
    blast.speed = 3;
    expect_error(brs_explode(running, &blast, &error), BRS_ERROR_INPUT, "\"speed\"");
    const brs_object_def object = brs_default_object_def();
    expect_error(brs_spawn_object(running, &object, NULL, &error), BRS_ERROR_INPUT, "material");
    cr_expect_eq(hash_of(running), before);
}

Test(host, the_largest_body_fits_a_definition) {
    enum { MOST = 16, POINTS = BRS_MAX_HULL_POINTS };
    float points[POINTS][3];
    for (int i = 0; i < POINTS; i++) {
        const float angle = 4 * (float)M_PI / POINTS * (float)(i >> 1);
        points[i][0] = -1.2345678e-1f * cosf(angle);
        points[i][1] = -1.2345678e-1f * sinf(angle);
        points[i][2] = i % 2 ? 0.1f : -0.1f;
    }
    brs_shape_def shapes[MOST];
    for (int i = 0; i < MOST; i++)
        shapes[i] = (brs_shape_def){
            BRS_SHAPE_HULL, .point_count = POINTS, .points = points[0], 1, 500, 0.5f, BRS_USUAL,
            false};
    brs_body_def body = brs_default_body_def();
    body.shapes = shapes;
    body.shape_count = MOST;
    body.rotation_locks = 7;
    brs_world *running =
        game_on(BRS_BACKEND_REF, "bodies: {spare: {bodies: 1, shapes: 16, hulls: 80}}");
    size_t count = 0;
    expect_good(brs_spawn_body(running, &body, NULL, &error) &&
                brs_get_body_shapes(running, NULL, 0, &count, &error));
    cr_expect_eq(count, MOST);
}

Test(host, even_a_first_typed_command_allocates_nothing) {
    ledger book = {0};
    brs_world *running = game_from(&book, scene_of_every_system());
    const size_t calls = book.calls;
    brs_blast_def blast = brs_default_blast_def();
    blast.radius = blast.strength = 2;
    for (const char *const *name = (const char *[]){"lab", "fireball", "crater", "bodies", NULL};
         *name; name++) {
        blast.system = *name;
        expect_good(brs_explode(running, &blast, &error));
    }
    const brs_body_def body = brs_default_body_def();
    expect_good(brs_edit_body(running, 1, &body, BRS_EDIT_VELOCITY, &error) &&
                brs_spawn_body(running, &body, NULL, &error));
    cr_expect_eq(book.calls, calls);
    brs_destroy(running);
}

Test(host, frames_of_typed_commands_and_rollbacks_allocate_nothing) {
    ledger book = {0};
    brs_world *running = game_from(&book, scene_of_every_system());
    expect_good(running);
    brs_checkpoint *saved = brs_checkpoint_create(running, &error);
    size_t calls = 0;
    for (int frame = 0; frame < 16; frame++) {
        if (frame == 6) /* by when the lists of tasks and events have their lengths */
            calls = book.calls;
        expect_good(brs_checkpoint_save(running, saved, &error));
        give_typed_commands(running);
        if (frame % 2)
            expect_good(brs_checkpoint_load(running, saved, &error));
        checksum_of(running);
        expect_good(brs_step(running, 480, &error)); /* lest the crater's queue grow */
        for (brs_event next; brs_drain_events(running, &next, 1);) {
        }
    }
    cr_expect_eq(book.calls, calls, "%zu more", book.calls - calls);
    brs_destroy(running);
    brs_checkpoint_destroy(saved);
    cr_expect_eq(book.bytes, 0);
}

static uint64_t hash_after_play(brs_world *running) {
    for (uint32_t frame = 0; frame < 6; frame++) {
        give_random_commands(running, 3, frame);
        expect_good(brs_step(running, 10, &error));
    }
    return hash_of(running);
}

Test(host, a_games_allocator_gives_the_same_bits_and_gets_all_back) {
    ledger book = {0};
    brs_world *running = game_from(&book, scene_of_every_system());
    expect_good(running && brs_start_recording(running, &error));
    cr_expect_eq(hash_after_play(running),
                 hash_after_play(game_on(BRS_BACKEND_REF, scene_of_every_system())));
    size_t size = 0;
    char *report = brs_report(running, &error), *bytes = brs_save_bytes(running, &size, &error);
    expect_good(report && bytes && brs_save(running, scratch("saved"), &error) &&
                brs_save(running, scratch("saved"), &error) && brs_reset(running, &error));
    brs_destroy(running);
    cr_expect(book.peak > size && book.bytes == 0, "%zu", book.bytes);
    expect_text(report, "summary");
    brs_free(report);
    brs_free(bytes);
}

Test(host, any_allocation_of_a_world_and_its_checkpoint_may_fail) {
    bool has_failed = true;
    for (size_t doomed = 1; has_failed; doomed++) {
        ledger book = {.doomed = doomed};
        brs_world *running = game_from(&book, "crater: {world: {size: [4, 4, 4]}, max_radius: 1}");
        brs_checkpoint *saved = running ? brs_checkpoint_create(running, &error) : NULL;
        has_failed = book.calls >= doomed;
        cr_assert(has_failed ? !saved && error.status == BRS_ERROR_MEMORY : doomed > 50,
                  "allocation %zu: %s", doomed, error.message);
        brs_checkpoint_destroy(saved);
        brs_destroy(running);
        cr_assert_eq(book.bytes, 0, "allocation %zu", doomed);
    }
}

typedef enum { ON_THREADS, AT_ONCE, ONLY_WHEN_FINISHED, NEVER } job_habit;

typedef struct {
    job_habit habit;
    int enqueued, finished;
} job_system;

typedef struct {
    brs_job *run;
    void *argument;
    pthread_t thread;
} queued_job;

static void *run_queued(void *context) {
    const queued_job *own = context;
    own->run(own->argument);
    return NULL;
}

static void *enqueue(void *context, brs_job *run, void *argument) {
    job_system *jobs = context;
    jobs->enqueued++;
    if (jobs->habit == AT_ONCE)
        run(argument);
    if (jobs->habit == AT_ONCE || jobs->habit == NEVER)
        return NULL;
    queued_job *own = malloc(sizeof *own);
    *own = (queued_job){run, .argument = argument};
    if (jobs->habit == ON_THREADS)
        cr_assert_eq(pthread_create(&own->thread, NULL, run_queued, own), 0);
    return own;
}

static void finish(void *context, void *handle) {
    job_system *jobs = context;
    jobs->finished++;
    if (jobs->habit == ON_THREADS)
        pthread_join(((queued_job *)handle)->thread, NULL);
    else
        run_queued(handle);
    free(handle);
}

Test(host, a_games_jobs_give_the_same_bits_however_late_they_run) {
    const char *source = "lab: {cells: [96, 64], objects: [{material: solid, "
                         "box: {min: [0.1, 0.1], max: [3, 2]}, velocity: [1, -3]}]}";
    brs_world *alone = game_on(BRS_BACKEND_REF, source);
    expect_good(brs_step(alone, 12, &error));
    for (job_habit habit = ON_THREADS; habit <= NEVER; habit++) {
        job_system jobs = {.habit = habit};
        brs_host_options host = brs_default_host_options();
        host.options.threads = 3;
        host.jobs = (brs_jobs){enqueue, finish, &jobs};
        brs_world *running = made(brs_create_from_text(source, &host.options, &error));
        expect_good(brs_step(running, 12, &error));
        cr_expect_eq(hash_of(running), hash_of(alone), "habit %d", habit);
        cr_expect_geq(jobs.enqueued, 2);
        cr_expect_eq(jobs.finished, habit == AT_ONCE || habit == NEVER ? 0 : jobs.enqueued);
    }
    brs_host_options half = brs_default_host_options();
    half.jobs.enqueue = enqueue;
    expect_error(brs_create_from_text(source, &half.options, &error), BRS_ERROR_INPUT, "both");
}
