/* Writes the event of a blast that was scripted or commanded. */
#include "ref/lab/particle.h"

REF_STAGE(lab, announce, 65536) {
    if (part.begin < part.end)
        lane->events[args->slot] = args->event;
}
