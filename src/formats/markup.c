#include "formats/markup.h"

#include <stdarg.h>
#include <string.h>

static void add_escaped(text *target, const char *words) {
    for (; *words; words++) {
        if (strchr("&<>\"'\n", *words))
            text_add(target, "&#%d;", *words);
        else /* XML has no way to write most control characters */
            text_add_bytes(target, (unsigned char)*words < ' ' ? " " : words, 1);
    }
}

void markup_add(text *target, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *slot = NULL; (slot = strstr(format, "%s")); format = slot + 2) {
        text_add_bytes(target, format, (size_t)(slot - format));
        add_escaped(target, va_arg(arguments, const char *));
    }
    text_add_bytes(target, format, strlen(format));
    va_end(arguments);
}
