/* A build of `ref`'s plain stages that fuses multiply-adds, as a device may in native math. */
#ifndef CONFORMANCE_FUSED_H
#define CONFORMANCE_FUSED_H

#include "engine/world.h"

/* The options as they were, on a processor that cannot fuse. */
ref_options with_fused_stages(ref_options options);

#endif
