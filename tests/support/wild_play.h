/* Scenes and commands from the whole ranges that a game may use, for the soak. */
#ifndef TESTS_WILD_PLAY_H
#define TESTS_WILD_PLAY_H

#include "tests/support/random_play.h"

typedef struct {
    const playground *playgrounds; /* one for each system of the scene */
    const scene *scene;
    const char *description; /* its text, and each key that was then set */
    uint32_t seed, drawn;
} wild_game;

/* Half of all seeds give a lab, and the others each of the other systems in turn. */
wild_game wild_game_of(uint32_t seed);

/* A crater, with bodies and a fireball that stand on its voxels and are fed its blasts. */
wild_game wild_siege_of(uint32_t seed);

/* Some are ones that the system must refuse. */
command wild_command(wild_game *game);

/* Seconds until the next: often none, so that commands come in volleys. */
double wild_pause(wild_game *game);

#endif
