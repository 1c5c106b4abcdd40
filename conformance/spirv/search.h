/* The steps from a wrong dispatch to its wrong instruction. Each runs it again, with a new shader.
 */
#ifndef CONFORMANCE_SPIRV_SEARCH_H
#define CONFORMANCE_SPIRV_SEARCH_H

#include "conformance/spirv/generate.h"
#include "conformance/spirv/trace.h"

/* Drops rewrites from `*kept` until the dispatch would be right without any one of the rest. */
bool reduce_rewrites(const suspect *source, uint64_t *kept, failure *why);

typedef struct {
    wrong_instruction found; /* the caller releases its JSON */
    bool hidden;             /* the dispatch was right whenever that part of it was recorded */
    bool cut_short;
} instruction_search;

bool search_instruction(const suspect *source, const spirv_index *index, instruction_search *result,
                        failure *why);

/* Looks for a work group that is wrong when it runs alone, starting at `*group`. The result is
 * ready to be written as a reproducer; it is NULL, and this succeeds, if there is none. */
bool search_group(const suspect *source, const spirv_index *index, uint32_t *group,
                  isolated_dispatch **alone, divergence *found, failure *why);

uint32_t suspect_groups(const suspect *source);

#endif
