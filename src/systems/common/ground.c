#include "systems/common/ground.h"

#include "core/numeric.h"
#include "systems/common/lanes.h"

#include <math.h>

void ground_add_lanes(plan *target, const ground_def *ground) {
    const bool exists = ground->voxel > 0;
    const lane_kind constant = exists ? LANE_CONSTANT : LANE_TRANSIENT;
    const lane_row lanes[] = {
        {"ground.frame", constant, LANE_STRUCT, WORDS_OF(ground_frame), 1},
        {"ground.seen", exists ? LANE_STATE : LANE_TRANSIENT, LANE_UINT, 1, 1},
        {GROUND_SOLID_LANE, constant, LANE_UINT, 1, 1},
        {GROUND_VERSION_LANE, constant, LANE_UINT, 1, 1},
    };
    add_lane_rows(target, lanes, COUNT_OF(lanes));
    if (!exists || target->trouble.code)
        return;
    ground_frame *frame = plan_values(target, "ground.frame", 0);
    for (size_t axis = 0; axis < COUNT_OF(frame->size); axis++) {
        frame->size[axis] = ground->size[axis];
        frame->origin[axis] = setup_stored(ground->origin[axis]);
    }
    frame->voxel = setup_stored(ground->voxel);
    frame->inverse_voxel = setup_stored(1 / ground->voxel);
}

bool ground_starts_solid(const ground_def *ground, const double point[3]) {
    int voxel[3];
    for (size_t axis = 0; axis < COUNT_OF(voxel); axis++) {
        const double index = floor((point[axis] - ground->origin[axis]) / ground->voxel);
        if (!(index >= 0 && index < ground->size[axis]))
            return false;
        voxel[axis] = (int)index;
    }
    return ground->starts_solid(ground->owner, voxel);
}
