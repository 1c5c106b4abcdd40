#include "cli/window.h"

#include "core/os.h"

#ifdef SDL2_LIBRARY
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FUNCTIONS(EACH)         \
    EACH(Init)                  \
    EACH(Quit)                  \
    EACH(GetError)              \
    EACH(SetHint)               \
    EACH(GetCurrentVideoDriver) \
    EACH(CreateWindow)          \
    EACH(DestroyWindow)         \
    EACH(SetWindowTitle)        \
    EACH(CreateRenderer)        \
    EACH(DestroyRenderer)       \
    EACH(RenderSetLogicalSize)  \
    EACH(RenderClear)           \
    EACH(RenderCopy)            \
    EACH(RenderPresent)         \
    EACH(CreateTexture)         \
    EACH(DestroyTexture)        \
    EACH(UpdateTexture)         \
    EACH(PollEvent)             \
    EACH(Delay)
#define MEMBER(name) __typeof__(SDL_##name) *(name);
#define ENTRY(name) {"SDL_" #name, offsetof(window, name)},

#define LARGEST_AT_FIRST 1400.0 /* pixels */
#define POLL_MILLISECONDS 4

struct window {
    FUNCTIONS(MEMBER)
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int width, height; /* of the texture */
};

/* It is never unloaded, as the libraries that it loads in turn may leave threads running. */
static bool load(window *sdl, failure *why) {
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {FUNCTIONS(ENTRY)};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        failure cause;
        void *address = os_find_function(SDL2_LIBRARY, functions[i].name, &cause);
        if (!address)
            return FAIL(why, FAILURE_UNSUPPORTED,
                        "the viewer needs SDL2 (Debian's libsdl2-2.0-0): %s", cause.message);
        memcpy((char *)sdl + functions[i].offset, (const void *)&address, sizeof address);
    }
    return true;
}

/* With no display, SDL falls back on drivers that show nothing. */
static bool find_display(window *sdl, failure *why) {
    const char *driver = sdl->Init(SDL_INIT_VIDEO) == 0 ? sdl->GetCurrentVideoDriver() : NULL;
    if (driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 &&
        strcmp(driver, "evdev") != 0)
        return true;
    sdl->Quit();
    return FAIL(why, FAILURE_UNSUPPORTED,
                "there is no display to open a window on; set DISPLAY or WAYLAND_DISPLAY, or write "
                "frames with `brisance run SCENE --out DIR`");
}

window *window_open(failure *why) {
    window *sdl = allocate(1, sizeof *sdl, why);
    if (!sdl || !load(sdl, why) || !find_display(sdl, why)) {
        free(sdl);
        return NULL;
    }
    sdl->SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    sdl->SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    return sdl;
}

void window_close(window *opened) {
    if (!opened)
        return;
    if (opened->renderer)
        opened->DestroyRenderer(opened->renderer); /* and its texture */
    if (opened->frame)
        opened->DestroyWindow(opened->frame);
    opened->Quit();
    free(opened);
}

static bool fit(window *sdl, const image *picture) {
    const double scale = fmin(LARGEST_AT_FIRST / fmax(picture->width, picture->height), 1);
    if (!sdl->frame)
        sdl->frame = sdl->CreateWindow("", (int)SDL_WINDOWPOS_UNDEFINED,
                                       (int)SDL_WINDOWPOS_UNDEFINED, (int)(picture->width * scale),
                                       (int)(picture->height * scale), SDL_WINDOW_RESIZABLE);
    if (sdl->frame && !sdl->renderer)
        sdl->renderer = sdl->CreateRenderer(sdl->frame, -1, 0);
    if (!sdl->renderer)
        return false;
    if (sdl->texture)
        sdl->DestroyTexture(sdl->texture);
    sdl->width = picture->width;
    sdl->height = picture->height;
    sdl->texture = sdl->CreateTexture(sdl->renderer, SDL_PIXELFORMAT_RGBA32,
                                      SDL_TEXTUREACCESS_STREAMING, sdl->width, sdl->height);
    return sdl->texture && sdl->RenderSetLogicalSize(sdl->renderer, sdl->width, sdl->height) == 0;
}

bool window_show(window *opened, const image *picture, const char *title, failure *why) {
    const bool fits = picture->width == opened->width && picture->height == opened->height;
    if (!(fits || fit(opened, picture)) ||
        opened->UpdateTexture(opened->texture, NULL, picture->pixels,
                              picture->width * IMAGE_CHANNELS) != 0 ||
        opened->RenderClear(opened->renderer) != 0 ||
        opened->RenderCopy(opened->renderer, opened->texture, NULL, NULL) != 0)
        return FAIL(why, FAILURE_UNSUPPORTED, "cannot draw in a window: %s", opened->GetError());
    opened->RenderPresent(opened->renderer);
    opened->SetWindowTitle(opened->frame, title);
    return true;
}

/* On X11, SDL_WaitEventTimeout wakes itself by a message on a second connection. If a busy server
 * gets that after the window has closed, Xlib ends the process with an error. */
static bool await_event(window *sdl, SDL_Event *got, double until) {
    while (!sdl->PollEvent(got)) {
        const double left = until - os_seconds();
        if (left <= 0)
            return false;
        sdl->Delay((Uint32)fmin(ceil(left * 1000), POLL_MILLISECONDS));
    }
    return true;
}

input window_next_input(window *opened, double seconds) {
    const int top = opened->height - 1;
    const double until = os_seconds() + seconds;
    SDL_Event got;
    while (await_event(opened, &got, until)) {
        if (got.type == SDL_QUIT)
            return (input){.kind = INPUT_QUIT};
        if (got.type == SDL_WINDOWEVENT && (got.window.event == SDL_WINDOWEVENT_EXPOSED ||
                                            got.window.event == SDL_WINDOWEVENT_SIZE_CHANGED))
            return (input){.kind = INPUT_EXPOSED};
        if (got.type == SDL_KEYDOWN)
            return (input){INPUT_KEY, .key = got.key.keysym.sym};
        if (got.type == SDL_MOUSEBUTTONDOWN)
            return (input){INPUT_PRESS, 0, got.button.button != SDL_BUTTON_LEFT, got.button.x,
                           top - got.button.y};
        if (got.type == SDL_MOUSEMOTION && got.motion.state & SDL_BUTTON_LMASK)
            return (input){INPUT_DRAG, 0, false, got.motion.x, top - got.motion.y};
    }
    return (input){.kind = INPUT_NONE};
}

#else

static bool refuse(failure *why) {
    return FAIL(
        why, FAILURE_UNSUPPORTED,
        "this build has no viewer; install SDL2's headers (Debian's libsdl2-dev) and build again");
}

window *window_open(failure *why) {
    refuse(why);
    return NULL;
}

void window_close(window *opened) {
    (void)opened;
}

bool window_show(window *opened, const image *picture, const char *title, failure *why) {
    (void)opened, (void)picture, (void)title;
    return refuse(why);
}

input window_next_input(window *opened, double seconds) {
    (void)opened, (void)seconds;
    return (input){.kind = INPUT_QUIT};
}

#endif
