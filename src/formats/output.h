/* What the writers of files share. A file is built in a `text`, and then saved whole. */
#ifndef FORMATS_OUTPUT_H
#define FORMATS_OUTPUT_H

#include "core/text.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they are stored");

/* Appends numbers of one type, little-endian. */
#define OUTPUT_PUT(out, type, ...) \
    text_add_bytes(out, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

/* Appends its length in 32 bits, and then its characters. */
void output_put_string(text *out, const char *words);

/* Appends what was built apart, and takes on its lack of memory. */
void output_put_text(text *out, const text *piece);

/* Leaves `content` empty, whether or not it succeeds. */
bool output_save(const char *path, text *content, failure *why);

/* Removes the file at a formatted path, if there is one. */
bool output_remove(failure *why, const char *format, ...) PRINTF_LIKE(2);

#endif
