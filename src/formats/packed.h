/* Bytes inside text: base64, and for JSON, base64 of a zlib stream. */
#ifndef FORMATS_PACKED_H
#define FORMATS_PACKED_H

#include "core/text.h"

#include <jansson.h>

void text_add_base64(text *target, const void *bytes, size_t size);

bool packed_set(json_t *object, const char *name, const void *bytes, size_t size, failure *why);

/* False unless that member holds exactly `size` bytes, with a right checksum. */
bool packed_get(const json_t *object, const char *name, void *bytes, size_t size);

#endif
