/* The stages that have a shader: every plain one, and then those of the tuned forms. */
#ifndef ENGINE_SHADERS_H
#define ENGINE_SHADERS_H

#include "core/stage.h"

const stage *shader_stage_at(uint32_t index);  /* NULL past the last */
uint32_t shader_stage_index(const char *name); /* the first such index, if there is no such stage */

#endif
