/* Lanes: the named arrays of 32-bit values that a world is made of. */
#ifndef CORE_LANE_H
#define CORE_LANE_H

#include "core/failure.h"
#include "core/layout.h"

/* All five systems together, with every level of multigrid and every option, have about 270. */
enum { LANE_NAME_SIZE = 48, MAX_LANES = 512 };

#define WORDS_OF(type) ((uint32_t)(sizeof(type) / sizeof(uint32_t)))

typedef enum { LANE_FLOAT, LANE_INT, LANE_UINT, LANE_STRUCT } lane_type;

/* Bits, so that kinds can be combined to select lanes. */
typedef enum {
    LANE_CONSTANT = 1,  /* never written by a stage; hashed once */
    LANE_STATE = 2,     /* carried from substep to substep; hashed */
    LANE_TRANSIENT = 4, /* rewritten before it is read; compared only to locate a fault */
    LANE_CLEARED = 8,   /* sums that their reader clears: zero between substeps, and compared */
    LANE_ANY_KIND = 15,
    LANE_LASTING = LANE_CONSTANT | LANE_STATE,
    LANE_COMPARED = LANE_STATE | LANE_CLEARED,
} lane_kind;

typedef struct {
    char name[LANE_NAME_SIZE];
    lane_kind kind;
    lane_type type;
    uint32_t count;  /* 32-bit values in each plane */
    uint32_t planes; /* components, PLANE_STRIDE(count) values apart */
    /* Values at the start and the end of each plane that no stage writes: a grid's ghost cells,
     * which stay zero even in a transient lane. */
    uint32_t border[2];
    void *data; /* the host's copy; the `ref` back end works in it */
    void *allocation;
} lane;

typedef struct {
    uint64_t bits[MAX_LANES / 64];
} lane_set;

/* Some bytes of a lane's storage. */
typedef struct {
    size_t lane, begin, end;
} lane_range;

static inline void lane_set_add(lane_set *set, size_t index) {
    set->bits[index / 64] |= UINT64_C(1) << (index % 64);
}

static inline bool lane_set_has(const lane_set *set, size_t index) {
    return (set->bits[index / 64] >> (index % 64)) & 1;
}

static inline bool lane_set_is_empty(const lane_set *set) {
    uint64_t any = 0;
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        any |= set->bits[i];
    return !any;
}

static inline lane_set lane_set_union(lane_set a, lane_set b) {
    for (size_t i = 0; i < COUNT_OF(a.bits); i++)
        a.bits[i] |= b.bits[i];
    return a;
}

static inline lane_set lane_set_common(lane_set a, lane_set b) {
    for (size_t i = 0; i < COUNT_OF(a.bits); i++)
        a.bits[i] &= b.bits[i];
    return a;
}

/* Gives a described lane zeroed storage. `index` staggers lanes across cache sets. */
bool lane_allocate(lane *target, size_t index, failure *why);
void lane_release(lane *target);

/* Size of the storage, with the padding between planes. */
size_t lane_bytes(const lane *source);

/* The first value of one component. */
void *lane_plane(const lane *source, uint32_t plane);

/* XXH3 of the values, without the padding. */
uint64_t lane_hash(const lane *source);

#endif
