#include "engine/batch.h"

#include <math.h>
#include <string.h>

enum { DISPATCH_ELEMENTS = 1024 }; /* a dispatch and its barrier cost about as much as so many */

/* Seconds for an element. A processor's first batch goes by a slow one. The least are guesses on
 * the slow side for each kind of device; a watchdog allows 20 times BATCH_SECONDS. */
#define FIRST_ON_A_PROCESSOR 5e-8
#define LEAST_ON_REF 1e-9
#define LEAST_IN_SOFTWARE 3e-8
#define LEAST_ON_A_DISCRETE_CARD 1e-9
#define LEAST_ON_OTHER_HARDWARE 5e-9

batch_pace batch_pace_for(const plan *source, const gpu_description *device) {
    batch_pace pace = {1, FIRST_ON_A_PROCESSOR, device ? LEAST_IN_SOFTWARE : LEAST_ON_REF};
    if (device && !device->software)
        pace.element_seconds = pace.least_element_seconds = strcmp(device->type, "discrete") == 0
                                                                ? LEAST_ON_A_DISCRETE_CARD
                                                                : LEAST_ON_OTHER_HARDWARE;
    for (size_t i = 0; i < source->dispatch_count; i++) {
        const dispatch *call = &source->dispatches[i];
        const double share =
            source->part_count ? (double)source->substep / (double)source->parts[call->part].substep
                               : 1;
        if (call->period)
            pace.recurring_work += share * ((double)call->count + DISPATCH_ELEMENTS) / call->period;
    }
    return pace;
}

/* One that runs before a substep goes with the substeps that lead up to it. */
static uint32_t runs_between(const one_shot *queued, uint32_t first, uint32_t end) {
    const substep_range own = queued->during;
    if (!own.length)
        return own.first >= first && own.first <= end;
    const uint32_t from = own.first > first ? own.first : first;
    const uint32_t to = own.first + own.length < end ? own.first + own.length : end;
    return to > from ? to - from : 0;
}

double batch_work(const batch_pace *pace, const schedule *due, substep_range during) {
    double work = pace->recurring_work * during.length;
    for (size_t part = 0; part < PLAN_MAX_PARTS && due->queues[part]; part++) {
        const uint32_t first = plan_part_substeps(due->plan, part, during.first),
                       end = plan_part_substeps(due->plan, part, during.first + during.length);
        for (size_t i = 0; i < due->queues[part]->count; i++) {
            const one_shot *queued = &due->queues[part]->items[i];
            work += ((double)queued->count + DISPATCH_ELEMENTS) * runs_between(queued, first, end);
        }
    }
    return work;
}

uint32_t batch_fit(const batch_pace *pace, const schedule *due, substep_range wanted) {
    const double allowed = BATCH_SECONDS / pace->element_seconds;
    if (wanted.length <= 1 || batch_work(pace, due, wanted) <= allowed)
        return wanted.length;
    uint32_t fits = 1, too_many = wanted.length;
    while (fits + 1 < too_many) {
        const uint32_t middle = fits + (too_many - fits) / 2;
        if (batch_work(pace, due, (substep_range){wanted.first, middle}) <= allowed)
            fits = middle;
        else
            too_many = middle;
    }
    return fits;
}

/* Substeps differ in cost, so one quick batch at most doubles the next. A slow one, such as one in
 * which a driver compiles, need not count for more than what makes a batch one substep. */
void batch_note_time(batch_pace *pace, double work, double seconds) {
    const double measured = fmin(seconds / work, BATCH_SECONDS / pace->recurring_work);
    pace->element_seconds =
        fmax(fmax(measured, pace->element_seconds / 2), pace->least_element_seconds);
}
