/* Timestamp queries as seconds. */
#ifndef GPU_TIMESTAMPS_H
#define GPU_TIMESTAMPS_H

#include "core/backend.h"

typedef struct {
    uint32_t valid_bits; /* only the low ones count, so a timestamp may wrap */
    float period;        /* nanoseconds a tick */
} timestamp_clock;

static inline double timestamp_seconds(uint64_t from, uint64_t to, timestamp_clock clock) {
    const uint64_t mask =
        clock.valid_bits < 64 ? (UINT64_C(1) << clock.valid_bits) - 1 : UINT64_MAX;
    return (double)((to - from) & mask) * (double)clock.period * 1e-9;
}

/* After a first timestamp, each task has two: at the end of a blank, and at its own end. The blanks
 * are cut out of the time line. */
static inline void timestamps_to_times(const uint64_t *stamps, timestamp_clock clock,
                                       task_time *times, size_t task_count) {
    double now = 0;
    for (size_t i = 0; i < task_count; i++, stamps += 2) {
        times[i] = (task_time){now, now + timestamp_seconds(stamps[1], stamps[2], clock),
                               timestamp_seconds(stamps[0], stamps[1], clock)};
        now = times[i].end;
    }
}

#endif
