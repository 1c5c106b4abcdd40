// What every shader includes first.
//
// Mark no loop [[unroll]]: spirv-opt drops NoContraction from the copies, and the lint then fails.
#include "common/stage.glsl"

#include "common/maths.glsl"
#include "common/random.glsl"
