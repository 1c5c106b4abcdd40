/* What a networked game does when a late input arrives, done here in every frame as a test. */
#include "game.h"

#include <stdio.h>
#include <string.h>

bool history_create(history *past, brs_world *world, brs_error *error) {
    for (int i = 0; i < ROLLBACK_FRAMES; i++) {
        past->frames[i].world = brs_checkpoint_create(world, error);
        if (!past->frames[i].world)
            return false;
    }
    return true;
}

void history_destroy(history *past) {
    for (int i = 0; i < ROLLBACK_FRAMES; i++)
        brs_checkpoint_destroy(past->frames[i].world);
}

static bool play(played_frame *frame, game *state, brs_world *world, uint64_t *checksum,
                 brs_error *error) {
    frame->before = *state;
    return brs_checkpoint_save(world, frame->world, error) &&
           game_advance(state, world, frame->given, error) && brs_checksum(world, checksum, error);
}

static bool out_of_step(const char *what, uint32_t frame, brs_error *error) {
    error->status = BRS_ERROR_INTERNAL;
    snprintf(error->message, sizeof error->message, "%s differs when frame %u is played again",
             what, (unsigned)frame);
    return false;
}

bool history_advance(history *past, game *state, brs_world *world, input given, brs_error *error) {
    played_frame *newest = &past->frames[state->frame % ROLLBACK_FRAMES];
    newest->given = given;
    if (!play(newest, state, world, &newest->checksum, error))
        return false;
    const game present = *state;
    if (present.frame < ROLLBACK_FRAMES)
        return true;

    const played_frame *oldest = &past->frames[present.frame % ROLLBACK_FRAMES];
    if (!brs_checkpoint_load(world, oldest->world, error))
        return false;
    for (*state = oldest->before; state->frame < present.frame; past->replayed++) {
        played_frame *next = &past->frames[state->frame % ROLLBACK_FRAMES];
        uint64_t checksum = 0;
        if (!play(next, state, world, &checksum, error))
            return false;
        if (checksum != next->checksum)
            return out_of_step("the world's checksum", state->frame, error);
    }
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison, cert-*): equal bits are the point */
    return memcmp(state, &present, sizeof present) == 0 ||
           out_of_step("the player", state->frame, error);
}
