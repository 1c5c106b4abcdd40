#include "tests/support/saving.h"
#include "engine/recording.h"
#include "formats/yaml.h"

static const char *hash_of(const char *arguments) {
    const command_result result = shell("brisance run %s --json", arguments);
    expect_status(result, 0);
    return json_text_at(parsed(result.out), "hash");
}

static void save_small(void) {
    write_scratch("small.yaml", small_scene);
    hash_of("small.yaml --steps 100 --save saved");
}

Test(saving, every_short_scene_resumes_to_the_uninterrupted_hash) {
    expect_resumed_runs_to_agree((world_options){.ref = {.threads = 1}},
                                 (world_options){.ref = {.threads = 1}, .batch = 3});
}

Test(saving, a_run_goes_on_to_the_duration_or_for_the_steps_given) {
    save_small();
    const char *whole = hash_of("small.yaml");
    cr_expect_str_eq(hash_of("small.yaml --resume saved"), whole);
    cr_expect_str_eq(hash_of("small.yaml --resume saved --steps 7"),
                     hash_of("small.yaml --steps 107"));
    cr_expect_str_eq(hash_of("small.yaml --resume saved --set duration=0.5"),
                     hash_of("small.yaml --steps 300"));
    shell("rm small.yaml");
    cr_expect_str_eq(hash_of("--resume saved"), whole);
}

Test(saving, another_scene_is_refused) {
    save_small();
    expect_refusal(shell("brisance run small.yaml --resume saved --set seed=2"), "",
                   "saved: saved from another scene");
    expect_refusal(shell("brisance run lab.chain --resume saved"), "",
                   "only the duration may differ");
}

Test(saving, a_truncated_altered_or_newer_file_is_refused_by_name) {
    save_small();
    shell("head -c 900 saved >short; sed 's/firecracker/firecrackex/' saved >altered;"
          "sed '1s/snapshot 1/snapshot 2/' saved >newer");
    expect_refusal(shell("brisance run --resume short"), "", "short: truncated");
    expect_refusal(shell("brisance run --resume altered"), "", "altered: altered");
    expect_refusal(shell("brisance run --resume newer"), "", "newer: a snapshot of version 2");
    expect_refusal(shell("brisance run --resume small.yaml"), "",
                   "small.yaml: not a brisance snapshot");
    expect_refusal(shell("brisance replay saved"), "", "--resume");
}

Test(saving, no_cut_and_no_flipped_bit_goes_unnoticed) {
    failure why;
    size_t size = 0;
    char *file = kept(snapshot_make(world_from("%s", small_scene), &size, &why), free);
    cursor body;
    cr_assert(archive_open(SNAPSHOT_FORMAT, file, size, "f", &body, &why));
    size_t opened = 0;
    for (size_t at = 0; at < size; at++) {
        opened += archive_open(SNAPSHOT_FORMAT, file, at, "f", &body, &why);
        file[at] = (char)(file[at] ^ 1 << at % 8);
        opened += archive_open(SNAPSHOT_FORMAT, file, size, "f", &body, &why);
        file[at] = (char)(file[at] ^ 1 << at % 8);
    }
    cr_expect_eq(opened, 0);
}

Test(saving, a_kill_during_a_save_leaves_the_old_file_whole) {
    save_small();
    /* The limit on a file's size kills the process part of the way through its write. */
    const command_result killed =
        shell("cp saved old; ulimit -c 0; ulimit -f 2; brisance run small.yaml --save saved");
    cr_expect_gt(killed.status, 128);
    expect_status(shell("cmp saved old"), 0);
}

Test(saving, a_place_that_cannot_be_written_is_refused_before_the_run) {
    write_scratch("small.yaml", small_scene);
    expect_refusal(shell("brisance run small.yaml --steps 1000000000 --save small.yaml/x"), "",
                   "small.yaml/");
    expect_refusal(shell("brisance run small.yaml --steps 1000000000 --record ."), "", "a folder");
}

/* Ten substeps, a spawn and a blast, and ten more; with `unnoted`, one blast is left out of it. */
static void record_game(const char *name, bool unnoted) {
    world *running = world_from("fireball: {cells: [16, 12], spare: 1, spare_particles: 100,"
                                " fuel: [{center: [1, 1], radius: 0.5, particles: 100}]}");
    failure why;
    const char *keys = "{center: [3, 1], radius: 0.4}";
    node *ball = yaml_parse(keys, strlen(keys), "keys", true, &why);
    run_for(running, 0.1);
    recording *noted = recording_start(running, &why);
    command refused = {COMMAND_REMOVE, .object = 77};
    cr_assert(
        noted && recording_advance(noted, 10, &why) &&
            recording_command(noted, &(command){COMMAND_SPAWN, .keys = ball}, &why) &&
            !recording_command(noted, &refused, &why) &&
            recording_command(noted, &(command){COMMAND_BLAST, {3, 1}, 1, .strength = 2}, &why) &&
            recording_advance(noted, 4, &why) &&
            (!unnoted ||
             world_command(running, &(command){COMMAND_BLAST, {1, 1}, .radius = 1}, &why)) &&
            recording_advance(noted, 6, &why) && recording_save(noted, scratch(name), &why),
        "%s", why.message);
    recording_destroy(noted);
    node_destroy(ball);
}

Test(saving, a_recording_replays_its_commands) {
    record_game("game", false);
    const command_result result = shell("brisance replay game");
    expect_status(result, 0);
    expect_text(result.out, "substeps: 20, from 3; commands: 2");
    shell("head -c 900 game >short");
    expect_refusal(shell("brisance replay short"), "", "short: truncated");
}

Test(saving, a_replay_names_the_first_substep_that_differs) {
    record_game("game", true);
    const command_result result = shell("brisance replay game --json");
    expect_status(result, 1);
    cr_expect_eq(json_figure_at(json_object_get(parsed(result.out), "divergence"), "substep"), 17);
}
