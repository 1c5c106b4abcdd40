/* What the tests of every system share: stepping a world, and giving it commands. */
#ifndef TESTS_SYSTEM_SUPPORT_H
#define TESTS_SYSTEM_SUPPORT_H

#include "tests/support/support.h"

#include "formats/yaml.h"

#include <string.h>

/* A world on `ref` with one thread. The scene must last as long. */
static inline world *plain_world(const scene *source) {
    return world_with(source, (world_options){.ref = {.threads = 1}});
}

/* Advances a world, fetches its state, and returns it. */
static inline world *stepped(world *running, uint32_t substeps) {
    failure why;
    cr_assert(world_advance(running, substeps, LANE_STATE, &why), "%s", why.message);
    return running;
}

static inline void release_keys(void *root) {
    node_destroy(root);
}

/* A command's keys from their text, or NULL from NULL. */
static inline const node *keys_of(const char *source) {
    if (!source)
        return NULL;
    failure why;
    node *root = yaml_parse(source, strlen(source), "keys", false, &why);
    cr_assert_not_null(root, "%s", why.message);
    return kept(root, release_keys);
}

static inline command with_keys(command_kind kind, const char *keys) {
    return (command){kind, .keys = keys_of(keys)};
}

static inline command removal(uint32_t object) {
    return (command){COMMAND_REMOVE, .object = object};
}

/* Gives a command that must be taken, and fetches the state. Returns its object. */
static inline uint32_t accepted(world *running, command given) {
    failure why;
    cr_assert(world_command(running, &given, &why), "%s", why.message);
    stepped(running, 0);
    return given.object;
}

/* Gives one that must be refused with those words, and leave the state and the queue alone. */
static inline void expect_refused(world *running, command given, const char *words) {
    const uint64_t before = world_hash(stepped(running, 0));
    const size_t orders = running->queue.count;
    failure why;
    cr_assert_not(world_command(running, &given, &why), "accepted, but should say: %s", words);
    expect_text(why.message, words);
    cr_expect_eq(world_hash(stepped(running, 0)), before, "%s", words);
    cr_expect_eq(running->queue.count, orders, "%s", words);
}

/* Why a scene's text is refused, as that of the file bad.yaml in the test's folder. */
static inline const char *scene_refusal(const char *source) {
    failure why;
    scene *loaded = scene_parse(source, strlen(source), scratch("bad.yaml"), NULL, &why);
    const char *answer = formatted("%s", loaded ? "accepted" : why.message);
    scene_destroy(loaded);
    return answer;
}

#endif
