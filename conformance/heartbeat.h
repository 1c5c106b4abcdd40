/* A sign of life from a long check, which is how a hang is told from slow progress. */
#ifndef CONFORMANCE_PULSE_H
#define CONFORMANCE_PULSE_H

typedef struct {
    void (*beat)(void *context, double share_done); /* may be NULL */
    void *context;
} pulse;

static inline void pulse_beat(pulse sign, double done, double total) {
    if (sign.beat)
        sign.beat(sign.context, total > 0 ? done / total : 1);
}

#endif
