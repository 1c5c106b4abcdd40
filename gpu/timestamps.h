/* Timestamp queries as seconds. */
#ifndef GPU_TIMESTAMPS_H
#define GPU_TIMESTAMPS_H

#include <stdint.h>

/* Only the low `valid_bits` of a timestamp count, so it may wrap between the two. `period` is
 * nanoseconds a tick. */
static inline double timestamp_seconds(uint64_t from, uint64_t to, uint32_t valid_bits,
                                       float period) {
    const uint64_t mask = valid_bits < 64 ? (UINT64_C(1) << valid_bits) - 1 : UINT64_MAX;
    return (double)((to - from) & mask) * (double)period * 1e-9;
}

#endif
