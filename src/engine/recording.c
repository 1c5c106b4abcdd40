#include "engine/recording.h"

#include <stdlib.h>
#include <string.h>

enum { ENTRY_SUBSTEP, ENTRY_COMMAND };

/* What is written from `at` on follows an earlier mark; or, if that has no jumps, a snapshot. */
typedef struct {
    size_t at;
    recording_mark follows;
} jump;

/* `body` only grows: a game may return to a future that it has left. */
struct recording {
    world *world;
    text body;
    jump *jumps;
    size_t jump_count;
};

recording_mark recording_mark_now(const recording *running) {
    return (recording_mark){running->body.length, running->jump_count};
}

bool recording_return(recording *running, recording_mark to, failure *why) {
    jump *jumps = grow(running->jumps, running->jump_count, sizeof *jumps, why);
    if (!jumps)
        return false;
    running->jumps = jumps;
    jumps[running->jump_count++] = (jump){running->body.length, to};
    return true;
}

bool recording_restart(recording *running, failure *why) {
    if (!recording_return(running, (recording_mark){0}, why) ||
        !snapshot_put(&running->body, running->world, why))
        return false;
    archive_put_word(&running->body, running->world->math);
    return true;
}

recording *recording_start(world *source, failure *why) {
    recording *made = allocate(1, sizeof *made, why);
    if (!made)
        return NULL;
    made->world = source;
    if (recording_restart(made, why))
        return made;
    recording_destroy(made);
    return NULL;
}

void recording_destroy(recording *running) {
    if (!running)
        return;
    free(running->body.data);
    free(running->jumps);
    free(running);
}

bool recording_advance(recording *running, uint32_t substeps, failure *why) {
    if (substeps == 0)
        return world_fetch(running->world, LANE_STATE, why);
    for (; substeps; substeps--) {
        if (!world_advance(running->world, 1, LANE_STATE, why))
            return false;
        archive_put_word(&running->body, ENTRY_SUBSTEP);
        archive_put_hash(&running->body, world_hash(running->world));
    }
    return true;
}

bool recording_command(recording *running, command *given, failure *why) {
    if (!world_command(running->world, given, why))
        return false;
    text *body = &running->body;
    archive_put_word(body, ENTRY_COMMAND);
    archive_put_word(body, given->kind);
    archive_put_text(body, given->system ? given->system : "");
    archive_put_bytes(body, given->position, sizeof given->position);
    archive_put_bytes(body, &given->radius, sizeof given->radius);
    archive_put_bytes(body, &given->strength, sizeof given->strength);
    archive_put_word(body, given->object);
    archive_put_word(body, given->keys != NULL);
    if (given->keys)
        archive_put_tree(body, given->keys);
    if (given->kind == COMMAND_FILL) {
        archive_put_bytes(body, given->corner, sizeof given->corner);
        archive_put_bytes(body, given->size, sizeof given->size);
        archive_put_squeezed(body, given->cells, command_cell_count(given) * sizeof *given->cells);
    }
    return true;
}

/* Copies the stretches that lead to the present so that they end at `end`, unless that is NULL.
 * Returns their length. */
static size_t trace_back(const recording *running, char *end) {
    size_t length = 0;
    for (recording_mark at = recording_mark_now(running); at.jumps;) {
        const jump *last = &running->jumps[at.jumps - 1];
        length += at.length - last->at;
        if (end)
            memcpy(end - length, running->body.data + last->at, at.length - last->at);
        at = last->follows;
    }
    return length;
}

bool recording_save(const recording *running, const char *path, failure *why) {
    text body = {.length = trace_back(running, NULL), .out_of_memory = running->body.out_of_memory};
    body.data = allocate(body.length, 1, why);
    if (!body.data)
        return false;
    if (!body.out_of_memory)
        trace_back(running, body.data + body.length);
    size_t size = 0;
    char *file = archive_seal(RECORDING_FORMAT, &body, &size, why);
    free(body.data);
    const bool good = file && os_write_file(path, file, size, why);
    free(file);
    return good;
}

