/* Recordings: a snapshot, the math, every later command, and the world's hash after each substep.
 * docs/formats.md has the format. */
#ifndef ENGINE_RECORDING_H
#define ENGINE_RECORDING_H

#include "engine/snapshot.h"

#define RECORDING_FORMAT ((archive_format){"recording", 1})

/* From its start on, the world must be changed through these alone. It is borrowed. */
typedef struct recording recording;

recording *recording_start(world *source, failure *why);
void recording_destroy(recording *running);

/* As world_advance and world_command. The first leaves the state on the host. */
bool recording_advance(recording *running, uint32_t substeps, failure *why);
bool recording_command(recording *running, command *given, failure *why);

/* A moment of a recording, which stays good however often the world goes back to others. */
typedef struct {
    size_t length, jumps;
} recording_mark;

recording_mark recording_mark_now(const recording *running);

/* Says that the world has been put back to that moment, so that what follows replaces what did. */
bool recording_return(recording *running, recording_mark to, failure *why);

/* Says that the world has been put into a state that the recording does not hold. It starts anew
 * from there, and its marks stay good. */
bool recording_restart(recording *running, failure *why);

/* Writes the way from its start to the present state. */
bool recording_save(const recording *running, const char *path, failure *why);

typedef struct {
    uint32_t first, substeps, commands; /* where it started, and how much was replayed */
    bool differs;                       /* in the last of those substeps */
    uint64_t expected, actual;
    bool stale; /* it is of an earlier model revision, and some hash was another */
} replay_outcome;

/* Runs what follows a recording's snapshot on the world made of it, to the first difference. One of
 * an earlier model revision may differ, and runs to its end. */
bool recording_replay(cursor *body, const char *path, world *target, replay_outcome *outcome,
                      failure *why);

/* The same, for at most that many substeps. */
bool recording_replay_some(cursor *body, const char *path, world *target, uint32_t substeps,
                           replay_outcome *outcome, failure *why);

/* One entry of a recording. Release it whether or not this succeeds. */
typedef struct {
    bool is_command;
    uint64_t hash;
    command given;
} recorded_entry;
bool recording_take_entry(cursor *body, const char *path, recorded_entry *entry, failure *why);
void recording_release_entry(recorded_entry *entry);

#endif
