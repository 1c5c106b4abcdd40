#include "cli/commands.h"
#include "cli/viewer.h"
#include "cli/window.h"
#include "core/hash.h"
#include "formats/yaml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SHORTEST_FRAME (1.0 / 60) /* s */
#define LONGEST_STRIDE (1.0 / 20) /* simulated; a machine that cannot keep up shows slow motion */
#define IDLE_SECONDS 0.25
enum { ESCAPE = 27, MOST_SUBSTEPS_A_FRAME = 256 };

/* The one that --lane names, or else the first air's temperature, or else the first of all. */
static bool choose_first_lane(viewer *view, failure *why) {
    const plan *state = &view->opened.world->plan;
    const char *wanted = view->given->lane, *names[MAX_LANES];
    view->lane = (lane_choice){0};
    for (size_t i = 0; i < state->lane_count; i++) {
        names[i] = state->lanes[i].name;
        if (wanted ? strcmp(names[i], wanted) == 0 : text_ends_with(names[i], "air.temperature")) {
            view->lane.lane = i;
            return true;
        }
    }
    return !wanted || FAIL(why, FAILURE_INPUT, "--lane is \"%s\"; %s", wanted,
                           text_advise(wanted, names, state->lane_count).words);
}

/* Each plane of each lane in turn, and round again. */
static lane_choice lane_after(const plan *state, lane_choice now) {
    return now.plane + 1 < state->lanes[now.lane].planes
               ? (lane_choice){now.lane, now.plane + 1}
               : (lane_choice){(now.lane + 1) % state->lane_count, 0};
}

static lane_choice lane_before(const plan *state, lane_choice now) {
    const size_t before = (now.lane ? now.lane : state->lane_count) - 1;
    return now.plane ? (lane_choice){now.lane, now.plane - 1}
                     : (lane_choice){before, state->lanes[before].planes - 1};
}

static bool give(viewer *view, command *given, failure *why) {
    command same = *given;
    return (view->opened.recording ? recording_command(view->opened.recording, given, why)
                                   : world_command(view->opened.world, given, why)) &&
           (!view->twin || world_command(view->twin, &same, why));
}

static bool advance(viewer *view, uint32_t substeps, failure *why) {
    return (view->opened.recording ? recording_advance(view->opened.recording, substeps, why)
                                   : world_advance(view->opened.world, substeps, 0, why)) &&
           (!view->twin || world_advance(view->twin, substeps, 0, why));
}

static bool tune(viewer *view, const char *name, const char *value, failure *why) {
    char words[96];
    snprintf(words, sizeof words, "{detector: {%s: %s}}", name, value);
    node *keys = yaml_parse(words, strlen(words), "the viewer", false, why);
    const bool good =
        keys && give(view, &(command){COMMAND_TUNE, .keys = keys, .system = "lab"}, why);
    node_destroy(keys);
    view->tuned = true;
    return good;
}

static bool slide(viewer *view, int index, double value, failure *why) {
    char number[32];
    snprintf(number, sizeof number, "%.5g", value);
    const double now = lab_controls_of(view->lab).values[index];
    return fabs(value - now) < detector_sliders[index].step / 100 ||
           tune(view, detector_sliders[index].key, number, why);
}

static bool switch_detector(viewer *view, bool on, failure *why) {
    return on == lab_controls_of(view->lab).detecting ||
           tune(view, "enabled", on ? "true" : "false", why);
}

static void choose_rings(viewer *view, bool sedov) {
    scene *whole = view->opened.scene;
    for (size_t part = 0; part < scene_system_count(whole); part++)
        if (world_part(view->opened.world, part) == view->lab)
            lab_choose_rings(whole->part_count ? whole->parts[part] : whole, sedov);
}

static void stop_comparing(viewer *view) {
    world_destroy(view->twin);
    view->twin = NULL;
}

/* The twin starts from the device's state as it is now. */
static bool start_comparing(viewer *view, failure *why) {
    if (!view->opened.device.device)
        return FAIL(why, FAILURE_INPUT,
                    "this is ref; to compare a device with it, view with --backend vulkan");
    if (!world_fetch(view->opened.world, LANE_ANY_KIND, why))
        return false;
    view->twin = world_create(view->opened.scene, options_for_world(view->given), why);
    if (view->twin)
        world_adopt(view->twin, view->opened.world, LANE_ANY_KIND);
    view->mapping = true;
    return view->twin != NULL;
}

/* Reads the scene anew. A world that is there is kept if that fails. */
static bool start(viewer *view, failure *why) {
    opened_world fresh;
    if (!open_world(view->given, &fresh, why) ||
        !(frame_can_draw(fresh.scene) ||
          FAIL(why, FAILURE_INPUT, "%s has no picture", fresh.scene->name))) {
        close_world(&fresh);
        return false;
    }
    const bool same_lanes =
        view->opened.scene && view->opened.scene->identity == fresh.scene->identity;
    stop_comparing(view);
    close_world(&view->opened);
    view->opened = fresh;
    size_t part = 0;
    failure absent;
    view->lab =
        scene_find_part(fresh.scene, "lab", &part, &absent) ? world_part(fresh.world, part) : NULL;
    return same_lanes || choose_first_lane(view, why);
}

/* What was set in the window stays set. */
static bool restart(viewer *view, failure *why) {
    const bool comparing = view->twin != NULL, had_lab = view->lab != NULL;
    const lab_controls before = had_lab ? lab_controls_of(view->lab) : (lab_controls){0};
    bool good = start(view, why);
    if (good && had_lab && view->lab) {
        choose_rings(view, before.sedov);
        good = !view->tuned || switch_detector(view, before.detecting, why);
        for (int i = 0; good && view->tuned && i < DETECTOR_SLIDERS; i++)
            good = slide(view, i, before.values[i], why);
    }
    return good && (!comparing || start_comparing(view, why));
}

