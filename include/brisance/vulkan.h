/* Brisance on a game's Vulkan device: one device for many worlds, steps that return before the
 * device is done, and lanes as buffers to draw from. docs/vulkan.md has a worked example. A
 * Brisance that was built without Vulkan has none of these functions.
 *
 * Errors are as in brisance.h. So are threads: a world belongs to one thread at a time, and
 * different worlds may run on different threads, whether or not they share a device. */
#ifndef BRISANCE_VULKAN_H
#define BRISANCE_VULKAN_H

#include "brisance/brisance.h"

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A device, a queue of it, and the pipelines that have been compiled for it. Put it in
 * brs_options.vulkan to make or restore a world there. Any thread may do so at any time. */
typedef struct brs_vulkan brs_vulkan;

/* A device that the game has made, with Vulkan 1.1 or later. It needs no feature. The handles stay
 * the game's, and must outlive the brs_vulkan and all its worlds. */
typedef struct brs_vulkan_import {
    VkInstance instance;
    PFN_vkGetInstanceProcAddr get_proc_addr; /* every other function is found through this */
    uint32_t api_version;                    /* as in the instance's VkApplicationInfo */
    VkPhysicalDevice physical_device;
    VkDevice device;

    /* Those that are enabled, of the instance and of the device. Two are used, and neither is
     * needed. VK_EXT_debug_utils names buffers and dispatches for debuggers. Before Vulkan 1.2,
     * VK_KHR_shader_float_controls lets shaders ask for the rounding on which equal bits depend. */
    const char *const *instance_extensions, *const *device_extensions;
    uint32_t instance_extension_count, device_extension_count;

    /* A queue that the device was made with, with no flags, of a family that can compute. */
    uint32_t queue_family, queue_index;

    /* Called around each submit, on the thread that makes it. Give both if the game uses the queue
     * on one thread while another is in a call on a world; else both may be NULL. */
    void (*lock_queue)(void *context, uint32_t family, uint32_t index);
    void (*unlock_queue)(void *context, uint32_t family, uint32_t index);
    void *queue_context;

    /* Any other families that will read lanes. The buffers are then VK_SHARING_MODE_CONCURRENT. */
    const uint32_t *other_families;
    uint32_t other_family_count;
} brs_vulkan_import;

/* Start from brs_vulkan_default_options(). `size` tells the library whether more follows, as in a
 * brs_options. Only `import`'s handles and callbacks are kept after the call. */
typedef struct brs_vulkan_options {
    size_t size;
    const char *device; /* as in brs_options; only where Brisance makes the device */

    /* A folder in which compiled pipelines are kept between runs. NULL takes the one that the
     * environment variable BRISANCE_CACHE names, if any, and "" keeps none. */
    const char *cache_folder;

    /* Seconds that one submit is waited for, before the call fails with BRS_ERROR_DEVICE. 0 is a
     * minute, or on a software driver an hour. */
    double timeout;

    brs_vulkan_import import; /* left at 0, Brisance makes an instance and a device of its own */
} brs_vulkan_options;

BRS_API brs_vulkan_options brs_vulkan_default_options(void);

/* `options` may be NULL. */
BRS_API brs_vulkan *brs_vulkan_create(const brs_vulkan_options *options, brs_error *error);

/* Takes NULL too. Its worlds go on, and what it holds is released with the last of them. */
BRS_API void brs_vulkan_destroy(brs_vulkan *vulkan);

/* The rest is for any world on Vulkan, and refuses one on BRS_BACKEND_REF. */

/* As brs_step, but it returns once the work is submitted. What the game submits to that queue
 * afterwards sees the lanes at the new time, and what it submitted before has read them by the
 * time they change: it needs no barrier. With 0 substeps it submits only what commands, a restore
 * or a checkpoint have left waiting.
 *
 * brs_substeps and brs_time move at once. Events, effects, a scene's own end and a fault show when
 * a later call finds the step done. Any other function that takes a world and an `error` first
 * waits for it, except brs_vulkan_poll, brs_vulkan_get_lane, brs_get_objects and
 * brs_get_effects_at. So does brs_destroy.
 *
 * It does wait for earlier work where it must: with four submits running, at each tick of a scene
 * of several systems, and after every substep of a world that is being recorded. */
BRS_API bool brs_vulkan_step(brs_world *world, uint32_t substeps, brs_error *error);

/* Waits for the steps that are running, and takes their events. */
BRS_API bool brs_vulkan_wait(brs_world *world, brs_error *error);

/* Takes the events of the steps that are done, and says whether all are. */
BRS_API bool brs_vulkan_poll(brs_world *world, bool *done, brs_error *error);

/* A lane in the device's memory, laid out as a brs_lane: component c of element i is the 32 bits at
 * `offset + 4 * (c * stride + i)`. The buffer can be a vertex, storage or indirect buffer, or the
 * source of a copy. It is the world's: never write it, and finish with it before brs_destroy. */
typedef struct brs_vulkan_lane {
    VkBuffer buffer;
    VkDeviceSize offset, size; /* bytes */
    brs_lane_type type;
    uint32_t count, components, stride;
} brs_vulkan_lane;

/* It copies nothing, and its result stays the same from step to step. */
BRS_API bool brs_vulkan_get_lane(brs_world *world, const char *name, brs_vulkan_lane *lane,
                                 brs_error *error);

#ifdef __cplusplus
}
#endif

#endif
