/* Messages between the suite and its worker: one JSON object a line. */
#ifndef CONFORMANCE_CHANNEL_H
#define CONFORMANCE_CHANNEL_H

#include "core/text.h"

#include <jansson.h>

typedef struct {
    int stream;
    text pending; /* received but not yet read; the holder frees its data */
} channel;

bool channel_send(const channel *line, const json_t *message);

/* NULL if the other end has gone, or with `timed_out` set if it was silent for `patience` seconds.
 */
json_t *channel_receive(channel *line, double patience, bool *timed_out);

/* A path may hold bytes that a JSON string cannot, so it travels as an array of them. The caller
 * frees the second's result. */
json_t *channel_pack_bytes(const char *bytes);
char *channel_unpack_bytes(const json_t *packed, failure *why);

#endif
