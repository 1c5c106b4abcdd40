#include "engine/backends.h"

backend *backend_create(const plan *source, const world_options *options, failure *why) {
    return options->device ? gpu_backend_create(options->device, source, options->math, NULL, why)
                           : ref_backend_create(source, options->ref, why);
}
