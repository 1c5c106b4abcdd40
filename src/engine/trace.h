/* A run's events and results, in words and as JSON. */
#ifndef ENGINE_TRACE_H
#define ENGINE_TRACE_H

#include "engine/world.h"

/* These forgive an event that a faulty device filled with nonsense. */
const event_kind *trace_kind(const scene *source, const event *happened);
const char *trace_object(const scene *source, const event *happened); /* or NULL */

json_t *trace_events(const world *source);

/* What `run --json` prints. The host's copy of the state must be current. */
json_t *trace_result(const world *source);

#endif
