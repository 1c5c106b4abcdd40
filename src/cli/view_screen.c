/* What the viewer shows: a picture or a heat map, over a status line, buttons and sliders. */
#include "cli/viewer.h"

#include "core/hash.h"
#include "render/lettering.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LEAST_WIDTH = 880,
    WANTED_HEIGHT = 640, /* a small picture is enlarged toward these, by a whole number */
    MARGIN = 8,
    ROW = 26,
    CONTROL_HEIGHT = 20,
    BUTTON_WIDTH = 96,
    SLIDER_WIDTH = 216,
};
enum { SLIDER_ROW, BUTTON_ROW, STATUS_ROW, ROWS };

static const colour control = {44, 50, 64}, chosen = {150, 78, 28}, ink = {226, 228, 234},
                    warning = {255, 150, 110};

static const struct {
    action does;
    const char *label;
    bool for_lab;
} buttons[] = {
    {ACTION_PAUSE, "pause", false},
    {ACTION_STEP, "s: step", false},
    {ACTION_RESTART, "r: restart", false},
    {ACTION_MAP, "l: lane", false},
    {ACTION_EARLIER_LANE, "[: earlier", false},
    {ACTION_LATER_LANE, "]: later", false},
    {ACTION_DIFFERENCE, "d: from ref", false},
    {ACTION_DETECTOR, "e: detect", true},
    {ACTION_RINGS, "m: sedov", true},
};

static rectangle control_at(int row, int index, int pitch) {
    return (rectangle){MARGIN + index * pitch, MARGIN + row * ROW, pitch - MARGIN / 2,
                       CONTROL_HEIGHT};
}

action screen_button_at(const viewer *shown, int x, int y) {
    for (int i = 0; i < (int)COUNT_OF(buttons); i++)
        if ((shown->lab || !buttons[i].for_lab) &&
            rectangle_holds(control_at(BUTTON_ROW, i, BUTTON_WIDTH), x, y))
            return buttons[i].does;
    return ACTION_NONE;
}

int screen_slider_at(const viewer *shown, int x, int y) {
    for (int i = 0; shown->lab && i < DETECTOR_SLIDERS; i++)
        if (rectangle_holds(control_at(SLIDER_ROW, i, SLIDER_WIDTH), x, y))
            return i;
    return NO_SLIDER;
}

double screen_slider_value(int index, int x) {
    const slider *own = &detector_sliders[index];
    const rectangle box = control_at(SLIDER_ROW, index, SLIDER_WIDTH);
    const double share = fmin(fmax((double)(x - box.x) / (box.width - 1), 0), 1);
    return own->least + own->step * round(share * (own->most - own->least) / own->step);
}

static void draw_control(image *screen, rectangle box, double filled, const char *label) {
    canvas_fill(screen, box, control);
    canvas_fill(screen,
                (rectangle){box.x, box.y, (int)(box.width * fmin(fmax(filled, 0), 1)), box.height},
                chosen);
    lettering_draw(screen, box.x + (box.width - LETTER_WIDTH * (int)strlen(label)) / 2 + 1,
                   box.y + (box.height - LETTER_HEIGHT) / 2, label, ink);
}

static void draw_controls(const viewer *shown, image *screen) {
    const lab_controls lab = shown->lab ? lab_controls_of(shown->lab) : (lab_controls){0};
    for (int i = 0; i < (int)COUNT_OF(buttons); i++) {
        const action does = buttons[i].does;
        const bool on =
            (does == ACTION_PAUSE && shown->paused) || (does == ACTION_MAP && shown->mapping) ||
            (does == ACTION_DIFFERENCE && shown->twin) ||
            (does == ACTION_DETECTOR && lab.detecting) || (does == ACTION_RINGS && lab.sedov);
        if (shown->lab || !buttons[i].for_lab)
            draw_control(screen, control_at(BUTTON_ROW, i, BUTTON_WIDTH), on, buttons[i].label);
    }
    for (int i = 0; shown->lab && i < DETECTOR_SLIDERS; i++) {
        const slider *own = &detector_sliders[i];
        char label[64];
        snprintf(label, sizeof label, "%s %.3g %s", own->key, lab.values[i], own->unit);
        draw_control(screen, control_at(SLIDER_ROW, i, SLIDER_WIDTH),
                     (lab.values[i] - own->least) / (own->most - own->least), label);
    }
}

