/* Writes the event of a blast that was scripted or commanded. */
#include "ref/lab/particle.h"

REF_STAGE(lab, announce, 65536) {
    if (work.begin < work.end)
        lane->events[args->slot] = args->event;
}
