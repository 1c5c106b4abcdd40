// MacCormack corrector for the temperature and the tracer.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/maccormack_layout.h"

STAGE(air_flow_params, AIR_MACCORMACK_SCALARS)

#include "air/trace.glsl"

DEFINE_VALUE_AT(heat_at, lane_predicted)
DEFINE_VALUE_AT(tracer_at, lane_predicted_tracer)
DEFINE_LIMITED(limited_heat, lane_predicted)
DEFINE_LIMITED(limited_tracer, lane_predicted_tracer)

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    float heat = 0.0, tracer = 0.0;
    if (IS_AIR(cell)) {
        float room = lane_room[cell];
        vec3 shift = travel(CENTRE_VELOCITY(lane_velocity, grid, cell), args.cells_per_speed, room);
        vec3 ahead = vec3(place_of(grid, cell)) + shift;
        float share = correction_share(grid, ahead, shift, room);
        stencil at = stencil_at(grid, ahead);
        float heat_loss = lane_temperature[cell] - heat_at(grid, 0, at);
        float tracer_loss = lane_tracer[cell] - tracer_at(grid, 0, at);
        heat = limited_heat(lane_predicted[cell] + share * heat_loss, grid, cell);
        tracer = limited_tracer(lane_predicted_tracer[cell] + share * tracer_loss, grid, cell);
    }
    lane_carried[cell] = canonical(heat);
    lane_carried_tracer[cell] = canonical(tracer);
}
