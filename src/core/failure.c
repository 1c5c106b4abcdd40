#include "core/failure.h"

#include "core/heap.h"

#include <stdarg.h>
#include <stdint.h>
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
    const bool overflows = size && count > SIZE_MAX / size;
    const size_t bytes = overflows ? SIZE_MAX : count * size;
    return checked(overflows ? NULL : heap_zeroed(bytes ? bytes : size + 1), bytes, why);
}

void *grow(void *items, size_t count, size_t size, failure *why) {
    /* The capacity is implied: the power of two at or above the count. */
    if (count & (count - 1))
        return items;
    const size_t bytes = (count ? 2 * count : 1) * size;
    return checked(realloc(items, bytes), bytes, why);
}

void *grow_to(void *items, size_t count, size_t wanted, size_t size, failure *why) {
    if (items && wanted <= count)
        return items;
    size_t capacity = 1;
    while (capacity < wanted)
        capacity *= 2;
    return checked(realloc(items, capacity * size), capacity * size, why);
}
