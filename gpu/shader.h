/* What a shader takes besides its lanes. */
#ifndef GPU_SHADER_H
#define GPU_SHADER_H

#include "core/common_stages.h"
#include "core/plan.h"

/* The push constants, as shaders/common/stage.glsl declares them. */
typedef struct {
    uint32_t element_count, substep;
    uint32_t arguments[STAGE_MAX_ARGUMENT_WORDS];
} push_constants;

static inline uint32_t push_constant_bytes(const stage *declared) {
    return (uint32_t)(offsetof(push_constants, arguments) + declared->argument_bytes);
}

static inline push_constants push_constants_of(task work) {
    push_constants values = {.element_count = work.count, .substep = work.substep};
    for (size_t i = 0; i < COUNT_OF(values.arguments); i++)
        values.arguments[i] = work.arguments[i];
    return values;
}

typedef struct {
    uint32_t x, y;
} group_counts;

static inline group_counts groups_of(uint32_t count) {
    const list_extent whole = extent_of(count);
    return (group_counts){whole.groups_x, whole.groups_y};
}

/* A shader's entry point is its stage's name with '_' for '.', which names it in drivers' dumps. */
typedef struct {
    char name[64];
} entry_point;

static inline entry_point entry_point_of(const stage *declared) {
    entry_point entry = {{0}};
    for (size_t i = 0; declared->name[i] && i + 1 < sizeof entry.name; i++)
        entry.name[i] = (char)(declared->name[i] == '.' ? '_' : declared->name[i]);
    return entry;
}

#endif