static bool act(viewer *view, int wanted, failure *why) {
    switch (wanted) {
    case ACTION_PAUSE:
        view->paused = !view->paused;
        return true;
    case ACTION_STEP:
        view->paused = true;
        return advance(view, 1, why);
    case ACTION_RESTART:
        return restart(view, why);
    case ACTION_MAP:
        view->mapping = !view->mapping;
        return true;
    case ACTION_EARLIER_LANE:
    case ACTION_LATER_LANE:
        view->lane = (wanted == ACTION_LATER_LANE ? lane_after : lane_before)(
            &view->opened.world->plan, view->lane);
        view->mapping = true;
        return true;
    case ACTION_DIFFERENCE:
        if (!view->twin)
            return start_comparing(view, why);
        stop_comparing(view);
        return true;
    case ACTION_DETECTOR:
        return !view->lab || switch_detector(view, !lab_controls_of(view->lab).detecting, why);
    case ACTION_RINGS:
        if (view->lab)
            choose_rings(view, !lab_controls_of(view->lab).sedov);
        return true;
    default:
        view->quitting |= wanted == ACTION_QUIT || wanted == ESCAPE;
        return true;
    }
}

static bool click(viewer *view, input pressed, failure *why) {
    if (!rectangle_holds(view->picture, pressed.x, pressed.y))
        return act(view, (int)screen_button_at(view, pressed.x, pressed.y), why);
    if (view->mapping)
        return FAIL(why, FAILURE_INPUT, "a heat map takes no clicks; L brings the picture back");
    const picture_point at = picture_point_in(view->picture, pressed.x + 0.5, pressed.y + 0.5);
    command aimed = {.kind = pressed.secondary ? COMMAND_HEAT : COMMAND_BLAST};
    return world_fetch(view->opened.world, LANE_STATE, why) &&
           frame_aim(view->opened.world, at, &aimed, why) && give(view, &aimed, why);
}

static bool heed(viewer *view, input got, failure *why) {
    if (got.kind == INPUT_EXPOSED)
        return true;
    if (got.kind == INPUT_PRESS)
        view->held_slider = screen_slider_at(view, got.x, got.y);
    if (got.kind != INPUT_DRAG)
        view->notice.code = FAILURE_NONE;
    if (got.kind == INPUT_KEY || got.kind == INPUT_QUIT)
        return act(view, got.kind == INPUT_KEY ? got.key : ACTION_QUIT, why);
    if (view->lab && view->held_slider != NO_SLIDER)
        return slide(view, view->held_slider, screen_slider_value(view->held_slider, got.x), why);
    return got.kind == INPUT_DRAG || click(view, got, why);
}

/* A refusal or a fault is shown, and the window stays. */
static bool survives(viewer *view, const failure *why) {
    view->notice = *why;
    view->paused |= why->code == FAILURE_FAULT;
    const bool mild =
        why->code == FAILURE_INPUT || why->code == FAILURE_FILE || why->code == FAILURE_FAULT;
    if (mild)
        complain(why);
    return mild;
}

static bool show(viewer *view, window *shown, failure *why) {
    image screen = {0};
    char title[TITLE_SIZE];
    const bool good =
        world_fetch(view->opened.world, view->mapping ? LANE_COMPARED | LANE_TRANSIENT : LANE_STATE,
                    why) &&
        screen_draw(view, &screen, title, why) && window_show(shown, &screen, title, why);
    free(screen.pixels);
    return good;
}

/* Runs the whole substeps that are owed, up to where --steps pauses. */
static bool catch_up(viewer *view, double *owed, failure *why) {
    const long long left = view->given->steps - view->opened.world->substep;
    const double due = fmin(floor(*owed), MOST_SUBSTEPS_A_FRAME);
    const bool arrives = left > 0 && due >= (double)left;
    *owed -= floor(*owed);
    const bool good = advance(view, arrives ? (uint32_t)left : (uint32_t)due, why);
    view->paused = arrives || !good;
    return good;
}

static bool play(viewer *view, window *shown, failure *why) {
    double owed = 0, last = os_seconds();
    for (bool stale = true; !view->quitting;) {
        if (stale && !show(view, shown, why))
            return false;
        const bool was_paused = view->paused;
        input got = window_next_input(
            shown, was_paused ? IDLE_SECONDS : fmax(last + SHORTEST_FRAME - os_seconds(), 0));
        stale = got.kind != INPUT_NONE;
        for (; got.kind != INPUT_NONE; got = window_next_input(shown, 0))
            if (!heed(view, got, why) && !survives(view, why))
                return false;
        const double now = os_seconds();
        if (!was_paused && !view->paused && !view->quitting)
            owed += fmin(now - last, LONGEST_STRIDE) / scene_seconds(view->opened.scene, 1);
        last = now;
        stale |= owed >= 1;
        if (owed >= 1 && !catch_up(view, &owed, why) && !survives(view, why))
            return false;
    }
    return true;
}

exit_status command_view(const options *given) {
    failure why;
    viewer view = {given, .paused = given->steps == 0, .mapping = given->lane != NULL,
                   .held_slider = NO_SLIDER};
    window *shown = start(&view, &why) ? window_open(&why) : NULL;
    const bool good = shown && play(&view, shown, &why) &&
                      world_fetch(view.opened.world, LANE_STATE, &why) &&
                      save_world(given, &view.opened, &why);
    if (good)
        printf("%s: %u substeps, hash " HASH_FORMAT "\n", view.opened.scene->name,
               view.opened.world->substep, world_hash(view.opened.world));
    window_close(shown);
    stop_comparing(&view);
    close_world(&view.opened);
    return good ? EXIT_GOOD : complain(&why);
}
