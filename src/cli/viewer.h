/* The viewer's state. view.c changes it, and view_screen.c draws it. */
#ifndef CLI_VIEWER_H
#define CLI_VIEWER_H

#include "cli/opening.h"
#include "render/frame.h"
#include "render/lab_controls.h"
#include "render/lane_map.h"

/* What a button or a key does, as that key. */
typedef enum {
    ACTION_NONE = 0,
    ACTION_PAUSE = ' ',
    ACTION_STEP = 's',
    ACTION_RESTART = 'r',
    ACTION_MAP = 'l',
    ACTION_EARLIER_LANE = '[',
    ACTION_LATER_LANE = ']',
    ACTION_DIFFERENCE = 'd',
    ACTION_DETECTOR = 'e',
    ACTION_RINGS = 'm',
    ACTION_QUIT = 'q',
} action;

enum { NO_SLIDER = -1 };

typedef struct {
    const options *given;
    opened_world opened;
    world *lab;  /* the part that is one, or NULL */
    world *twin; /* on `ref`, while the difference is shown */
    bool paused, mapping, tuned, quitting;
    lane_choice lane;
    int held_slider;
    failure notice;    /* the latest refusal or fault */
    rectangle picture; /* where it is on the screen */
} viewer;

enum { TITLE_SIZE = 256 };

/* From the host's copy of the state. The caller frees the pixels. */
bool screen_draw(viewer *shown, image *screen, char title[TITLE_SIZE], failure *why);

action screen_button_at(const viewer *shown, int x, int y);
int screen_slider_at(const viewer *shown, int x, int y);
double screen_slider_value(int index, int x);

#endif
