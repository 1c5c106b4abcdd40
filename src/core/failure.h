/* Errors as values. A function that can fail takes a `failure *why` last, and on failure fills it
 * and returns false or NULL. Nothing below src/cli prints or exits. */
#ifndef CORE_FAILURE_H
#define CORE_FAILURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum {
    FAILURE_NONE,
    FAILURE_INPUT,       /* bad usage, or a file whose content is refused */
    FAILURE_FILE,        /* a file could not be read or written */
    FAILURE_MEMORY,      /* host or device memory ran out */
    FAILURE_NO_DEVICE,   /* no loader, no driver or no device */
    FAILURE_UNSUPPORTED, /* the work is over one of the device's limits */
    FAILURE_DEVICE,      /* a Vulkan call failed */
    FAILURE_DEVICE_LOST, /* the driver gave the device up */
    FAILURE_VALIDATION,  /* the validation layer objected */
    FAILURE_FAULT,       /* the simulation left the range of its numbers */
    FAILURE_INTERNAL,    /* a mistake in Brisance */
} failure_code;

typedef struct {
    failure_code code;
    char message[768];
} failure;

void failure_set(failure *why, failure_code code, const char *format, ...) PRINTF_LIKE(3);

static inline bool failure_result(void) {
    return false;
}

/* Fills `why` and is false, for `return FAIL(...)`. */
#define FAIL(why, code, ...) (failure_set(why, code, __VA_ARGS__), failure_result())

/* Zeroed memory for free(), or NULL with `why` filled. */
void *allocate(size_t count, size_t size, failure *why);

/* Makes room for one more item in a heap array that holds `count`, and returns the array, which
 * may have moved. On failure it returns NULL and the old array stays valid. */
void *grow(void *items, size_t count, size_t size, failure *why);

/* The same, for it to hold `wanted` items. */
void *grow_to(void *items, size_t count, size_t wanted, size_t size, failure *why);

/* In a call on a game's world, the functions above take from that world's heap (core/heap.h), so
 * these two must know of it. They pass any other memory on to the C library. */
void heap_free(void *memory);
void *heap_realloc(void *memory, size_t size);
#define free heap_free
#define realloc heap_realloc

#endif
