/* The nodes that particles can reach. All others hold no mass, and no particle reads their flow. */
#ifndef REF_LAB_TUNED_SPANS_H
#define REF_LAB_TUNED_SPANS_H

#include "ref/tuned.h"
#include "systems/lab/cpu_layout.h"

/* Those of a row that are in a share. `end` may be under `begin`. */
INLINE thread_share reached_in_row(const lab_span *spans, int pitch, int row, thread_share work) {
    const lab_span span = spans[row / LAB_BAND_ROWS];
    if (!span.end)
        return (thread_share){0};
    const int begin = row * pitch + (int)~span.first_complement, end = row * pitch + (int)span.end;
    return (thread_share){begin > work.begin ? begin : work.begin, end < work.end ? end : work.end,
                          work.substep};
}

#define FOR_EACH_NODE_ROW(row, pitch, work) \
    for (int row = (work).begin / (pitch); (row) * (pitch) < (work).end; (row)++)

#endif
