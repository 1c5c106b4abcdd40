/* A small scene of each system, and commands for it as a player might give them. */
#ifndef TESTS_RANDOM_PLAY_H
#define TESTS_RANDOM_PLAY_H

#include "tests/support/commands.h"

typedef struct {
    const char *system, *section; /* a scene's key, and its value */
    float extent[3];              /* of the places that commands aim at */
    float radius, strength;       /* the most */
    const char *spawned;          /* keys, with the place as two %g; or NULL */
    const char *edited;           /* keys, or NULL */
    const char *filled;           /* a list of two entries, or NULL */
} playground;

extern const playground playgrounds[5];

/* The same seed and turn give the same command. Some are ones that the system must refuse. */
command random_command(const playground *ground, uint32_t seed, uint32_t turn);

/* Substeps to let pass after that turn: often none. */
uint32_t random_pause(uint32_t seed, uint32_t turn);

/* Gives a command, and says what came of it: the object's number, or the refusal. */
const char *outcome_of_command(world *running, command given);

#endif
