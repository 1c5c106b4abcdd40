/* One variant's stages. The build lists the shaders, so a shader with no C twin fails to link. */
#include "ref/stage.h"

#include "stage_list.h"

#define DECLARE(name) extern const ref_stage REF_SYMBOL(name);
#define ADDRESS(name) &REF_SYMBOL(name),

#ifdef REF_PLAIN_ONLY
#define ABSENT(name) NULL,
#define ADDRESSES         \
    PLAIN_STAGES(ADDRESS) \
    TUNED_STAGES(ABSENT)
#else
#define ADDRESSES         \
    PLAIN_STAGES(ADDRESS) \
    TUNED_STAGES(ADDRESS)
#endif

PLAIN_STAGES(DECLARE)
TUNED_STAGES(DECLARE)
const ref_stage *const REF_SYMBOL(stages)[] = {ADDRESSES NULL};
