/* The faults of a compiler. */
#ifndef TESTS_LAYER_MISCOMPILE_H
#define TESTS_LAYER_MISCOMPILE_H

#include "conformance/spirv/editor.h"
#include "settings.h"

word_list miscompiled(spirv_module module, const settings *chosen); /* at one instruction */
word_list with_bug(spirv_module module, const settings *chosen);    /* wherever a pattern is met */

/* Copies an instruction, and flips a bit of its result. */
void spoil_result(editor *edit, const uint32_t *instruction);

/* Returns the id of a value with a bit flipped in its first word. */
uint32_t flipped(editor *edit, uint32_t type, uint32_t value);

#endif
