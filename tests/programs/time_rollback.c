/* time_rollback: times checkpoints against a plain copy of the bytes that they move, and a crater's
 * checksum against its hash. Each figure is the median over the frames of one run, on one thread.
 */
#include "api/call.h"

#include <stdio.h>
#include <string.h>

enum { FRAMES = 41, WARM_FRAMES = 8, MOST_RUNS = 4096 };

typedef enum { SAVE, LOAD, COPY_OUT, COPY_BACK, CHECKSUM, BYTES, FIGURES } figure;

/* What has changed since a checkpoint, and a plain copy of the state to move it to and from. */
typedef struct {
    const tracker *changes;
    page_versions versions;
    lane copies[MAX_LANES + 1];
    lane_range runs[MOST_RUNS];
    size_t count, bytes;
} yardstick;

static brs_error error;

static void need(bool good) {
    if (!good) {
        fprintf(stderr, "time_rollback: %s\n", error.message);
        exit(1);
    }
}

static void note_run(void *context, size_t span, size_t begin, size_t end) {
    yardstick *plain = context;
    need(plain->count < MOST_RUNS);
    plain->runs[plain->count++] = (lane_range){span, begin, end};
    plain->bytes += end - begin;
}

static void find_runs(yardstick *plain) {
    plain->count = plain->bytes = 0;
    tracker_reconcile(plain->changes, &plain->changes->now, &plain->versions, note_run, plain);
}

static double copy_seconds(const yardstick *plain, bool back) {
    const double start = os_seconds();
    for (const lane_range *run = plain->runs; run < plain->runs + plain->count; run++) {
        char *own = plain->changes->spans[run->lane].data + run->begin,
             *copy = (char *)plain->copies[run->lane].data + run->begin;
        memcpy(back ? own : copy, back ? copy : own, run->end - run->begin);
    }
    return os_seconds() - start;
}

static void open_yardstick(yardstick *plain, const tracker *changes) {
    failure why;
    *plain = (yardstick){.changes = changes};
    need(page_versions_create(changes, &plain->versions, &why));
    for (size_t i = 0; i < changes->span_count; i++) {
        plain->copies[i] = (lane){.count = (uint32_t)(changes->spans[i].bytes / 4), .planes = 1};
        need(lane_allocate(&plain->copies[i], i, &why));
    }
    find_runs(plain);
    copy_seconds(plain, false);
}

static void close_yardstick(yardstick *plain) {
    for (size_t i = 0; i < plain->changes->span_count; i++)
        lane_release(&plain->copies[i]);
    page_versions_release(&plain->versions);
}

static void play(brs_world *running, int frame, float blast_radius) {
    const float at[3] = {100 + 16 * (float)frame, 120, 500};
    need(blast_radius <= 0 || brs_blast(running, NULL, at, blast_radius, 1, NULL, &error));
    need(blast_radius > 0 ? brs_step(running, 1, &error)
                          : brs_step_to(running, brs_time(running) + 1.0 / 60, &error));
}

static int ascending(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

#define TIMED(seconds, call)               \
    do {                                   \
        const double start = os_seconds(); \
        need(call);                        \
        (seconds) = os_seconds() - start;  \
    } while (0)

/* The frame is played anew before each figure, and taken back after it. Each is taken twice and the
 * second counts, so that a checkpoint and the plain copy find the caches alike. */
static void time_frame(brs_world *running, brs_checkpoint *const saved[2], yardstick *plain,
                       int frame, float blast_radius, double *figures) {
    uint64_t checksum = 0;
    for (int turn = 0; turn < 2 * BYTES; turn++) {
        const figure wanted = (figure)(turn / 2);
        find_runs(plain);
        play(running, frame, blast_radius);
        if (wanted == SAVE) {
            TIMED(figures[SAVE], brs_checkpoint_save(running, saved[1], &error));
        } else if (wanted == LOAD) {
            TIMED(figures[LOAD], brs_checkpoint_load(running, saved[0], &error));
        } else if (wanted == CHECKSUM) {
            TIMED(figures[CHECKSUM], brs_checksum(running, &checksum, &error));
        } else {
            find_runs(plain);
            figures[wanted] = copy_seconds(plain, wanted == COPY_BACK);
            figures[BYTES] = (double)plain->bytes;
        }
        need(brs_checkpoint_load(running, saved[0], &error));
    }
    play(running, frame, blast_radius);
    need(brs_checkpoint_save(running, saved[0], &error));
}

static void time_world(const char *name, brs_world *running, float blast_radius) {
    static yardstick plain;
    double figures[FIGURES][FRAMES], median[FIGURES], hashing = 0;
    uint64_t hash = 0;
    need(running && brs_checksum(running, &hash, &error));
    brs_checkpoint *saved[2] = {brs_checkpoint_create(running, &error),
                                brs_checkpoint_create(running, &error)};
    need(saved[0] && saved[1]);
    open_yardstick(&plain, running->changes);
    for (int frame = 0; frame < WARM_FRAMES + FRAMES; frame++) {
        double taken[FIGURES];
        time_frame(running, saved, &plain, frame, blast_radius, taken);
        for (int i = 0; i < FIGURES && frame >= WARM_FRAMES; i++)
            figures[i][frame - WARM_FRAMES] = taken[i];
    }
    for (int i = 0; i < FIGURES; i++) {
        qsort(figures[i], FRAMES, sizeof(double), ascending);
        median[i] = figures[i][FRAMES / 2];
    }
    TIMED(hashing, brs_hash(running, &hash, &error));
    printf("%-18s %8.0f KB; save %7.1f us, %.2f copies; load %7.1f us, %.2f copies; "
           "checksum %7.1f us; hash %8.1f us, %.1f times the save and the checksum\n",
           name, median[BYTES] / 1e3, median[SAVE] * 1e6, median[SAVE] / median[COPY_OUT],
           median[LOAD] * 1e6, median[LOAD] / median[COPY_BACK], median[CHECKSUM] * 1e6,
           hashing * 1e6, hashing / (median[SAVE] + median[CHECKSUM]));
    close_yardstick(&plain);
    brs_checkpoint_destroy(saved[0]);
    brs_checkpoint_destroy(saved[1]);
    brs_destroy(running);
}

int main(void) {
    brs_options options = brs_default_options();
    options.threads = 1;
    static const char *const scenes[] = {"lab.chain", "fireball.realtime", "bodies.carpet"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        time_world(scenes[i], brs_create(scenes[i], &options, &error), 0);
    for (int radius = 8; radius <= 32; radius *= 4)
        time_world(radius == 8 ? "crater, radius 8" : "crater, radius 32",
                   brs_create_from_text("crater: {world: {size: [1024, 256, 1024], "
                                        "terrain: {ground: 150}}}",
                                        &options, &error),
                   (float)radius);
    return 0;
}
