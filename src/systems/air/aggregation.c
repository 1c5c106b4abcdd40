#include "systems/air/aggregation.h"

#include <stdio.h>
#include <stdlib.h>

/* A coarse cell's children are numbered with a bit for each axis, and a set of them is a mask. */
typedef struct {
    air_grid fine, coarse;
    const float *weights;
    int axes, children;
    bool *astray; /* of each fine cell */
    int *owners;  /* of each fine cell: its parent, or the coarse cell that fosters it */
} family_tree;

/* A ghost's parent is a ghost. */
static int parent_of(const family_tree *tree, int cell) {
    const air_place own = air_place_of(tree->fine, cell);
    const int sizes[3] = {tree->fine.columns, tree->fine.rows, tree->fine.layers};
    int at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = own.at[axis] > sizes[axis] ? (sizes[axis] + 1) / 2 + 1 : (own.at[axis] + 1) / 2;
    return air_cell_at(tree->coarse, at[0], at[1], at[2]);
}

static int child_of(const family_tree *tree, int parent, int child) {
    const air_place own = air_place_of(tree->coarse, parent);
    return air_cell_at(tree->fine, 2 * own.at[0] - 1 + (child & 1),
                       2 * own.at[1] - 1 + (child >> 1 & 1), 2 * own.at[2] - 1 + (child >> 2));
}

static bool is_air(const family_tree *tree, int cell) {
    return tree->weights[AIR_INVERSE_SUM * tree->fine.stride + cell] > 0;
}

/* The weight of the face between two neighbours along an axis. */
static float joint(const family_tree *tree, int axis, int one, int other) {
    return tree->weights[AIR_FACE(axis) * tree->fine.stride + (one > other ? one : other)];
}

/* The children that air joins to one of them without leaving their parent. */
static unsigned joined_to(const family_tree *tree, const int *cells, int start) {
    unsigned joined = is_air(tree, cells[start]) ? 1u << start : 0, before = 0;
    while (joined != before) {
        before = joined;
        for (int child = 0; child < tree->children; child++)
            for (int axis = 0; (joined >> child & 1) && axis < tree->axes; axis++) {
                const int sibling = child ^ (1 << axis);
                if (is_air(tree, cells[sibling]) &&
                    joint(tree, axis, cells[child], cells[sibling]) > 0)
                    joined |= 1u << sibling;
            }
    }
    return joined;
}

static void mark_strays(const family_tree *tree, int parent) {
    int cells[8] = {0};
    for (int child = 0; child < tree->children; child++)
        cells[child] = child_of(tree, parent, child);
    unsigned largest = 0;
    for (int child = 0; child < tree->children; child++) {
        const unsigned joined = largest >> child & 1 ? 0 : joined_to(tree, cells, child);
        if (__builtin_popcount(joined) > __builtin_popcount(largest))
            largest = joined;
    }
    for (int child = 0; child < tree->children; child++)
        tree->astray[cells[child]] = is_air(tree, cells[child]) && !(largest >> child & 1);
}

/* Through its widest face to a cell that is no stray. With none, it stays with its parent. */
static int foster_of(const family_tree *tree, int stray) {
    int through = stray;
    float widest = 0;
    for (int face = 0; face < 2 * tree->axes; face++) {
        const int neighbour = stray + (face % 2 ? 1 : -1) * AIR_STEP(tree->fine, face / 2);
        if (!tree->astray[neighbour] && joint(tree, face / 2, stray, neighbour) > widest) {
            widest = joint(tree, face / 2, stray, neighbour);
            through = neighbour;
        }
    }
    return parent_of(tree, through);
}

/* Adds a weight to each face of a path between two coarse cells, which keeps to the widest faces
 * that it can. They are in series, so each gets it as many times as the path has faces. */
static void add_path(const family_tree *tree, float *sums, air_place from, air_place to, int length,
                     float weight) {
    const air_grid grid = tree->coarse;
    for (int step = 0; step < length; step++) {
        float *widest = NULL;
        air_place reached = from;
        for (int axis = 0; axis < tree->axes; axis++) {
            if (from.at[axis] == to.at[axis])
                continue;
            air_place next = from;
            next.at[axis] += to.at[axis] > from.at[axis] ? 1 : -1;
            const int *upper = next.at[axis] > from.at[axis] ? next.at : from.at;
            float *face = &sums[AIR_FACE(axis) * grid.stride +
                                air_cell_at(grid, upper[0], upper[1], upper[2])];
            if (!widest || *face > *widest) {
                widest = face;
                reached = next;
            }
        }
        if (widest)
            *widest += weight * (float)length;
        from = reached;
    }
}

/* Of the faces whose owners are neighbours, or else of those whose owners are further apart. To
 * drop the latter would leave the coarse grid too soft, and the cycles could diverge. */
