/* The faults and habits that change a shader. */
#ifndef TESTS_LAYER_REWRITE_H
#define TESTS_LAYER_REWRITE_H

#include "rewriter.h"

/* The module as the played driver will compile it. */
word_list rewritten(spirv_module module, const settings *chosen);

extern const rewrite_rule fusing, erring, flushing, rounding_to_zero;

#endif