/* Over the backdrop, where it is not opaque. */
static void paste_row(uint8_t *to, const uint8_t *from, int pixels, int zoom) {
    const colour backdrop = COLOUR_BACKDROP;
    const uint8_t behind[] = {(uint8_t)backdrop.red, (uint8_t)backdrop.green,
                              (uint8_t)backdrop.blue};
    for (int x = 0; x < pixels; x++, from += IMAGE_CHANNELS) {
        const unsigned alpha = from[IMAGE_ALPHA];
        for (int copy = 0; copy < zoom; copy++, to += IMAGE_CHANNELS) {
            memcpy(to, from, IMAGE_CHANNELS);
            for (int i = 0; alpha < UINT8_MAX && i < IMAGE_ALPHA; i++)
                to[i] = (uint8_t)((from[i] * alpha + behind[i] * (UINT8_MAX - alpha)) / UINT8_MAX);
            to[IMAGE_ALPHA] = UINT8_MAX;
        }
    }
}

static void paste(image *screen, rectangle box, const image *picture) {
    const int zoom = box.width / picture->width;
    for (int row = 0; row < box.height; row++)
        if (row % zoom)
            memcpy(image_pixel(screen, box.x, row), image_pixel(screen, box.x, row - 1),
                   (size_t)box.width * IMAGE_CHANNELS);
        else
            paste_row(image_pixel(screen, box.x, row), image_pixel(picture, 0, row / zoom),
                      picture->width, zoom);
}

static bool lay_out(viewer *shown, const image *picture, image *screen, failure *why) {
    const int zoom = (int)fmax(
        fmin((double)LEAST_WIDTH / picture->width, (double)WANTED_HEIGHT / picture->height), 1);
    const int width = zoom * picture->width, whole = width > LEAST_WIDTH ? width : LEAST_WIDTH;
    const rectangle box = {(whole - width) / 2, MARGIN + ROWS * ROW, width, zoom * picture->height};
    if (!canvas_create(screen, whole, box.y + box.height, why))
        return false;
    canvas_fill(screen, (rectangle){0, 0, whole, box.y}, COLOUR_BACKDROP);
    canvas_fill(screen, (rectangle){0, box.y, box.x, box.height}, COLOUR_BACKDROP);
    canvas_fill(screen, (rectangle){box.x + width, box.y, box.x + 1, box.height}, COLOUR_BACKDROP);
    paste(screen, box, picture);
    shown->picture = box;
    return true;
}

static size_t differing_values(const plan *one, const plan *other) {
    size_t count = 0;
    for (size_t i = 0; i < one->lane_count; i++)
        for (uint32_t plane = 0; one->lanes[i].kind == LANE_STATE && plane < one->lanes[i].planes;
             plane++) {
            const uint32_t *a = lane_plane(&one->lanes[i], plane),
                           *b = lane_plane(&other->lanes[i], plane);
            for (uint32_t k = 0; k < one->lanes[i].count; k++)
                count += a[k] != b[k];
        }
    return count;
}

static bool draw_map(const viewer *shown, image *picture, text *status, failure *why) {
    const bool sized = shown->picture.width > 0;
    if (!canvas_create(picture, sized ? shown->picture.width : LEAST_WIDTH,
                       sized ? shown->picture.height : LEAST_WIDTH / 2, why))
        return false;
    double range[2];
    const world *own = shown->opened.world;
    lane_map_draw(own, shown->twin, shown->lane, picture, range);
    text_add(status, ", %s[%u]%s from %.4g to %.4g", own->plan.lanes[shown->lane.lane].name,
             shown->lane.plane, shown->twin ? " differs" : "", range[0], range[1]);
    return true;
}

bool screen_draw(viewer *shown, image *screen, char title[TITLE_SIZE], failure *why) {
    const world *own = shown->opened.world;
    image picture = {0};
    text status = {0};
    text_add(&status, "%.3f s, substep %u", scene_seconds(own->scene, own->substep), own->substep);
    if (shown->twin)
        text_add(&status, ", %zu values unlike ref's",
                 differing_values(&own->plan, &shown->twin->plan));
    const bool drawn =
        shown->mapping ? draw_map(shown, &picture, &status, why) : frame_draw(own, &picture, why);
    char *words = text_finish(&status, why);
    const bool good = drawn && words && lay_out(shown, &picture, screen, why);
    if (good) {
        draw_controls(shown, screen);
        const char *line = shown->notice.code ? shown->notice.message : words;
        lettering_draw(screen, MARGIN, MARGIN + STATUS_ROW * ROW + LETTER_HEIGHT / 2, line,
                       shown->notice.code ? warning : ink);
        snprintf(title, TITLE_SIZE, "%.64s, %s, hash " HASH_FORMAT ", %.150s", own->scene->name,
                 shown->paused ? "paused" : "playing", world_hash(own), line);
    }
    free(words);
    free(picture.pixels);
    return good;
}
