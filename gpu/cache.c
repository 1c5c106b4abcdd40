/* The pipeline cache on disk: a file for each model of device. Drivers trust a cache's data, and
 * some crash on a damaged one, so ours has a header that must match before they see any. */
#include "gpu/context.h"

#include "core/hash.h"
#include "core/os.h"

#include <stdio.h>
#include <stdlib.h>

#define CACHE_MAGIC "brspipe"
enum { CACHE_VERSION = 1, CACHE_MAX_BYTES = 256 << 20, PATH_SIZE = 4096, FILE_NAME_SIZE = 48 };

typedef struct {
    char magic[sizeof CACHE_MAGIC];
    uint32_t version, driver_version;
    uint8_t driver_id[VK_UUID_SIZE];
    uint64_t hash; /* of the release and the data; another release's shaders would only pile up */
} cache_header;

static cache_header header_for(const gpu_device *device, const void *data, size_t size) {
    cache_header header = {CACHE_MAGIC, CACHE_VERSION, device->properties.driverVersion,
                           .hash = hash_bytes(hash_text(0, BRISANCE_VERSION), data, size)};
    memcpy(header.driver_id, device->properties.pipelineCacheUUID, VK_UUID_SIZE);
    return header;
}

static void name_file(const gpu_device *device, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/pipelines-%04x-%04x.bin", device->cache_folder,
             device->properties.vendorID, device->properties.deviceID);
}

static bool create_from(gpu_device *device, const char *file, size_t size, failure *why) {
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    if (file && size > sizeof(cache_header)) {
        const cache_header expected =
            header_for(device, file + sizeof expected, size - sizeof expected);
        if (memcmp(file, &expected, sizeof expected) == 0) {
            info.pInitialData = file + sizeof expected;
            info.initialDataSize = size - sizeof expected;
            device->cache_hash = expected.hash;
        }
    }
    return VK_TRY_ON(device, vkCreatePipelineCache, device->handle, &info, NULL, &device->cache);
}

bool gpu_keep_cache(gpu_device *device, const char *folder, failure *why) {
    const size_t length = strlen(folder);
    if (length >= PATH_SIZE - FILE_NAME_SIZE)
        return FAIL(why, FAILURE_INPUT, "the cache folder's name has %zu bytes; expected under %d",
                    length, PATH_SIZE - FILE_NAME_SIZE);
    /* One that cannot be written, as in a game's installation, is still read. */
    if (!os_is_folder(folder) && !os_make_folder(folder, why))
        return false;
    device->cache_folder = shared_allocate(length + 1, why);
    if (!device->cache_folder)
        return false;
    memcpy(device->cache_folder, folder, length + 1);
    char path[PATH_SIZE];
    name_file(device, path);
    size_t size = 0;
    failure absent;
    char *file = os_read_file(path, CACHE_MAX_BYTES, &size, &absent);
    const bool good = create_from(device, file, size, why);
    free(file);
    return good;
}

const char *gpu_cache_folder(const gpu_device *device) {
    return device->cache_folder;
}

static bool save(const gpu_device *device, failure *why) {
    size_t size = 0;
    if (!VK_TRY_ON(device, vkGetPipelineCacheData, device->handle, device->cache, &size, NULL))
        return false;
    cache_header *file = shared_allocate(sizeof *file + size, why);
    bool good = file && VK_TRY_ON(device, vkGetPipelineCacheData, device->handle, device->cache,
                                  &size, file + 1);
    if (good) {
        char path[PATH_SIZE];
        name_file(device, path);
        *file = header_for(device, file + 1, size);
        good =
            file->hash == device->cache_hash || os_write_file(path, file, sizeof *file + size, why);
    }
    free(file);
    return good;
}

void cache_close(gpu_device *device) {
    if (device->cache) {
        failure ignored; /* a cache that is not saved costs the next run some time, and no more */
        save(device, &ignored);
        device->vk.vkDestroyPipelineCache(device->handle, device->cache, NULL);
    }
    free(device->cache_folder);
}
