/* One variant's stages. The build lists the shaders, so a shader with no C twin fails to link. */
#include "ref/stage.h"

#include "stage_list.h"

#define DECLARE(name) extern const ref_stage REF_SYMBOL(name);
#define ADDRESS(name) &REF_SYMBOL(name),

EVERY_STAGE(DECLARE)
const ref_stage *const REF_SYMBOL(stages)[] = {EVERY_STAGE(ADDRESS) NULL};
