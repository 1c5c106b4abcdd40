/* `brisance view`, in a real window of a virtual X server, with keys and clicks from xdotool. The
 * window's title tells what the viewer is doing, and the server's frame buffer what it shows. */
#include "tests/support/support.h"

#include "core/hash.h"
#include "render/frame.h"

#include <arpa/inet.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* Places in the window, from its top left. It shows the picture at twice its size. */
enum { KEG_X = 412, KEG_Y = 285, BUTTONS_Y = 564, SLIDERS_Y = 590 };
#define PATIENCE 60.0 /* s */

static const char keg_scene[] = "lab:\n  cells: [32, 14]\n  picture: {pixels: 440}\n"
                                "  objects: [{name: keg, material: sealed_charge, disc: {center: "
                                "[0.5, 0.12], radius: 0.12}}]\n";

static os_child server, program;

static void end_children(void) {
    if (program.id)
        os_reap(&program, 0);
    if (server.id && kill(server.id, SIGTERM) == 0)
        os_reap(&server, 5);
}

TestSuite(viewer, .fini = end_children, .timeout = 300);

static void start(const char *script, os_child *child) {
    failure why;
    const char *line = formatted("cd '%s' && exec %s", scratch("."), script);
    cr_assert(os_spawn((const char *[]){"sh", "-c", line, NULL}, child, &why), "%s", why.message);
}

/* Runs a command again and again, until it prints `wanted`. */
static const char *await(const char *script, const char *wanted) {
    const double start_time = os_seconds();
    const char *out = shell("%s", script).out;
    while (!strstr(out, wanted) && os_seconds() < start_time + PATIENCE) {
        usleep(50000);
        out = shell("%s", script).out;
    }
    cr_assert_not_null(strstr(out, wanted), "no \"%s\" in: %s\n%s", wanted, out,
                       shell("cat viewer.log").out);
    return out;
}

static const char *await_title(const char *wanted) {
    return await("xdotool search --name ', hash ' getwindowname", wanted);
}

static command_result view_without_display(const char *arguments) {
    write_scratch("keg.yaml", keg_scene);
    const command_result result = shell(
        "env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER=x11,offscreen brisance view keg.yaml %s",
        arguments);
    if (strstr(result.err, "no viewer") || strstr(result.err, "needs SDL2"))
        cr_skip_test("there is no SDL2");
    return result;
}

/* The server picks a free display. */
static void open_viewer(const char *arguments, const char *first_title) {
    view_without_display("");
    if (shell("command -v Xvfb && command -v xdotool").status != 0)
        cr_skip_test("Xvfb or xdotool is not installed");
    start("timeout 300 Xvfb -displayfd 1 -screen 0 1000x800x24 -nolisten tcp -noreset -fbdir . "
          ">display 2>server.log",
          &server);
    os_set_environment("DISPLAY", formatted(":%ld", strtol(await("cat display", "\n"), NULL, 10)));
    os_set_environment("SDL_VIDEODRIVER", "x11");
    os_set_environment("SDL_RENDER_DRIVER", "software");
    os_set_environment("SDL_FRAMEBUFFER_ACCELERATION", "0");
    start(formatted("'" BUILD_FOLDER "/brisance' view %s --threads 1 >viewer.log 2>&1", arguments),
          &program);
    await_title(first_title);
}

static void press(const char *keys) {
    expect_status(
        shell("xdotool search --name ', hash ' windowfocus --sync && xdotool key %s", keys), 0);
}

static void point_and(int x, int y, const char *then) {
    expect_status(
        shell("xdotool mousemove --window $(xdotool search --name ', hash ') %d %d %s", x, y, then),
        0);
}

static void await_state_of(const world *same) {
    await_title(formatted("paused, hash " HASH_FORMAT, world_hash(same)));
}

static void quit(void) {
    press("q");
    cr_expect_eq(os_reap(&program, PATIENCE), 0, "%s", shell("cat viewer.log").out);
}

/* The frame buffer is a file in the format of xwd: a header, a colour map, and then BGRx. */
static size_t pixels_unlike(const image *wanted) {
    enum { HEADER_SIZE = 0, BYTES_PER_LINE = 12, COLOURS = 19, HEADER_WORDS, COLOUR_BYTES = 12 };
    const char *place_text = shell("xdotool search --name ', hash ' getwindowgeometry --shell").out;
    const long left = strtol(strstr(place_text, "\nX=") + 3, NULL, 10),
               top = strtol(strstr(place_text, "\nY=") + 3, NULL, 10);
    failure why;
    size_t size = 0, unlike = 0;
    char *file = os_read_file(scratch("Xvfb_screen0"), 1 << 24, &size, &why);
    cr_assert_not_null(file, "%s", why.message);
    uint32_t header[HEADER_WORDS];
    memcpy(header, file, sizeof header);
    const char *screen =
        file + ntohl(header[HEADER_SIZE]) + (size_t)COLOUR_BYTES * ntohl(header[COLOURS]);
    for (long y = 0; y < wanted->height; y++)
        for (long x = 0; x < wanted->width; x++)
            for (int i = 0; i < 3; i++)
                unlike += (uint8_t)screen[(top + 2 * y) * ntohl(header[BYTES_PER_LINE]) +
                                          4 * (left + 2 * x) + 2 - i] !=
                          wanted->pixels[4 * (y * wanted->width + x) + i];
    free(file);
    return unlike;
}

