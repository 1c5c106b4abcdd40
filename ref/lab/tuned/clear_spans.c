/* Zeroes the sums that the last substep left, and its spans. A band goes by its first node. */
#include "ref/lab/tuned/spans.h"

#include <string.h>

REF_TUNED_STAGE(lab, clear_spans, 32768) {
    const int pitch = args->node_pitch, band_nodes = LAB_BAND_ROWS * pitch;
    const thread_share all = {0, args->nodes, work.substep};
    for (int band = (work.begin + band_nodes - 1) / band_nodes; band * band_nodes < work.end;
         band++) {
        for (int row = band * LAB_BAND_ROWS; row < (band + 1) * LAB_BAND_ROWS; row++) {
            const thread_share nodes = reached_in_row(lane->spans, pitch, row, all);
            if (nodes.begin < nodes.end)
                memset(lane->grid + (ptrdiff_t)LAB_SUMS * nodes.begin, 0,
                       (size_t)(nodes.end - nodes.begin) * LAB_SUMS * sizeof(int));
        }
        lane->spans[band] = (lab_span){0};
    }
}
