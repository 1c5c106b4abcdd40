/* Events, faults, refusals and `done`, as the host reads them from their lanes. */
#ifndef CORE_EVENT_H
#define CORE_EVENT_H

#include "core/plan.h"

typedef event_slot event;

enum { NO_OBJECT = -1 };

typedef struct {
    event *items; /* by time, then slot */
    size_t count;
} event_list;

/* Puts an event after those that are no later. */
bool events_insert(event_list *list, event happened, failure *why);

/* Appends the events that happened in those substeps. */
bool events_collect(event_list *list, const plan *source, substep_range during, failure *why);

/* False if a stage has reported a fault; the message names the earliest. */
bool faults_check(const plan *source, failure *why);

/* False if a stage has turned a command down. */
bool refusal_check(const plan *source, failure *why);

/* What the "done" lane says: after how many substeps the system came to rest, or 0 if it has not.
 * Until a command comes, later substeps change no state and have no events. */
uint32_t done_after(const plan *source);

/* The four lanes, where the plan has them: what is copied out after every batch. */
lane_set report_lanes(const plan *source);

#endif
