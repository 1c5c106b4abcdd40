/* A sign of life from a long check, which is how a hang is told from slow progress. */
#ifndef CONFORMANCE_HEARTBEAT_H
#define CONFORMANCE_HEARTBEAT_H

typedef struct {
    void (*beat)(void *context, double share_done); /* may be NULL */
    void *context;
} heartbeat;

static inline void heartbeat_send(heartbeat sign, double done, double total) {
    if (sign.beat)
        sign.beat(sign.context, total > 0 ? done / total : 1);
}

#endif
