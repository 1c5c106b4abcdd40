/* The window and the controls, on SDL2. */
#include "game.h"

#include <stdio.h>

static bool no_window(const char *cause, brs_error *error) {
    error->status = BRS_ERROR_UNSUPPORTED;
    snprintf(error->message, sizeof error->message, "no window: %s; try --frames 600", cause);
    return false;
}

#ifdef WITH_SDL
#define SDL_MAIN_HANDLED
#include <SDL.h>

typedef struct {
    input given;
    bool restarts, quits;
} controls;

static controls read_controls(brs_world *world) {
    controls read = {0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        read.quits |= event.type == SDL_QUIT || key == SDLK_ESCAPE;
        read.restarts |= key == SDLK_r;
        if (event.type == SDL_MOUSEBUTTONDOWN) {
            read.given.throws = true;
            place_of_pixel(world, event.button.x, event.button.y, read.given.aim);
        }
    }
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    read.given.walk = (down[SDL_SCANCODE_D] || down[SDL_SCANCODE_RIGHT]) -
                      (down[SDL_SCANCODE_A] || down[SDL_SCANCODE_LEFT]);
    read.given.jumps = down[SDL_SCANCODE_W] || down[SDL_SCANCODE_UP] || down[SDL_SCANCODE_SPACE];
    return read;
}

static bool play(SDL_Window *window, game *state, brs_world *world, history *past,
                 brs_error *error) {
    static uint32_t pixels[PICTURE_WIDTH * PICTURE_HEIGHT];
    for (double due = SDL_GetTicks();;) {
        const controls read = read_controls(world);
        if (read.quits)
            return true;
        if (read.restarts)
            *state = game_start();
        if ((read.restarts && !brs_reset(world, error)) ||
            !(past ? history_advance(past, state, world, read.given, error)
                   : game_advance(state, world, read.given, error)) ||
            !draw(state, world, pixels, error))
            return false;
        SDL_Surface *screen = SDL_GetWindowSurface(window);
        if (!screen || screen->w < PICTURE_WIDTH || screen->h < PICTURE_HEIGHT)
            return no_window(screen ? "it is too small" : SDL_GetError(), error);
        SDL_ConvertPixels(PICTURE_WIDTH, PICTURE_HEIGHT, SDL_PIXELFORMAT_RGB888, pixels,
                          PICTURE_WIDTH * sizeof *pixels, screen->format->format, screen->pixels,
                          screen->pitch);
        SDL_UpdateWindowSurface(window);
        const double now = SDL_GetTicks();
        due = SDL_max(due + 1000.0 / FRAME_RATE, now);
        SDL_Delay((Uint32)(due - now));
    }
}

bool play_in_window(game *state, brs_world *world, history *past, brs_error *error) {
    SDL_Window *window =
        SDL_Init(SDL_INIT_VIDEO) == 0
            ? SDL_CreateWindow("Dig: A and D walk, W jumps, a click throws a charge, R restarts",
                               SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, PICTURE_WIDTH,
                               PICTURE_HEIGHT, 0)
            : NULL;
    const bool good =
        window ? play(window, state, world, past, error) : no_window(SDL_GetError(), error);
    SDL_Quit();
    return good;
}
#else
bool play_in_window(game *state, brs_world *world, history *past, brs_error *error) {
    (void)state, (void)world, (void)past;
    return no_window("this was built without SDL2", error);
}
#endif
