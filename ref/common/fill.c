#include "core/common_stages.h"
#include "ref/stage.h"

REF_STAGE(common, fill, 65536) {
    SIMD
    for (int element = part.begin; element < part.end; element++)
        lane->target[element] = args->value;
}
