#include "conformance/channel.h"

#include "core/os.h"
#include "formats/json.h"

#include <stdlib.h>
#include <string.h>

bool channel_send(const channel *line, const json_t *message) {
    char *dumped = json_dumps(message, JSON_COMPACT);
    const bool sent =
        dumped && os_send(line->stream, dumped, strlen(dumped)) && os_send(line->stream, "\n", 1);
    free(dumped);
    return sent;
}

json_t *channel_receive(channel *line, double patience, bool *timed_out) {
    text *pending = &line->pending;
    const char *end = NULL;
    *timed_out = false;
    while (!pending->data || !(end = memchr(pending->data, '\n', pending->length))) {
        char block[16384];
        const long got = os_receive(line->stream, block, sizeof block, patience);
        *timed_out = got == OS_TIMED_OUT;
        if (got <= 0 || pending->out_of_memory)
            return NULL;
        text_add_bytes(pending, block, (size_t)got);
    }
    const size_t length = (size_t)(end - pending->data) + 1;
    json_t *message = json_loadb(pending->data, length, 0, NULL);
    pending->length -= length;
    memmove(pending->data, pending->data + length, pending->length);
    return message;
}

json_t *channel_pack_bytes(const char *bytes) {
    json_t *packed = json_array();
    for (; *bytes; bytes++)
        packed = json_with_item(packed, json_integer(*bytes));
    return packed;
}

char *channel_unpack_bytes(const json_t *packed, failure *why) {
    char *bytes = allocate(json_array_size(packed) + 1, 1, why);
    for (size_t i = 0; bytes && i < json_array_size(packed); i++)
        bytes[i] = (char)json_integer_value(json_array_get(packed, i));
    return bytes;
}
