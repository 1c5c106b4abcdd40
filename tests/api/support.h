/* What the tests of the public API share. */
#ifndef TESTS_API_SUPPORT_H
#define TESTS_API_SUPPORT_H

#include "brisance/brisance.h"
#include "tests/support/support.h"

/* The C library has a function of the plain name. */
#define error latest_api_error
extern brs_error error;

#define expect_good(call) cr_assert(call, "%s", error.message)
#define expect_error(call, wanted, words)   \
    do {                                    \
        cr_expect(!(call));                 \
        cr_expect_eq(error.status, wanted); \
        expect_text(error.message, words);  \
    } while (0)

/* These fail the test on an error, and what they return lasts until it ends. */
brs_world *made(brs_world *created);
brs_world *game_on(brs_backend chosen, const char *source); /* with one thread */
brs_checkpoint *checkpoint_of(brs_world *source);

uint64_t hash_of(brs_world *source);
uint64_t checksum_of(brs_world *source);

/* All five systems, each with room for commands, and a coupling. */
const char *scene_of_every_system(void);

/* Gives each system a command, which it may refuse. The same seed and turn give the same ones. */
void give_random_commands(brs_world *target, uint32_t seed, uint32_t turn);

/* In rollback.c, for both back ends. */
void expect_rollbacks_to_change_nothing(brs_backend chosen, uint32_t seed);
void expect_craters_to_be_kept_whole(brs_backend chosen);
void expect_reset_to_start_again(brs_backend chosen);

#endif
