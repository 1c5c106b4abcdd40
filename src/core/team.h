/* Shares a series of phases among threads, so that one that comes late holds nobody up. No thread
 * leads: each takes the pieces of its own share, and then those that others have not begun, and the
 * one that ends a phase prepares the next. So any one thread can do the whole. */
#ifndef CORE_TEAM_H
#define CORE_TEAM_H

#include "core/failure.h"

typedef struct {
    int shares; /* at most the team's size; 0 if the work is done */
    int pieces; /* in each share; under 2^16 */
} team_phase;

typedef struct {
    /* Runs on one thread while no piece does. `alone` if the others have all left. */
    team_phase (*prepare)(void *context, bool alone);
    void (*run)(void *context, int member, int share, int piece);
    void *context;
} team_work;

typedef struct team team;

team *team_create(int size, team_work work, failure *why); /* for free() */

/* Sets it up for a series of phases, while no thread is in it. */
void team_begin(team *self);

/* What each member calls, once, at any time. When all calls have returned the work is done. */
void team_take_part(team *self, int member);

/* What the series has cost beyond one thread's time, if it took that long: by the members' own
 * clocks, or by how long they were kept from their cores, if half of them were. It may be under 0.
 */
double team_lost_seconds(const team *self, double taken);

#endif
