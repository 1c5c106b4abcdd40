/* How a stage is written in C. Every file in ref/<system>/ is compiled once for each instruction
 * set, with REF_VARIANT naming it. */
#ifndef REF_STAGE_H
#define REF_STAGE_H

#include "core/stage.h"

#include <stdbool.h>

/* One thread's share of a dispatch. The back end divides the elements, so stages hold no
 * threading of their own. */
typedef struct {
    int begin, end;
    uint substep;
} thread_share;

typedef struct ref_stage {
    const stage *(*declaration)(void);
    void (*run)(void *const *lanes, const void *arguments, thread_share work);
    int grain;     /* the fewest elements worth waking a thread for */
    bool is_tuned; /* part of a tuned form, and not of the specification */
} ref_stage;

#define REF_JOIN(a, b) a##_##b
#define REF_IN_VARIANT(name, variant) REF_JOIN(name, variant)
#define REF_SYMBOL(name) REF_IN_VARIANT(ref_##name, REF_VARIANT)

/* A loop vectorises only if all that it calls is inlined. */
#define INLINE static inline __attribute__((always_inline))

#define PRAGMA(words) _Pragma(#words)
#define UNROLL PRAGMA(GCC unroll 9)
#ifdef REF_SCALAR
#define SIMD
#define SIMD_OR(flags)
#else
#define SIMD PRAGMA(omp simd)
#define SIMD_OR(flags) PRAGMA(omp simd reduction(| : flags))
#endif

/* Begins a stage's function, whose body sees `lane`, `args` and `work`. Both pointers lead to local
 * copies, so that the compiler knows that no store to a lane changes them. */
#define REF_STAGE(family, name, grain) REF_ANY_STAGE(family, name, grain, false)
#define REF_TUNED_STAGE(family, name, grain) REF_ANY_STAGE(family, name, grain, true)
#define REF_ANY_STAGE(family, name, grain, is_tuned)                                              \
    INLINE void name##_body(const family##_##name##_lanes *lane,                                  \
                            const family##_##name##_arguments *args, thread_share work);          \
    static void name##_entry(void *const *pointers, const void *arguments, thread_share work) {   \
        const family##_##name##_lanes lanes = family##_##name##_bind(pointers);                   \
        const family##_##name##_arguments args = *(const family##_##name##_arguments *)arguments; \
        name##_body(&lanes, &args, work);                                                         \
    }                                                                                             \
    const ref_stage REF_SYMBOL(family##_##name) = {family##_##name##_stage, name##_entry, grain,  \
                                                   is_tuned};                                     \
    INLINE void name##_body(const family##_##name##_lanes *lane,                                  \
                            __attribute__((unused)) const family##_##name##_arguments *args,      \
                            thread_share work)

#endif
