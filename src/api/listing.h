/* A caller's array, which takes the first of the things that a view lists. */
#ifndef API_LISTING_H
#define API_LISTING_H

#include "api/call.h"

#include <string.h>

typedef struct {
    void *items;
    size_t capacity;
    size_t *count; /* of all, whether or not they fit */
} listing;

/* Fails the call if the array or `count` is missing. */
#define GIVEN_LISTING(call, array) \
    (GIVEN(call, count) && (!capacity || GIVEN(call, array)) && (*count = 0, true))

static inline void listing_add(listing list, const void *item, size_t size) {
    if (*list.count < list.capacity)
        memcpy((char *)list.items + *list.count * size, item, size);
    ++*list.count;
}

#endif
