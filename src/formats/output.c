#include "formats/output.h"

#include "core/os.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void output_put_string(text *out, const char *words) {
    OUTPUT_PUT(out, uint32_t, (uint32_t)strlen(words));
    text_add_bytes(out, words, strlen(words));
}

void output_put_text(text *out, const text *piece) {
    out->out_of_memory |= piece->out_of_memory;
    if (piece->length)
        text_add_bytes(out, piece->data, piece->length);
}

bool output_save(const char *path, text *content, failure *why) {
    const size_t size = content->length;
    char *bytes = text_finish(content, why);
    const bool good = bytes && os_write_file(path, bytes, size, why);
    free(bytes);
    return good;
}

bool output_remove(failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *path = text_format_list(why, format, arguments);
    va_end(arguments);
    const bool good = path && (!os_is_file(path) || os_remove_file(path, why));
    free(path);
    return good;
}
