/* A world's heap: where its memory comes from while a thread is in a call on that world. It hands
 * freed blocks out again, so that a frame like an earlier one asks its source for nothing. */
#ifndef CORE_HEAP_H
#define CORE_HEAP_H

#include "core/failure.h"

/* With NULL functions, it is the C library. */
typedef struct {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} heap_source;

/* Zeroed memory straight from a source, which belongs to no heap; or NULL. */
void *heap_source_take(const heap_source *source, size_t size);
void heap_source_give(const heap_source *source, void *memory, size_t size);

typedef struct heap heap;

heap *heap_create(heap_source source, failure *why);
/* Its blocks must have been freed, and no thread may be in it. */
void heap_destroy(heap *self);
heap_source heap_source_of(const heap *self);

/* Until this, as while a world is built, a freed block goes back to the source. */
bool heap_start_recycling(heap *self, failure *why);

/* Makes a heap this thread's, or with NULL the C library's. Returns the one that was. */
heap *heap_enter(heap *self);

/* Zeroed memory of this thread's heap, or NULL. */
void *heap_zeroed(size_t size);

#endif
