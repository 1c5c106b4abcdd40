/* Which bytes of the crater's large lanes a task may write. */
#ifndef SYSTEMS_CRATER_FOOTPRINT_H
#define SYSTEMS_CRATER_FOOTPRINT_H

#include "core/plan.h"

typedef void crater_range_sink(void *context, lane_range written);

/* `whole` may be the plan of several systems. False, with nothing told, if the task is not the
 * crater's or may write any of that slot's lane. */
bool crater_footprint(const plan *whole, task work, size_t slot, crater_range_sink *sink,
                      void *context);

#endif
