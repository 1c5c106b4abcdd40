/* The Vulkan back end. It knows no system: everything comes from a plan's declarations.
 *
 * A device holds on to its instance, and must outlive its back ends. A back end belongs to one
 * thread at a time. Those of one device may be on different threads, unless it is validated. */
#ifndef GPU_GPU_H
#define GPU_GPU_H

#include "core/backend.h"
#include "core/embedded.h"

typedef struct gpu_instance gpu_instance;
typedef struct gpu_device gpu_device;

enum { GPU_MAX_DEVICES = 32, GPU_NAME_SIZE = 256 };

typedef struct {
    char name[GPU_NAME_SIZE];
    char driver[2 * GPU_NAME_SIZE + 16]; /* its name and version */
    char api[16];
    const char *type; /* "discrete", "integrated", "virtual", "software" or "other" */
    uint32_t vendor_id, device_id;
    bool software;
    bool rounds_to_even; /* it offers RoundingModeRTE, which exact shaders then declare */
    uint32_t subgroup_size;
    uint32_t subgroup_operations; /* the VkSubgroupFeatureFlags that compute shaders have */
    uint32_t shared_bytes;        /* of a workgroup */
    uint32_t storage_buffers;     /* that one shader may have */
} gpu_description;

/* With `validate`, any breach that core or synchronization validation reports is a failure. */
gpu_instance *gpu_instance_create(bool validate, failure *why);
void gpu_instance_destroy(gpu_instance *instance);
size_t gpu_device_count(const gpu_instance *instance); /* at least 1 */
const gpu_description *gpu_describe(const gpu_instance *instance, size_t index);

/* Why the loader passed a driver over, or "" if it loaded all that it was told of. */
const char *gpu_loader_complaint(const gpu_instance *instance);

gpu_device *gpu_device_open(gpu_instance *instance, size_t index, failure *why);
gpu_device *gpu_device_retain(gpu_device *device); /* for one more gpu_device_close */
void gpu_device_close(gpu_device *device);
const gpu_description *gpu_device_description(const gpu_device *device);

/* How shaders reach lanes. The suite tries the other ways for the driver's sake. */
typedef enum {
    GPU_BIND_PLAIN,     /* a buffer for each */
    GPU_BIND_ROBUST,    /* ranges of a buffer that they share, under robustBufferAccess */
    GPU_BIND_ADDRESSES, /* each binding holds a device address, for shaders that expect one */
    GPU_BINDING_COUNT
} gpu_binding;

/* Another logical device of the same physical one, which must not be imported. */
gpu_device *gpu_device_reopen(const gpu_device *device, gpu_binding binding, failure *why);

/* Called around each use of a queue that others use too. Both functions may be NULL. */
typedef struct {
    void (*lock)(void *context, uint32_t family, uint32_t index);
    void (*unlock)(void *context, uint32_t family, uint32_t index);
    void *context;
    uint32_t index;
} gpu_queue_guard;

/* A device that a game has made. brisance/vulkan.h has the members' meanings and true types. */
typedef struct {
    void *instance, *physical, *device;
    void (*get_proc_addr)(void);
    uint32_t api_version;
    bool float_controls, debug_utils; /* those extensions are enabled */
    uint32_t family;
    gpu_queue_guard queue;
    const uint32_t *other_families;
    uint32_t other_family_count;
} gpu_import;

gpu_device *gpu_device_import(const gpu_import *given, failure *why);

/* These two are for a device that has no back end yet. */

/* A submit that is not done after that long a wait fails as a lost device. */
void gpu_set_timeout(gpu_device *device, double seconds);
/* Reads a pipeline cache from a folder, which it makes, and writes it back when the device closes.
 * A damaged cache, or another driver's, is passed over. */
bool gpu_keep_cache(gpu_device *device, const char *folder, failure *why);

/* Choices that were made by timing on this device, under keys whose lowest bit is clear. They are
 * kept with its pipeline cache, and a later one may push an earlier one out. Any thread may call.
 */
bool gpu_recall_choice(const gpu_device *device, uint64_t key, bool *chosen);
void gpu_remember_choice(gpu_device *device, uint64_t key, bool chosen);

/* `shaders`, if given, is searched before the built-in table of SPIR-V. Pipelines stay on the
 * device, for every later back end with the same code. */
backend *gpu_backend_create(gpu_device *device, const plan *source, math_mode math,
                            const embedded_file *shaders, failure *why);

/* Compiles a stage's pipeline. It is kept for the back ends that will need it. */
bool gpu_compile_stage(gpu_device *device, const stage *declared, math_mode math,
                       const embedded_file *shaders, failure *why);

/* A stage's SPIR-V as a device is given it, if that `rounds_to_even` or not. The caller frees it.
 */
uint32_t *gpu_shader_code(const char *stage_name, math_mode math, bool rounds_to_even,
                          size_t *bytes, failure *why);
/* Whether it needs nothing but buffers and what every device has. */
bool gpu_shader_is_basic(const embedded_file *shaders, const char *stage_name, math_mode math);
/* As gpu_shader_code, with a table that is searched first. */
uint32_t *gpu_shader_code_in(const embedded_file *shaders, const char *stage_name, math_mode math,
                             bool rounds_to_even, size_t *bytes, failure *why);

#endif
