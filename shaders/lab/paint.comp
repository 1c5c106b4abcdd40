// A fill, first half.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/terrain_layout.h"

STAGE(lab_paint_params, LAB_PAINT)

#include "lab/terrain.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    int width = args.right - args.left;
    int cell = cell_from(args.left + this_element() % width, args.bottom + this_element() / width);
    lane_kind[cell] = args.kind < 0 ? lane_brush[cell] : args.kind;
}
