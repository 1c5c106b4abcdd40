/* Follows one invocation's trace through its module, and finds the first result that does not
 * follow from its operands. Every later step starts from what the device computed, not the host. */
#ifndef CONFORMANCE_SPIRV_TRACE_H
#define CONFORMANCE_SPIRV_TRACE_H

#include "conformance/spirv/isolated.h"
#include "conformance/spirv/record.h"
#include "conformance/spirv/values.h"

/* From the weakest. A wrong computation proves itself. Memory can also be wrong through another
 * invocation's fault, so it is believed only once all have been followed. */
typedef enum { EVIDENCE_NONE, EVIDENCE_STORE, EVIDENCE_LOAD, EVIDENCE_COMPUTATION } evidence;

typedef struct {
    evidence strength;
    uint32_t id;  /* its result; of a store, the pointer; of a branch, the condition */
    json_t *json; /* {opcode, id, operands, expected, actual, work_group, invocation} */
} wrong_instruction;

/* Where a pointer leads. */
typedef struct {
    uint32_t variable; /* 0 if that is not known */
    uint32_t offset;   /* in words */
} address;

typedef struct {
    const uint32_t *instruction;
    size_t lane;
    uint32_t offset;
    cell value;
} stored_word;

typedef struct {
    const recording_plan *recorded;
    const isolated_dispatch *run;
    bool checks_memory; /* which takes the whole trace */
    bool cooperates;
    value_table values;
    address *addresses; /* by id */
    cell *expected;     /* room for any one value */
    cell *incoming;     /* the results of a block's phis, which all take effect at once */
    wrong_instruction best;

    uint32_t invocation;
    const uint32_t *next, *end; /* of its trace */
    stored_word *stores;        /* the latest to each word of a lane */
    size_t store_count;
    uint32_t *store_at[STAGE_MAX_SLOTS]; /* for each word of a lane, a guess at its place there */
    failure trouble;
} follower;

/* Close it whether or not this succeeds. */
bool follower_open(follower *self, const recording_plan *recorded, const isolated_dispatch *run,
                   failure *why);
void follower_close(follower *self);

/* Follows an invocation of the last run, and improves `best` if it can. */
bool follower_take(follower *self, uint32_t invocation, const uint32_t *words, size_t count,
                   failure *why);

/* For trace_memory.c. */

/* Takes the JSON. `expected` and `actual` are of one length. */
void follower_accuse(follower *self, evidence strength, const uint32_t *instruction,
                     json_t *operands, cell_span expected, cell_span actual);

void follow_pointer(follower *self, const uint32_t *instruction);
void follow_load(follower *self, const uint32_t *instruction); /* once its result is taken */
void follow_store(follower *self, const uint32_t *instruction);
void follow_stores_to_end(follower *self);

#endif