static void await_picture_of(const world *same, bool shown) {
    failure why;
    image wanted;
    cr_assert(frame_draw(same, &wanted, &why), "%s", why.message);
    const double start_time = os_seconds();
    while ((pixels_unlike(&wanted) == 0) != shown && os_seconds() < start_time + PATIENCE)
        usleep(50000);
    cr_expect_eq(pixels_unlike(&wanted) == 0, shown);
    free(wanted.pixels);
}

static void advance_by(world *same, uint32_t substeps) {
    failure why;
    cr_assert(world_advance(same, substeps, LANE_STATE, &why), "%s", why.message);
}

Test(viewer, without_a_display_it_says_so_but_first_checks_its_input) {
    const command_result blind = view_without_display("");
    expect_status(blind, 3);
    expect_text(blind.err, "there is no display");
    const command_result misspelt = view_without_display("--lane lab.temprature");
    expect_status(misspelt, 2);
    expect_text(misspelt.err, "did you mean \"lab.temperature\"?");
    cr_expect_null(strstr(shell("ldd '" BUILD_FOLDER "/brisance'").out, "SDL"));
}

Test(viewer, lanes_of_a_coupled_scene_go_by_the_names_that_start_with_their_system) {
    open_viewer("world.relay --steps 0 --lane fireball.air.temperature",
                "fireball.air.temperature[0]");
    press("bracketleft");
    await_title("fireball.air.velocity[1]");
    quit();
}

Test(viewer, it_plays_steps_and_restarts_and_shows_the_frames_of_a_plain_run) {
    world *same = world_from("%s", keg_scene), *fresh = world_from("%s", keg_scene);
    open_viewer("keg.yaml --steps 70", "substep 70");
    advance_by(same, 70);
    await_state_of(same);
    await_picture_of(same, true);
    press("s s");
    advance_by(same, 2);
    await_state_of(same);

    press("l");
    await_title("air.temperature[0] from 0 to 0");
    await_picture_of(same, false);
    press("bracketright bracketleft bracketleft");
    await_title("air.velocity[1]");
    press("l r");
    await_state_of(fresh);
    await_picture_of(fresh, true);
    point_and(50, BUTTONS_Y, "click 1");
    await_title("substep 70");
    press("space");
    await_title("playing");
    press("space d");
    cr_expect_not_null(strstr(await_title("--backend vulkan"), "paused"));
    quit();
}

Test(viewer, clicks_light_a_keg_and_tune_the_detector_and_the_recording_replays) {
    open_viewer("keg.yaml --steps 0 --record take.recording --save end.snapshot", "substep 0");
    world *same = world_from("%s", keg_scene);
    failure why;
    command clicks[] = {{.kind = COMMAND_HEAT}, {.kind = COMMAND_BLAST}};
    for (int i = 0; i < 2; i++) {
        point_and(KEG_X, KEG_Y, i ? "click 1" : "click 3");
        cr_assert(frame_aim(same, (picture_point){(KEG_X + 0.5) / 880, (522 - KEG_Y - 0.5) / 522},
                            &clicks[i], &why));
        cr_expect(fabsf(clicks[i].position[0] - 0.5f) < 0.005f &&
                  fabsf(clicks[i].position[1] - 0.12f) < 0.005f);
        cr_assert(world_command(same, &clicks[i], &why));
        await_state_of(same);
    }
    press("--repeat 20 s");
    advance_by(same, 20);
    await_picture_of(same, true);
    press("m");
    await_picture_of(same, false); /* the ring has moved, and nothing else */
    await_state_of(same);

    press("e");
    point_and(100, SLIDERS_Y, "mousedown 1 mousemove_relative -- -95 0 mouseup 1");
    point_and(435, SLIDERS_Y, "click 1");
    point_and(440, SLIDERS_Y, "click 1");
    point_and(867, SLIDERS_Y, "click 1");
    world *tuned = world_from(
        "%s  detector: {enabled: false, excursion: 20, floor: 900, baseline: 0.05, cooldown: 2}\n",
        keg_scene);
    memcpy(plan_values(&same->plan, "lab.tuning", 0), plan_values(&tuned->plan, "lab.tuning", 0),
           lane_bytes(plan_find_lane(&same->plan, "lab.tuning")));
    await_state_of(same);
    press("s");
    quit();
    expect_status(shell("brisance replay take.recording"), 0);
    const command_result rest = shell("brisance run --resume end.snapshot --steps 200 --threads 1");
    expect_text(rest.out, " vent ");
    expect_text(rest.out, "221 substeps");
}

Test(viewer, a_restart_keeps_what_was_tuned) {
    open_viewer("keg.yaml --steps 0", "substep 0");
    press("s e r");
    await_state_of(world_from("%s  detector: {enabled: false}\n", keg_scene));
    quit();
}

#ifdef WITH_VULKAN
Test(viewer, a_device_differs_from_ref_only_with_its_native_arithmetic) {
    const char *const maths[] = {"exact", "native"};
    for (int i = 0; i < 2; i++) {
        open_viewer(
            formatted("keg.yaml --steps 0 --backend vulkan --math %s --lane lab.affine", maths[i]),
            "substep 0");
        press("l");
        point_and(KEG_X - 50, KEG_Y, "click 1");
        press("d s s s s s s");
        const char *title = await_title("substep 6,");
        cr_expect_eq(
            strstr(title, ", 0 values unlike ref's, lab.affine[0] differs from 0 to 0\n") != NULL,
            i == 0, "%s", title);
        quit();
        end_children();
        shell("rm display");
    }
}
#endif
