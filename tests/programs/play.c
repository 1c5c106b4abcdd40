/* play SCENE: a short game in tests/pinned/scene.yaml, with every kind of command. It saves
 * world.snapshot, restores it, records the rest as world.recording, and prints the report.
 * The exit status is 1 if memory ran out, and 2 after any other error. */
#include "brisance/brisance.h"

#include <stdio.h>

enum { BEFORE_SAVING = 4, AFTER_SAVING = 8 }; /* substeps */

static brs_error error;

static bool play_lab(brs_world *world) {
    const float at[3] = {0.2f, 0.1f};
    uint32_t object = 0;
    return brs_blast(world, "lab", at, 0.1f, 200, "{speed: 1}", &error) &&
           brs_heat(world, "lab", at, 0.1f, 600, &error) &&
           brs_tune(world, "lab", "{detector: {floor: 500}}", &error) &&
           brs_spawn(world, "lab", "{material: peat, disc: {center: [0.4, 0.2], radius: 0.04}}",
                     &object, &error) &&
           brs_remove(world, "lab", object, &error);
}

static bool play_fireball(brs_world *world) {
    const float at[3] = {1, 1};
    uint32_t object = 0;
    return brs_spawn(world, "fireball", "{center: [1, 1.2], radius: 0.3}", &object, &error) &&
           brs_heat(world, "fireball", at, 0.5f, 900, &error) &&
           brs_blast(world, "fireball", at, 0.5f, 3, NULL, &error) &&
           brs_remove(world, "fireball", object, &error);
}

static bool play_crater(brs_world *world) {
    const char *const names[] = {"obsidian", "oak_log[axis=y]", NULL};
    return brs_fill(world, "crater", (int32_t[]){1, 2, 3}, (int32_t[]){2, 1, 2}, names,
                    (uint16_t[]){0, 1, 1, 0}, &error) &&
           brs_blast(world, "crater", (float[]){4, 5, 4}, 3, 1, "{algorithm: mk5}", &error);
}

static bool play_blocks(brs_world *world) {
    return brs_fill(world, "blocks", (int32_t[]){0, 0, 0}, (int32_t[]){2, 1, 1},
                    (const char *[]){"w", "T", NULL}, (uint16_t[]){1, 0}, &error) &&
           brs_blast(world, "blocks", (float[]){1, 1, 0}, 4, 5000, "{rays: 16}", &error);
}

static bool play_bodies(brs_world *world) {
    uint32_t object = 0;
    return brs_spawn(world, "bodies",
                     "{position: [1, 1, 0], shapes: [{kind: sphere, radius: 0.3}]}", &object,
                     &error) &&
           brs_edit(world, "bodies", object, "{velocity: [0, 2, 0], mass: 5}", &error) &&
           brs_blast(world, "bodies", (float[]){0, 1, 0}, 2, 30, "{falloff: 1}", &error) &&
           brs_remove(world, "bodies", 1, &error);
}

static bool print_report(brs_world *world) {
    char *report = brs_report(world, &error);
    if (!report)
        return false;
    fputs(report, stdout);
    brs_free(report);
    return true;
}

int main(int count, char **arguments) {
    brs_options options = brs_default_options();
    options.threads = 1;
    brs_world *world = brs_create(count == 2 ? arguments[1] : NULL, &options, &error);
    bool good = world && brs_step(world, BEFORE_SAVING, &error) &&
                brs_save(world, "world.snapshot", &error);
    brs_destroy(world);
    world = good ? brs_restore("world.snapshot", &options, &error) : NULL;
    good = world && brs_start_recording(world, &error) && play_lab(world) && play_fireball(world) &&
           play_crater(world) && play_blocks(world) && play_bodies(world) &&
           brs_step(world, AFTER_SAVING, &error) &&
           brs_save_recording(world, "world.recording", &error) && print_report(world);
    brs_destroy(world);
    if (good)
        return 0;
    fprintf(stderr, "play: %s\n", error.message);
    return error.status == BRS_ERROR_MEMORY ? 1 : 2;
}
