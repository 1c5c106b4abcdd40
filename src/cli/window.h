/* A window, through SDL2. The library is loaded when one opens, so nothing else needs it. */
#ifndef CLI_WINDOW_H
#define CLI_WINDOW_H

#include "formats/png.h"

typedef struct window window;

typedef enum {
    INPUT_NONE,
    INPUT_QUIT,
    INPUT_KEY,
    INPUT_PRESS,
    INPUT_DRAG,
    INPUT_EXPOSED
} input_kind;

typedef struct {
    input_kind kind;
    int key;        /* its character, without shift */
    bool secondary; /* a press of another button than the left */
    int x, y;       /* pixels of the picture shown, from its lower left */
} input;

window *window_open(failure *why);
void window_close(window *opened);

/* The picture is scaled to fit. The first gives the window its size. */
bool window_show(window *opened, const image *picture, const char *title, failure *why);

/* Waits that long at most. */
input window_next_input(window *opened, double seconds);

#endif
