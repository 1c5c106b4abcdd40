/* Terrain as a signed distance, and the walls that it and the world's edges make on the grid. */
#include "core/numeric.h"
#include "systems/lab/lab.h"

#include <math.h>

#define FARTHEST 16.0     /* cells */
#define WALL_REACH 0.499  /* a node this near the terrain is the nearest to its surface */
#define SPAWN_MARGIN 1e-3 /* covers the stages' float rounding of the same distance */
#define LEAST_SLOPE 0.1
#define WELL_CLEAR 2.0    /* cells: all four nodes around such a point are beyond the skin */
enum { EXTRA_NODES = 3 }; /* along a side, over its cells: the last corner, and one past each end */

/* All in cells. */
double lab_ground_distance(const lab_scene *lab, lab_ground ground, double x, double y) {
    double distance = lab->level ? lab_level_distance(lab, ground, x, y) : FARTHEST;
    for (size_t i = 0; i < lab->shape_count; i++) {
        if (!lab->shapes[i].cut && (lab->shapes[i].hardness > 0) != (ground == LAB_SOIL))
            continue;
        const double own =
            shape_distance(&lab->shapes[i].outline, x * lab->cell, y * lab->cell) / lab->cell;
        distance = lab->shapes[i].cut ? fmax(distance, -own) : fmin(distance, own);
    }
    return fmin(distance, FARTHEST);
}

static double terrain_distance(const lab_scene *lab, double x, double y) {
    const double rock = lab_ground_distance(lab, LAB_ROCK, x, y);
    return lab->terrain_changes ? fmin(rock, lab_ground_distance(lab, LAB_SOIL, x, y)) : rock;
}

/* Judged as lab.sweep will judge it: between the four nearest nodes. */
static double terrain_clearance(const lab_scene *lab, double x, double y) {
    const double left = floor(x), low = floor(y);
    double distance = 0;
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 2; column++)
            distance += (1 - fabs(x - left - column)) * (1 - fabs(y - low - row)) *
                        terrain_distance(lab, left + column, low + row);
    return distance;
}

bool lab_terrain_admits(const lab_scene *lab, double x, double y) {
    return terrain_distance(lab, x, y) > WELL_CLEAR ||
           terrain_clearance(lab, x, y) >= (double)LAB_SKIN + SPAWN_MARGIN;
}

bool lab_terrain_blocks_air(const void *setup, double x, double y, double z) {
    (void)z;
    const lab_scene *lab = setup;
    return terrain_distance(lab, x / lab->cell, y / lab->cell) < AIR_FLAT_MARGIN;
}

int lab_node_pitch(const lab_scene *lab) {
    return lab->cells[0] + EXTRA_NODES;
}

uint32_t lab_node_count(const lab_scene *lab) {
    return (uint32_t)(lab_node_pitch(lab) * (lab->cells[1] + EXTRA_NODES));
}

typedef struct {
    double x, y; /* the normal; zero where nothing may slide */
    float sides;
} wall;

static wall terrain_wall(const lab_scene *lab, int x, int y) {
    if (terrain_distance(lab, x, y) > WALL_REACH)
        return (wall){0};
    const double left = terrain_distance(lab, x - 1, y), right = terrain_distance(lab, x + 1, y);
    const double below = terrain_distance(lab, x, y - 1), above = terrain_distance(lab, x, y + 1);
    const bool thin_in_x = fmin(left, right) > WALL_REACH,
               thin_in_y = fmin(below, above) > WALL_REACH;
    if (thin_in_x || thin_in_y)
        return (wall){!thin_in_y, !thin_in_x, LAB_TWO_SIDED};
    const double slope = sqrt((right - left) * (right - left) + (above - below) * (above - below));
    if (slope < LEAST_SLOPE)
        return (wall){0, 0, LAB_TWO_SIDED};
    return (wall){(right - left) / slope, (above - below) / slope, LAB_ONE_SIDED};
}

static wall wall_at(const lab_scene *lab, int x, int y) {
    const unsigned open = lab->open_edges;
    const int inward_x = (x <= 0 && !(open & LAB_OPEN_LEFT)) -
                         (x >= lab->cells[0] && !(open & LAB_OPEN_RIGHT)),
              inward_y = (y <= 0) - (y >= lab->cells[1] && !(open & LAB_OPEN_TOP));
    const wall terrain = terrain_wall(lab, x, y);
    if (!inward_x && !inward_y)
        return terrain;
    if ((inward_x && inward_y) || terrain.sides != 0)
        return (wall){0, 0, LAB_TWO_SIDED}; /* a corner */
    return (wall){inward_x, inward_y, LAB_ONE_SIDED};
}

void lab_add_terrain(const lab_scene *lab, plan *target) {
    const uint32_t nodes = lab_node_count(lab);
    const lane_kind kind = lab->terrain_changes ? LANE_STATE : LANE_CONSTANT;
    const lane *walls = plan_add_lane(target, "lab.walls", kind, LANE_FLOAT, nodes, 3);
    const lane *distance =
        lab->has_terrain ? plan_add_lane(target, "lab.distance", kind, LANE_FLOAT, nodes, 1) : NULL;
    if (target->trouble.code)
        return;
    float *normal_x = lane_plane(walls, 0), *normal_y = lane_plane(walls, 1);
    float *sides = lane_plane(walls, LAB_WALL_SIDES);
    const int pitch = lab_node_pitch(lab);
    for (int index = 0; index < (int)nodes; index++) {
        const int x = index % pitch - 1, y = index / pitch - 1;
        /* Where terrain changes, lab.resurface finds the walls before they are first used. */
        const wall here = lab->terrain_changes ? (wall){0} : wall_at(lab, x, y);
        normal_x[index] = setup_stored(here.x);
        normal_y[index] = setup_stored(here.y);
        sides[index] = here.sides;
        if (distance)
            ((float *)distance->data)[index] = setup_stored(terrain_distance(lab, x, y));
    }
}
