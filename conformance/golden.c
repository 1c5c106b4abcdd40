/* Records a golden from `ref`. */
#include "conformance/golden.h"

#include "core/hash.h"
#include "engine/trace.h"

#include <stdio.h>
#include <stdlib.h>

enum { LARGE_SCENE_SUBSTEPS = 20 };

catalog goldens_or_stock(const char *folder) {
    return folder ? goldens_in(folder) : stock_goldens();
}

uint32_t checked_substeps(const scene *source) {
    return source->facts.large && source->substeps > LARGE_SCENE_SUBSTEPS ? LARGE_SCENE_SUBSTEPS
                                                                          : source->substeps;
}

static void note_lanes(golden *trace, const world *running, int checkpoint) {
    golden_lane *next = trace->lanes;
    snprintf(next->name, sizeof next->name, "constants");
    next++->hashes[checkpoint] = running->constants_hash;
    for (const lane *source = running->plan.lanes;
         source < running->plan.lanes + running->plan.lane_count; source++) {
        if (source->kind != LANE_STATE)
            continue;
        memcpy(next->name, source->name, sizeof source->name);
        next++->hashes[checkpoint] = lane_hash(source);
    }
    trace->lane_count = (size_t)(next - trace->lanes);
}

static bool note_events(golden *trace, const world *finished, failure *why) {
    trace->events = allocate(finished->events.count, sizeof *trace->events, why);
    for (size_t i = 0; trace->events && i < finished->events.count; i++) {
        const event *happened = &finished->events.items[i];
        const char *object = trace_object(finished->scene, happened);
        golden_event *noted = &trace->events[trace->event_count++];
        *noted = (golden_event){happened->time, scene_seconds(finished->scene, happened->time),
                                .figures = {(double)happened->x, (double)happened->y,
                                            (double)happened->z, (double)happened->value}};
        snprintf(noted->kind, sizeof noted->kind, "%s",
                 trace_kind(finished->scene, happened)->name);
        snprintf(noted->object, sizeof noted->object, "%s", object ? object : "");
    }
    return trace->events != NULL;
}

static bool follow(golden *trace, world *running, uint32_t last, heartbeat sign, failure *why) {
    /* Dense at the start, where a change has not yet spread to every lane. */
    const uint32_t checkpoints[GOLDEN_CHECKPOINTS] = {
        0, last > 0, (last + 7) / 8, (last + 3) / 4, (last + 1) / 2, last};
    memcpy(trace->checkpoints, checkpoints, sizeof checkpoints);
    for (int checkpoint = 0; checkpoint < GOLDEN_CHECKPOINTS; checkpoint++) {
        while (running->substep < checkpoints[checkpoint]) {
            if (!world_advance(running, 1, LANE_STATE, why))
                return false;
            trace->running_hash = hash_word(trace->running_hash, world_hash(running));
            heartbeat_send(sign, running->substep, last);
        }
        note_lanes(trace, running, checkpoint);
    }
    return note_events(trace, running, why);
}

golden *golden_record(const scene *source, ref_options options, heartbeat sign, failure *why) {
    return golden_record_form(source, options, "plain", sign, why);
}

golden *golden_record_form(const scene *source, ref_options options, const char *form,
                           heartbeat sign, failure *why) {
    uint32_t last = checked_substeps(source);
    if (!world_run_length(source, options, &last, why))
        return NULL;
    world *running = world_create(source, (world_options){.ref = options, .form = form}, why);
    golden *trace = running ? allocate(1, sizeof *trace, why) : NULL;
    const bool good = trace && follow(trace, running, last, sign, why);
    world_destroy(running);
    if (!good) {
        golden_destroy(trace);
        return NULL;
    }
    trace->scene_hash = source->hash;
    trace->revision = (uint32_t)source->system->revision;
    return trace;
}

void golden_destroy(golden *trace) {
    if (trace)
        free(trace->events);
    free(trace);
}
