/* A scene is a process and a back end a thread; each substep is a slice that holds its stages. */
#include "bench/report.h"
#include "formats/json.h"

#include <math.h>
#include <stdlib.h>

#define NANOSECONDS 1e9
#define NANOSECONDS_PER_MICROSECOND 1e3
enum { DIGITS = 15 }; /* our usual nine lose nanoseconds after the first second */

typedef struct {
    json_t *events;
    int process, thread;
} track;

static void name_track(track on, const char *what, const char *name) {
    json_array_append_new(on.events,
                          json_pack("{ss ss si si s{so}}", "name", what, "ph", "M", "pid",
                                    on.process, "tid", on.thread, "args", "name", json_text(name)));
}

/* Both ends are rounded as Perfetto would, or slices that touch could come to overlap. */
static void add_slice(track on, const char *name, task_time time, const char *member,
                      uint32_t value) {
    const double start = round(time.start * NANOSECONDS), end = round(time.end * NANOSECONDS);
    json_array_append_new(on.events, json_pack("{ss ss si si sf sf s{sI}}", "name", name, "ph", "X",
                                               "pid", on.process, "tid", on.thread, "ts",
                                               start / NANOSECONDS_PER_MICROSECOND, "dur",
                                               (end - start) / NANOSECONDS_PER_MICROSECOND, "args",
                                               member, (json_int_t)value));
}

static void add_tasks(track on, const traced_task *tasks, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && tasks[end].substep == tasks[first].substep)
            end++;
        add_slice(on, "substep",
                  (task_time){tasks[first].time.start, .end = tasks[end - 1].time.end}, "substep",
                  tasks[first].substep);
        for (size_t i = first; i < end; i++)
            add_slice(on, tasks[i].stage, tasks[i].time, "elements", tasks[i].elements);
    }
}

static json_t *trace_of(const report *source) {
    track on = {json_array(), 0, 0};
    for (size_t i = 0; i < source->results->count; i++) {
        const trial *timed = &source->results->trials[i];
        if (timed->family)
            continue;
        on.process = ++on.thread;
        name_track(on, "process_name", timed->scene->name);
        for (size_t k = 0; k < timed->timing_count; k++) {
            const timing *entry = &timed->timings[k];
            if (!timing_counts(entry) || !entry->trace_count)
                continue;
            on.thread++;
            name_track(on, "thread_name", entry->variant->title);
            add_tasks(on, entry->trace, entry->trace_count);
        }
    }
    return json_pack("{so ss}", "traceEvents", on.events, "displayTimeUnit", "ns");
}

bool report_trace(const report *source, const char *path, failure *why) {
    json_t *trace = trace_of(source);
    char *dumped = json_dumps(trace, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    json_decref(trace);
    if (!dumped)
        return FAIL(why, FAILURE_MEMORY, "out of memory while writing %s", path);
    const bool good = os_write_file(path, dumped, strlen(dumped), why);
    free(dumped);
    return good;
}
