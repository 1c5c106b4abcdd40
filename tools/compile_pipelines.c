/* Has the first Vulkan device compile every built-in shader, and runs none, so that a driver with
 * no card behind it will do. Each is announced on standard error, where drivers write their dumps.
 * Usage: compile_pipelines exact|native */
#include "gpu/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const embedded_file embedded_exact_shaders[];

static bool compile_all(gpu_device *device, math_mode math, failure *why) {
    fprintf(stderr, "brisance device: %s, %s\n", gpu_device_description(device)->name,
            gpu_device_description(device)->driver);
    for (const embedded_file *file = embedded_exact_shaders; file->name; file++) {
        fprintf(stderr, "brisance stage: %s\n", file->name);
        /* The widest layout suits every shader. */
        const stage widest = {.name = file->name,
                              .argument_bytes = STAGE_MAX_ARGUMENT_BYTES,
                              .slot_count = STAGE_MAX_SLOTS};
        if (!gpu_compile_stage(device, &widest, math, NULL, why))
            return false;
    }
    return true;
}

int main(int count, char **arguments) {
    const bool native = count == 2 && strcmp(arguments[1], "native") == 0;
    if (count != 2 || (!native && strcmp(arguments[1], "exact") != 0)) {
        fputs("usage: compile_pipelines exact|native\n", stderr);
        return EXIT_FAILURE;
    }
    failure why;
    gpu_instance *instance = gpu_instance_create(false, &why);
    gpu_device *device = instance ? gpu_device_open(instance, 0, &why) : NULL;
    const bool good = device && compile_all(device, native ? MATH_NATIVE : MATH_EXACT, &why);
    if (!good)
        fprintf(stderr, "compile_pipelines: %s\n", why.message);
    gpu_device_close(device);
    gpu_instance_destroy(instance);
    return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
