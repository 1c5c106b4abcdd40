#include "conformance/fused.h"

#ifdef WITH_FUSED
extern const struct ref_stage *const ref_stages_fused[];
#endif

ref_options with_fused_stages(ref_options options) {
#if defined WITH_FUSED && defined __x86_64__
    options.stages = __builtin_cpu_supports("fma") ? ref_stages_fused : NULL;
#elif defined WITH_FUSED
    options.stages = ref_stages_fused;
#endif
    return options;
}
