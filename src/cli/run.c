#include "cli/commands.h"
#include "cli/opening.h"
#include "cli/progress.h"
#include "cli/run_output.h"
#include "engine/trace.h"
#include "formats/json.h"
#include "render/frame.h"

#include <math.h>
#include <stdlib.h>

/* A scene that ends itself lowers `*last` when it does, unless --steps was given. */
static bool advance_to(const opened_world *opened, const options *given, uint32_t substep,
                       uint32_t *last, failure *why) {
    world *running = opened->world;
    const bool may_end = given->steps == NOT_GIVEN;
    while (running->substep < substep && !(may_end && world_is_done(running))) {
        const uint32_t batch = world_next_batch(running, substep - running->substep);
        if (!(opened->recording ? recording_advance(opened->recording, 1, why)
                                : (may_end ? world_run : world_advance)(running, batch, 0, why)))
            return false;
        progress_show("%s: substep %u of %u", running->scene->name, running->substep, *last);
    }
    if (may_end && world_is_done(running))
        *last = running->substep;
    return world_fetch(running, LANE_STATE, why);
}

static bool simulate(const opened_world *opened, const options *given, run_output *kept,
                     failure *why) {
    const world *running = opened->world;
    const uint32_t first = running->substep;
    uint32_t last =
        given->steps == NOT_GIVEN ? running->scene->substeps : first + (uint32_t)given->steps;
    if (!given->out || !frame_can_draw(running->scene))
        return advance_to(opened, given, last, &last, why);
    const double spacing =
        fmax(1 / (scene_seconds(running->scene, 1) * (double)given_or(given->fps, DEFAULT_FPS)), 1);
    for (unsigned frame = 0; frame == 0 || running->substep < last; frame++)
        if (!advance_to(opened, given, (uint32_t)fmin(first + round(frame * spacing), last), &last,
                        why) ||
            !run_output_add_frame(kept, running, why) ||
            !frame_export(running, given->out, frame, running->substep >= last, why))
            return false;
    return true;
}

static void print_events(const world *finished) {
    for (size_t i = 0; i < finished->events.count; i++) {
        const event *happened = &finished->events.items[i];
        const event_kind *kind = trace_kind(finished->scene, happened);
        const char *object = trace_object(finished->scene, happened);
        printf("%8.3f s  %-7s at (%.2f, %.2f", scene_seconds(finished->scene, happened->time),
               kind->name, (double)happened->x, (double)happened->y);
        if (finished->scene->facts.dimensions == 3)
            printf(", %.2f", (double)happened->z);
        printf(")  %s", object ? object : "");
        if (kind->value_name)
            printf("%s%s %.0f", object ? ", " : "", kind->value_name, (double)happened->value);
        putchar('\n');
    }
}

static bool report(const world *finished, const options *given, failure *why) {
    json_t *result = trace_result(finished);
    char *path = given->out ? text_format(why, "%s/" EVENTS_FILE, given->out) : NULL;
    const bool good = (result || FAIL(why, FAILURE_MEMORY, "out of memory for the summary")) &&
                      (!given->out || (path && json_write_file(path, result, why)));
    if (good && given->json) {
        print_json(result);
    } else if (good) {
        print_events(finished);
        printf("%s: %u substeps, %.3f s, hash %s\n", finished->scene->name, finished->substep,
               json_figure_at(result, "time"), json_text_at(result, "hash"));
    }
    free(path);
    json_decref(result);
    return good;
}

exit_status command_run(const options *given) {
    failure why;
    run_output kept = {0};
    opened_world opened = {0};
    bool good = run_output_check_usage(given, &why) && open_world(given, &opened, &why) &&
                run_output_open(given, &kept, &why) && simulate(&opened, given, &kept, &why) &&
                run_output_finish(&kept, opened.world, &why);
    run_output_release(&kept);
    progress_clear();
    good = good && save_world(given, &opened, &why);
    good = good && report(opened.world, given, &why);
    close_world(&opened);
    return good ? EXIT_GOOD : complain(&why);
}
