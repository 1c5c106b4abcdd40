/* lab.thrust on the nodes that particles can reach. */
#include "ref/lab/tuned/spans.h"

REF_TUNED_STAGE(lab, thrust_spans, 16384) {
    FOR_EACH_NODE_ROW (row, args->node_pitch, work) {
        const thread_share nodes = reached_in_row(lane->spans, args->node_pitch, row, work);
        RUN_PLAIN(lab, thrust, LAB_THRUST, args, nodes.begin, nodes.end);
    }
}
