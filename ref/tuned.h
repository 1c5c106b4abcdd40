/* What tuned stages share. They lie in ref/<system>/tuned/, and have no shader. */
#ifndef REF_TUNED_H
#define REF_TUNED_H

#include "ref/common/atomics.h"

#define SLOT_OF_SAME_NAME(index, access, type, name) [index] = (void *)lane->name,

/* Runs a plain stage on some elements, if there are any, in the caller's lanes of the same names.
 */
#define RUN_PLAIN(family, name, slots, arguments, first, after_last)                          \
    do {                                                                                      \
        extern const ref_stage REF_SYMBOL(family##_##name);                                   \
        const family##_##name##_arguments *plain_arguments = (arguments);                     \
        const thread_share plain_work = {first, after_last, work.substep};                    \
        if (plain_work.begin < plain_work.end)                                                \
            REF_SYMBOL(family##_##name)                                                       \
                .run((void *const[]){slots(SLOT_OF_SAME_NAME)}, plain_arguments, plain_work); \
    } while (0)

/* A gate counts all of the elements of the dispatches behind it, or none. */
INLINE void open_gate(list_extent *gate) {
    atomic_max(&gate->count, UINT32_MAX);
}

INLINE bool is_open(const list_extent *gate) {
    return __atomic_load_n(&gate->count, __ATOMIC_RELAXED) != 0;
}

#endif
