#include "core/command.h"

#include <math.h>

const char *const command_names[] = {"blast",  "heat", "tune", "spawn",
                                     "remove", "edit", "fill", NULL};

size_t command_cell_count(const command *given) {
    size_t count = 1;
    for (size_t axis = 0; axis < COUNT_OF(given->size); axis++) {
        if (given->size[axis] < 1 || (size_t)given->size[axis] > COMMAND_MAX_CELLS / count)
            return 0;
        count *= (size_t)given->size[axis];
    }
    return count;
}

static bool check_fill(const command *given, failure *why) {
    const size_t count = command_cell_count(given);
    if (!count || !given->cells)
        return FAIL(why, FAILURE_INPUT, "fill: expected a box of 1 to %d cells", COMMAND_MAX_CELLS);
    if (!given->keys || given->keys->type != NODE_LIST)
        return FAIL(why, FAILURE_INPUT, "fill: expected a list of what the cells stand for");
    for (size_t i = 0; i < count; i++)
        if (given->cells[i] >= given->keys->count)
            return FAIL(why, FAILURE_INPUT, "fill: cell %zu is %u, but the list has %zu entries", i,
                        given->cells[i], given->keys->count);
    return true;
}

bool command_check(const command *given, failure *why) {
    if (given->kind >= COMMAND_KINDS)
        return FAIL(why, FAILURE_INPUT, "there is no command of kind %u", (unsigned)given->kind);
    const char *name = command_names[given->kind];
    if (!isfinite(given->position[0]) || !isfinite(given->position[1]) ||
        !isfinite(given->position[2]) || !isfinite(given->radius) || !isfinite(given->strength))
        return FAIL(why, FAILURE_INPUT, "%s: position, radius and strength must be finite", name);
    if (given->radius < 0)
        return FAIL(why, FAILURE_INPUT, "%s: the radius is %g; expected 0 or more", name,
                    (double)given->radius);
    if (given->kind == COMMAND_FILL)
        return check_fill(given, why);
    const bool needs_keys =
        given->kind == COMMAND_TUNE || given->kind == COMMAND_SPAWN || given->kind == COMMAND_EDIT;
    if (given->keys ? given->keys->type != NODE_MAP : needs_keys)
        return FAIL(why, FAILURE_INPUT, "%s: expected a map of keys", name);
    return true;
}

bool command_refuse(const char *system, const command *given, failure *why) {
    return FAIL(why, FAILURE_INPUT, "%s takes no %s command", system, command_names[given->kind]);
}
