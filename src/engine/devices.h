/* Describing and choosing Vulkan devices. Descriptions are JSON, because they cross from a child
 * process and go into reports. */
#ifndef ENGINE_DEVICES_H
#define ENGINE_DEVICES_H

#include "gpu/gpu.h"

#include <jansson.h>

#define LOADER_COMPLAINT_WORDS "A driver did not load. The loader says: "

/* An array of objects. Each one's "label" is its name, marked if it is a software device. */
json_t *devices_list(const gpu_instance *instance);

/* Those of `all` to use: the one that `wanted` names by index or by part of its name or driver;
 * with NULL, every hardware device, or else the first software one. */
json_t *devices_choose(const json_t *all, const char *wanted, failure *why);

size_t device_index(const json_t *description);
bool device_is_software(const json_t *description);

typedef struct {
    gpu_instance *instance;
    gpu_device *device;
    json_t *description;
} opened_device;

#define CACHE_VARIABLE "BRISANCE_CACHE"

/* Keeps its pipeline cache in that folder, or with NULL in the one that the environment names. An
 * empty name is none. */
bool device_keep_cache(gpu_device *device, const char *folder, failure *why);

/* Open the first chosen device, the second with the environment's cache. Close the result whether
 * or not they succeed. */
bool device_open_uncached(const char *wanted, bool validate, opened_device *result, failure *why);
bool device_open(const char *wanted, bool validate, opened_device *result, failure *why);
/* Another hold on the same device, with no description. Close each, in any order. */
opened_device device_share(const opened_device *opened);
void device_close(opened_device *opened);

#endif
