#include "core/list.h"

#include <stdio.h>

const lane *plan_add_extent(plan *target, const char *name, lane_kind kind, uint32_t count) {
    const lane *added = plan_add_lane(target, name, kind, LANE_STRUCT, WORDS_OF(list_extent), 1);
    if (added)
        *(list_extent *)added->data = extent_of(count);
    return added;
}

/* A word for each work group. Compactions of one `wanted` lane share it. */
static const lane *starts_for(plan *target, const lane *wanted) {
    char name[2 * LANE_NAME_SIZE];
    snprintf(name, sizeof name, "%s_starts", wanted->name);
    const lane *found = plan_find_lane(target, name);
    return found ? found
                 : plan_add_lane(target, name, LANE_TRANSIENT, LANE_UINT,
                                 (wanted->count + GROUP_SIZE - 1) / GROUP_SIZE, 1);
}

void plan_add_compaction(plan *target, compaction request) {
    if (target->trouble.code)
        return;
    const lane *starts = starts_for(target, request.wanted);
    const compact_params params = {request.origins->count / WORDS_OF(list_origin), request.fault};
    dispatch_request step = {
        common_tally_stage(), request.wanted->count, request.period, &params,
        .bind = {{"live", request.live}, {"starts", starts}, {"wanted", request.wanted}}};
    plan_add_list_dispatch(target, "live", step);
    plan_add_dispatch(
        target, (dispatch_request){
                    common_scan_stage(), GROUP_SIZE, request.period, &params,
                    .bind = {{"live", request.live}, {"starts", starts}, {"made", request.made}}});
    plan_add_list_dispatch(target, "live",
                           (dispatch_request){common_compact_stage(), request.wanted->count,
                                              request.period, &params,
                                              .bind = {{"live", request.live},
                                                       {"starts", starts},
                                                       {"wanted", request.wanted},
                                                       {"origins", request.origins}}});
}
