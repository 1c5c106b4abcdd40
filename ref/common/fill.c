#include "core/common_stages.h"
#include "ref/stage.h"

REF_STAGE(common, fill, 65536) {
    SIMD
    for (int element = work.begin; element < work.end; element++)
        lane->target[element] = args->value;
}
