/* Changes to a module that keep what it computes. Each gives a module that it cannot apply to back
 * as it is. */
#ifndef CONFORMANCE_SPIRV_TRANSFORMS_H
#define CONFORMANCE_SPIRV_TRANSFORMS_H

#include "conformance/spirv/editor.h"

/* A work group of that shape does the work of GROUP_SIZE invocations, in as many turns as it needs.
 * So the number of groups stays, in a list's extent too. */
word_list with_group_shape(spirv_module module, const uint32_t shape[3]);

/* More values are live from start to end than any processor has registers for. */
word_list with_register_pressure(spirv_module module);

/* A seed draws up to MOST_REWRITES rewrites. Bit n of `kept` keeps the nth. */
enum { MOST_REWRITES = 64 };
typedef struct {
    const char *kind; /* NULL past the last */
    uint32_t id;      /* of the instruction that it is about */
} drawn_rewrite;
word_list with_rewrites(spirv_module module, uint64_t seed, uint64_t kept,
                        drawn_rewrite drawn[MOST_REWRITES]);

/* Each binding holds its lane's address, and the lane is reached through that. */
word_list with_addresses(spirv_module module);

/* Group 0 does the work of another, so that a dispatch of one group shows what that one does. */
word_list as_group(spirv_module module, uint32_t group);

/* For the transforms: what a compiler can neither foresee nor leave out. */
typedef struct {
    uint32_t push_constants, lane; /* variables: the second is one that may be written */
} opaque_parts;
bool opaque_find(const spirv_index *index, opaque_parts *found);
uint32_t opaque_zero(editor *self, opaque_parts parts);  /* a word */
uint32_t opaque_false(editor *self, opaque_parts parts); /* a boolean */
void opaque_spoil_lane(editor *self, opaque_parts parts);

#endif
