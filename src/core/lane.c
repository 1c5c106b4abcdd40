#include "core/lane.h"

#include "core/hash.h"

#include <stdlib.h>

enum { CACHE_LINE = 64, PAGE = 4096, STAGGER = 11 * CACHE_LINE };

bool lane_allocate(lane *target, size_t index, failure *why) {
    const size_t stagger = index * STAGGER % PAGE;
    char *memory = allocate(lane_bytes(target) + stagger + CACHE_LINE, 1, why);
    if (!memory)
        return false;
    target->allocation = memory;
    target->data = memory + stagger + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
    return true;
}

void lane_release(lane *target) {
    free(target->allocation);
    target->allocation = target->data = NULL;
}

size_t lane_bytes(const lane *source) {
    const size_t before_last = (size_t)PLANE_STRIDE(source->count) * (source->planes - 1);
    return (before_last + source->count) * sizeof(uint32_t);
}

void *lane_plane(const lane *source, uint32_t plane) {
    return (uint32_t *)source->data + (size_t)PLANE_STRIDE(source->count) * plane;
}

uint64_t lane_hash(const lane *source) {
    uint64_t hash = 0;
    for (uint32_t plane = 0; plane < source->planes; plane++)
        hash = hash_bytes(hash, lane_plane(source, plane), source->count * sizeof(uint32_t));
    return hash;
}