static void sum_weights(const family_tree *tree, float *sums, bool neighbours) {
    const int end = AIR_FIRST(tree->fine) + (int)air_dispatched_cells(tree->fine);
    for (int cell = AIR_FIRST(tree->fine); cell < end; cell++)
        for (int axis = 0; axis < tree->axes; axis++) {
            const int before = cell - AIR_STEP(tree->fine, axis);
            if (tree->owners[before] == tree->owners[cell] || joint(tree, axis, before, cell) == 0)
                continue;
            const air_place from = air_place_of(tree->coarse, tree->owners[before]),
                            to = air_place_of(tree->coarse, tree->owners[cell]);
            const int length = abs(to.at[0] - from.at[0]) + abs(to.at[1] - from.at[1]) +
                               abs(to.at[2] - from.at[2]);
            if ((length == 1) == neighbours)
                add_path(tree, sums, from, to, length, joint(tree, axis, before, cell));
        }
}

void air_name_lane(char name[LANE_NAME_SIZE], const char *role, int depth) {
    snprintf(name, LANE_NAME_SIZE, "air.%s%.0d", role, depth);
}

static void *add_list(plan *target, const char *role, int depth, lane_type type, uint32_t words) {
    char name[LANE_NAME_SIZE];
    air_name_lane(name, role, depth);
    const lane *added = plan_add_lane(target, name, LANE_CONSTANT, type, words, 1);
    return added ? added->data : NULL;
}

/* `home_of` has for each coarse cell its place in the list of homes, from 1, or else 0. */
static void list_members(const family_tree *tree, const int *home_of, uint32_t home_count,
                         plan *target, int depth) {
    const int cells = (int)air_stored_cells(tree->fine);
    air_aggregate *homes =
        add_list(target, "homes", depth, LANE_STRUCT, home_count * WORDS_OF(air_aggregate));
    if (!homes)
        return;
    for (int cell = 0; cell < cells; cell++)
        if (is_air(tree, cell) && home_of[tree->owners[cell]]) {
            air_aggregate *home = &homes[home_of[tree->owners[cell]] - 1];
            home->cell = tree->owners[cell];
            home->end++;
        }
    int total = 0;
    for (air_aggregate *home = homes; home < homes + home_count; home++) {
        home->first = total;
        total += home->end;
        home->end = home->first;
    }
    int *members = add_list(target, "members", depth, LANE_INT, (uint32_t)total);
    for (int cell = 0; members && cell < cells; cell++)
        if (is_air(tree, cell) && home_of[tree->owners[cell]])
            members[homes[home_of[tree->owners[cell]] - 1].end++] = cell;
}

static bool is_fostered(const family_tree *tree, int cell) {
    return tree->astray[cell] && tree->owners[cell] != parent_of(tree, cell);
}

static void list_strays(const family_tree *tree, plan *target, int depth) {
    const int cells = (int)air_stored_cells(tree->fine);
    uint32_t count = 0, home_count = 0;
    for (int cell = 0; cell < cells; cell++)
        count += is_fostered(tree, cell);
    air_moved_cell *next =
        count ? add_list(target, "strays", depth, LANE_STRUCT, count * WORDS_OF(air_moved_cell))
              : NULL;
    int *home_of =
        next ? allocate(air_stored_cells(tree->coarse), sizeof(int), &target->trouble) : NULL;
    if (!home_of)
        return;
    for (int cell = 0; cell < cells; cell++) {
        if (!is_fostered(tree, cell))
            continue;
        const int changed[2] = {parent_of(tree, cell), tree->owners[cell]};
        *next++ = (air_moved_cell){cell, changed[0], changed[1]};
        for (int i = 0; i < 2; i++)
            if (!home_of[changed[i]] &&
                air_is_inside(tree->coarse, air_place_of(tree->coarse, changed[i])))
                home_of[changed[i]] = (int)++home_count;
    }
    list_members(tree, home_of, home_count, target, depth);
    free(home_of);
}

void air_aggregate_cells(plan *target, int depth, air_grid fine, const float *fine_weights,
                         air_grid coarse, float *coarse_weights) {
    const int axes = (int)air_axes(fine), cells = (int)air_stored_cells(fine);
    const family_tree tree = {fine,
                              coarse,
                              fine_weights,
                              axes,
                              1 << axes,
                              allocate((size_t)cells, sizeof(bool), &target->trouble),
                              allocate((size_t)cells, sizeof(int), &target->trouble)};
    if (tree.astray && tree.owners) {
        for (int parent = 0; parent < (int)air_stored_cells(coarse); parent++)
            if (air_is_inside(coarse, air_place_of(coarse, parent)))
                mark_strays(&tree, parent);
        for (int cell = 0; cell < cells; cell++)
            tree.owners[cell] = tree.astray[cell] ? foster_of(&tree, cell) : parent_of(&tree, cell);
        sum_weights(&tree, coarse_weights, true);
        sum_weights(&tree, coarse_weights, false);
        list_strays(&tree, target, depth);
    }
    free(tree.astray);
    free(tree.owners);
}
