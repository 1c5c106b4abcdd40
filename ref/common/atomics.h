/* The writes allowed in an ATOMIC slot. Each gives the same result in any order. */
#ifndef REF_COMMON_ATOMICS_H
#define REF_COMMON_ATOMICS_H

#include "ref/stage.h"

#define atomic_add(target, value) ((void)__atomic_fetch_add(target, value, __ATOMIC_RELAXED))
#define atomic_or(target, value) ((void)__atomic_fetch_or(target, value, __ATOMIC_RELAXED))

/* NOLINTNEXTLINE(readability-non-const-parameter): it misses the built-in's store */
INLINE void atomic_max(uint *target, uint value) {
    uint seen = __atomic_load_n(target, __ATOMIC_RELAXED);
    while (seen < value && !__atomic_compare_exchange_n(target, &seen, value, true,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
}

INLINE void report_fault(uint *faults, uint kind, uint substep) {
    atomic_max(&faults[kind], FAULT_MARK(substep));
}

#endif
