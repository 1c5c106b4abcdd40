/* lab.accelerate on the nodes that particles can reach. */
#include "ref/lab/tuned/spans.h"

REF_TUNED_STAGE(lab, accelerate_spans, 8192) {
    FOR_EACH_NODE_ROW (row, args->node_pitch, work) {
        const thread_share nodes = reached_in_row(lane->spans, args->node_pitch, row, work);
        RUN_PLAIN(lab, accelerate, LAB_ACCELERATE, args, nodes.begin, nodes.end);
    }
}
