/* A stage's declaration: its name, its arguments, and what it does with each lane. Both back ends,
 * the barrier planner and the benchmarks work from it. */
#ifndef CORE_STAGE_H
#define CORE_STAGE_H

#include "core/layout.h"

#include <stddef.h>

enum {
    STAGE_MAX_SLOTS = 32,           /* a plain stage has at most half as many */
    STAGE_MAX_ARGUMENT_BYTES = 120, /* with the count and the substep, 128 push-constant bytes */
    STAGE_MAX_ARGUMENT_WORDS = STAGE_MAX_ARGUMENT_BYTES / 4,
};

typedef enum {
    ACCESS_READ,
    ACCESS_WRITE,  /* stores only */
    ACCESS_UPDATE, /* loads and stores, but never a load of what another element stores */
    ACCESS_SUM,    /* integer adds from most elements; `ref` gives each thread its own copy */
    ACCESS_ATOMIC, /* integer add, min, max or or, from few elements */
} stage_access;

typedef struct {
    const char *name;
    const char *type; /* "float", "int", "uint" or the name of a STRUCT */
    stage_access access;
    size_t element_bytes;
} stage_slot;

typedef struct {
    const char *name; /* "lab.burn" is ref/lab/burn.c and shaders/lab/burn.comp */
    size_t argument_bytes;
    size_t slot_count;
    stage_slot slots[STAGE_MAX_SLOTS];
} stage;

#define SLOT_QUALIFIER_READ const
#define SLOT_QUALIFIER_WRITE
#define SLOT_QUALIFIER_UPDATE
#define SLOT_QUALIFIER_SUM
#define SLOT_QUALIFIER_ATOMIC
#define SLOT_MEMBER(index, access, type, name) SLOT_QUALIFIER_##access type *name;
#define SLOT_POINTER(index, access, type, name) .name = pointers[index],
#define SLOT_ENTRY(index, access, type, name) \
    [index] = {#name, #type, ACCESS_##access, sizeof(type)},
#define SLOT_MARK(index, access, type, name) 0,

/* From a list of SLOT(binding, access, type, name), makes for stage lab.burn:
 *   lab_burn_stage()    its declaration
 *   lab_burn_lanes      a struct of typed pointers, one a slot, and lab_burn_bind() to fill it
 *   lab_burn_arguments  the type of its arguments
 * The shader hands the same list to STAGE(). */
#define DECLARE_STAGE(family, name, arguments, slots)                                        \
    typedef arguments family##_##name##_arguments;                                           \
    typedef struct {                                                                         \
        slots(SLOT_MEMBER)                                                                   \
    } family##_##name##_lanes;                                                               \
    __attribute__((unused)) static inline family##_##name##_lanes family##_##name##_bind(    \
        void *const *pointers) {                                                             \
        return (family##_##name##_lanes){slots(SLOT_POINTER)};                               \
    }                                                                                        \
    static inline const stage *family##_##name##_stage(void) {                               \
        _Static_assert(sizeof(arguments) <= STAGE_MAX_ARGUMENT_BYTES, "too many arguments"); \
        static const stage declaration = {#family "." #name,                                 \
                                          sizeof(arguments),                                 \
                                          sizeof((char[]){slots(SLOT_MARK)}),                \
                                          {slots(SLOT_ENTRY)}};                              \
        return &declaration;                                                                 \
    }

#endif