static bool take_cells(cursor *body, command *given, failure *why) {
    archive_take_exactly(body, given->corner, sizeof given->corner);
    archive_take_exactly(body, given->size, sizeof given->size);
    uint16_t *cells = allocate(command_cell_count(given), sizeof *cells, why);
    given->cells = cells;
    return cells &&
           archive_take_squeezed(body, cells, command_cell_count(given) * sizeof *cells, why);
}

static bool take_command(cursor *body, const char *path, command *given, failure *why) {
    const uint32_t kind = archive_take_word(body);
    body->overran |= kind >= COMMAND_KINDS;
    char *system = archive_take_text(body, why);
    if (!system)
        return false;
    given->kind = (command_kind)kind;
    if (*system)
        given->system = system;
    else
        free(system);
    archive_take_exactly(body, given->position, sizeof given->position);
    archive_take_exactly(body, &given->radius, sizeof given->radius);
    archive_take_exactly(body, &given->strength, sizeof given->strength);
    given->object = archive_take_word(body);
    if (archive_take_word(body)) {
        given->keys = archive_take_tree(body, path, why);
        if (!given->keys)
            return false;
    }
    return given->kind != COMMAND_FILL || take_cells(body, given, why);
}

bool recording_take_entry(cursor *body, const char *path, recorded_entry *entry, failure *why) {
    const uint32_t kind = archive_take_word(body);
    *entry = (recorded_entry){.is_command = kind == ENTRY_COMMAND};
    body->overran |= kind > ENTRY_COMMAND;
    if (!entry->is_command)
        entry->hash = archive_take_hash(body);
    const bool good = !entry->is_command || take_command(body, path, &entry->given, why);
    return body->overran ? snapshot_damaged(path, why) : good;
}

void recording_release_entry(recorded_entry *entry) {
    free((void *)entry->given.system);
    free((void *)entry->given.cells);
    node_destroy((node *)entry->given.keys);
}

/* A fault is no failure here: the recorded run had none, so it shows as another hash. */
static bool replay_substep(world *target, uint64_t expected, replay_outcome *outcome,
                           failure *why) {
    if (!world_advance(target, 1, LANE_STATE, why) && why->code != FAILURE_FAULT)
        return false;
    outcome->substeps++;
    outcome->expected = expected;
    outcome->actual = world_hash(target);
    if (outcome->actual != expected) {
        outcome->stale = target->from_earlier_model;
        outcome->differs = !outcome->stale;
    }
    return true;
}

/* With other math the very first hash would differ, and look like a driver's fault. */
static bool take_math(cursor *body, const char *path, const world *target, failure *why) {
    const uint32_t math = archive_take_word(body);
    if (body->overran || math > MATH_NATIVE)
        return snapshot_damaged(path, why);
    return math == target->math ||
           FAIL(why, FAILURE_INPUT, "%s: recorded with %s", path,
                math == MATH_NATIVE ? "native math; replay it with --backend vulkan --math native, "
                                      "on the same device"
                                    : "exact math; leave out --math native");
}

bool recording_replay(cursor *body, const char *path, world *target, replay_outcome *outcome,
                      failure *why) {
    return recording_replay_some(body, path, target, UINT32_MAX, outcome, why);
}

bool recording_replay_some(cursor *body, const char *path, world *target, uint32_t substeps,
                           replay_outcome *outcome, failure *why) {
    *outcome = (replay_outcome){.first = target->substep};
    bool good = take_math(body, path, target, why);
    while (good && body->left && !outcome->differs && outcome->substeps < substeps) {
        recorded_entry entry;
        good = recording_take_entry(body, path, &entry, why) &&
               (entry.is_command ? world_command(target, &entry.given, why)
                                 : replay_substep(target, entry.hash, outcome, why));
        outcome->commands += entry.is_command;
        recording_release_entry(&entry);
    }
    return good;
}
