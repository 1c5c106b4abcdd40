#include "core/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void failure_set(failure *why, failure_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    why->code = code;
    vsnprintf(why->message, sizeof why->message, format, arguments);
    va_end(arguments);
}

static void *checked(void *memory, size_t bytes, failure *why) {
    if (!memory)
        failure_set(why, FAILURE_MEMORY, "out of memory: %zu bytes were needed", bytes);
    return memory;
}

void *allocate(size_t count, size_t size, failure *why) {
    return checked(calloc(count ? count : 1, size), count * size, why);
}

void *grow(void *items, size_t count, size_t size, failure *why) {
    /* The capacity is implied: the power of two at or above the count. */
    if (count & (count - 1))
        return items;
    const size_t bytes = (count ? 2 * count : 1) * size;
    return checked(realloc(items, bytes), bytes, why);
}
