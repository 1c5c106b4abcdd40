/* Stands in for the rest of gpu/ in a build without Vulkan: there is never an instance. */
#include "gpu/gpu.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter) */

static void *unavailable(failure *why) {
    failure_set(why, FAILURE_NO_DEVICE,
                "this Brisance was built without Vulkan; rebuild with -DBRISANCE_VULKAN=ON");
    return NULL;
}

gpu_instance *gpu_instance_create(bool validate, failure *why) {
    return unavailable(why);
}

void gpu_instance_destroy(gpu_instance *instance) {
}

size_t gpu_device_count(const gpu_instance *instance) {
    return 0;
}

const gpu_description *gpu_describe(const gpu_instance *instance, size_t index) {
    return NULL;
}

gpu_device *gpu_device_open(gpu_instance *instance, size_t index, failure *why) {
    return unavailable(why);
}

gpu_device *gpu_device_reopen(const gpu_device *device, gpu_binding binding, failure *why) {
    return unavailable(why);
}

bool gpu_shader_is_basic(const embedded_file *shaders, const char *stage_name, math_mode math) {
    return false;
}

gpu_device *gpu_device_retain(gpu_device *device) {
    return device;
}

void gpu_device_close(gpu_device *device) {
}

const gpu_description *gpu_device_description(const gpu_device *device) {
    return NULL;
}

bool gpu_keep_cache(gpu_device *device, const char *folder, failure *why) {
    return unavailable(why) != NULL;
}

bool gpu_recall_choice(const gpu_device *device, uint64_t key, bool *chosen) {
    return false;
}

void gpu_remember_choice(gpu_device *device, uint64_t key, bool chosen) {
}

backend *gpu_backend_create(gpu_device *device, const plan *source, math_mode math,
                            const embedded_file *shaders, failure *why) {
    return unavailable(why);
}

const char *gpu_loader_complaint(const gpu_instance *instance) {
    return "";
}

bool gpu_compile_stage(gpu_device *device, const stage *declared, math_mode math,
                       const embedded_file *shaders, failure *why) {
    return unavailable(why) != NULL;
}

uint32_t *gpu_shader_code(const char *stage_name, math_mode math, bool rounds_to_even,
                          size_t *bytes, failure *why) {
    return unavailable(why);
}

uint32_t *gpu_shader_code_in(const embedded_file *shaders, const char *stage_name, math_mode math,
                             bool rounds_to_even, size_t *bytes, failure *why) {
    return unavailable(why);
}

/* NOLINTEND(misc-unused-parameters, readability-non-const-parameter) */
