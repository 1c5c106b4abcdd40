/* How many substeps go in one job. A desktop's watchdog resets a device that one submit holds for
 * too long, so a batch is bounded by the work that is due in it: the elements of its dispatches,
 * with every list taken as full. A timing can shorten batches, but never lengthens them past that
 * bound, for substeps that were idle say nothing of the next ones. */
#ifndef ENGINE_BATCH_H
#define ENGINE_BATCH_H

#include "core/schedule.h"
#include "gpu/gpu.h"

#define BATCH_SECONDS 0.1
enum { BATCH_MOST_SUBSTEPS = 256 };

typedef struct {
    double recurring_work;  /* elements in a mean substep, and at least 1 */
    double element_seconds; /* what the next batch is expected to take */
    double least_element_seconds;
} batch_pace;

/* With no `device`, for `ref`. */
batch_pace batch_pace_for(const plan *source, const gpu_description *device);

double batch_work(const batch_pace *pace, const schedule *due, substep_range during);

/* How many of those substeps fit in BATCH_SECONDS; at least 1, if there is one. */
uint32_t batch_fit(const batch_pace *pace, const schedule *due, substep_range wanted);

/* Of a batch of one substep or more. */
void batch_note_time(batch_pace *pace, double work, double seconds);

#endif
