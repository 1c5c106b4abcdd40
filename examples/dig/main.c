#include "game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: dig [--rollback] [--vulkan] [--level SCENE] [--frames N [--picture FILE.ppm]]\n"
    "  --rollback  go back eight frames in every frame, and check that all comes out the same\n"
    "  --frames    open no window, and let a script play that many frames, or until it wins\n";

typedef struct {
    bool rolls_back, on_vulkan;
    const char *level, *picture;
    long frames;
} settings;

static bool read_settings(char **words, settings *chosen) {
    for (char *end = NULL; *words; words++) {
        if (strcmp(*words, "--rollback") == 0) {
            chosen->rolls_back = true;
        } else if (strcmp(*words, "--vulkan") == 0) {
            chosen->on_vulkan = true;
        } else if (strcmp(*words, "--level") == 0 && words[1]) {
            chosen->level = *++words;
        } else if (strcmp(*words, "--picture") == 0 && words[1]) {
            chosen->picture = *++words;
        } else if (strcmp(*words, "--frames") == 0 && words[1]) {
            chosen->frames = strtol(*++words, &end, 10);
            if (*end || chosen->frames < 1)
                return false;
        } else {
            return false;
        }
    }
    return chosen->frames || !chosen->picture;
}

static bool write_picture(const game *state, brs_world *world, const char *path, brs_error *error) {
    static uint32_t pixels[PICTURE_WIDTH * PICTURE_HEIGHT];
    if (!draw(state, world, pixels, error))
        return false;
    FILE *file = fopen(path, "wb");
    bool good = file && fprintf(file, "P6 %d %d 255\n", PICTURE_WIDTH, PICTURE_HEIGHT) > 0;
    for (size_t i = 0; good && i < sizeof pixels / sizeof *pixels; i++)
        for (int shift = 16; shift >= 0; shift -= 8)
            good &= fputc((int)(pixels[i] >> shift & 255), file) != EOF;
    if (file && fclose(file) == 0 && good)
        return true;
    snprintf(error->message, sizeof error->message, "%s: cannot be written", path);
    return false;
}

static bool play_script(const settings *chosen, game *state, brs_world *world, history *past,
                        brs_error *error) {
    for (long frame = 0; frame < chosen->frames && !state->has_won; frame++) {
        const input given = game_scripted_input(state);
        if (!(past ? history_advance(past, state, world, given, error)
                   : game_advance(state, world, given, error)))
            return false;
    }
    return !chosen->picture || write_picture(state, world, chosen->picture, error);
}

int main(int count, char **arguments) {
    settings chosen = {.level = DIG_LEVEL};
    if (count < 1 || !read_settings(arguments + 1, &chosen)) {
        fputs(usage, stderr);
        return 2;
    }
    brs_options options = brs_default_options();
    options.backend = chosen.on_vulkan ? BRS_BACKEND_VULKAN : BRS_BACKEND_REF;
    brs_error error;
    game state = game_start();
    history frames = {0}, *past = chosen.rolls_back ? &frames : NULL;
    uint64_t checksum = 0;
    brs_world *world = brs_create(chosen.level, &options, &error);
    const bool good = world && (!past || history_create(past, world, &error)) &&
                      (chosen.frames ? play_script(&chosen, &state, world, past, &error)
                                     : play_in_window(&state, world, past, &error)) &&
                      brs_checksum(world, &checksum, &error);
    history_destroy(&frames);
    brs_destroy(world);
    if (!good) {
        fprintf(stderr, "dig: %s\n", error.message);
        return 1;
    }
    printf("frames %" PRIu32 ", blasts %" PRIu32 ", hardest push %.1f m/s, player at (%.2f, %.2f), "
           "health %.2f, gold %s, checksum %016" PRIx64 "\n",
           state.frame, state.blasts, (double)state.hardest_push, (double)state.position[0],
           (double)state.position[1], (double)state.health, state.has_won ? "found" : "not found",
           checksum);
    if (past)
        printf("%" PRIu32 " frames were played again, with the same checksums\n", past->replayed);
    return 0;
}
