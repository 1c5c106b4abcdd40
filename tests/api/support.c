#include "tests/api/support.h"

#include "tests/support/random_play.h"

brs_error error;

static void release_world(void *thing) {
    brs_destroy(thing);
}

static void release_checkpoint(void *thing) {
    brs_checkpoint_destroy(thing);
}

brs_world *made(brs_world *created) {
    expect_good(created);
    return kept(created, release_world);
}

brs_world *game_on(brs_backend chosen, const char *source) {
    brs_options options = brs_default_options();
    options.backend = chosen;
    options.threads = 1;
    return made(brs_create_from_text(source, &options, &error));
}

brs_checkpoint *checkpoint_of(brs_world *source) {
    brs_checkpoint *created = brs_checkpoint_create(source, &error);
    expect_good(created);
    return kept(created, release_checkpoint);
}

uint64_t hash_of(brs_world *source) {
    uint64_t hash = 0;
    expect_good(brs_hash(source, &hash, &error));
    return hash;
}

uint64_t checksum_of(brs_world *source) {
    uint64_t checksum = 0;
    expect_good(brs_checksum(source, &checksum, &error));
    return checksum;
}

const char *scene_of_every_system(void) {
    const char *source = "duration: 10\ncouple: [{from: lab, to: crater, scale: [50, 50, 0], "
                         "offset: [0, 10, 8], radius: 3, strength: 1}]\n";
    for (size_t i = 0; i < COUNT_OF(playgrounds); i++)
        source = formatted("%s%s: %s\n", source, playgrounds[i].system, playgrounds[i].section);
    return source;
}

static bool give(brs_world *target, const playground *ground, command given) {
    const char *system = ground->system;
    const float *at = given.position;
    switch (given.kind) {
    case COMMAND_BLAST:
        return brs_blast(target, system, at, given.radius, given.strength, NULL, &error);
    case COMMAND_HEAT:
        return brs_heat(target, system, at, given.radius, given.strength, &error);
    case COMMAND_SPAWN:
        return brs_spawn(target, system, formatted(ground->spawned, (double)at[0], (double)at[1]),
                         NULL, &error);
    case COMMAND_EDIT:
        return brs_edit(target, system, given.object, ground->edited, &error);
    case COMMAND_FILL:
        return brs_fill(
            target, system, given.corner, given.size,
            (const char *[]){given.keys->children[0]->text, given.keys->children[1]->text, NULL},
            given.cells, &error);
    default:
        return brs_remove(target, system, given.object, &error);
    }
}

void give_random_commands(brs_world *target, uint32_t seed, uint32_t turn) {
    for (uint32_t i = 0; i < COUNT_OF(playgrounds); i++) {
        const uint32_t own_turn = turn * (uint32_t)COUNT_OF(playgrounds) + i;
        expect_good(
            give(target, &playgrounds[i], random_command(&playgrounds[i], seed, own_turn)) ||
            error.status == BRS_ERROR_INPUT);
    }
}
