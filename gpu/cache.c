/* What a device remembers, in a file for each model of device: a header, the choices that were made
 * by timing, and the driver's pipeline cache. Drivers trust a cache's data, and some crash on a
 * damaged one, so the header must match before they see any. */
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

typedef struct {
    cache_header header;
    uint64_t choices[KEPT_CHOICES];
    char pipelines[];
} cache_file;

static cache_header header_for(const gpu_device *device, const cache_file *file, size_t size) {
    const uint64_t hash =
        hash_bytes(hash_text(0, BRISANCE_VERSION), file->choices, size - sizeof file->header);
    cache_header header = {CACHE_MAGIC, CACHE_VERSION, device->properties.driverVersion,
                           .hash = hash};
    memcpy(header.driver_id, device->properties.pipelineCacheUUID, VK_UUID_SIZE);
    return header;
}

static void name_file(const gpu_device *device, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/pipelines-%04x-%04x.bin", device->cache_folder,
             device->properties.vendorID, device->properties.deviceID);
}

static bool create_from(gpu_device *device, const cache_file *file, size_t size, failure *why) {
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    if (file && size >= sizeof *file) {
        const cache_header expected = header_for(device, file, size);
        if (memcmp(&file->header, &expected, sizeof expected) == 0) {
            info.pInitialData = file->pipelines;
            info.initialDataSize = size - sizeof *file;
            device->cache_hash = expected.hash;
            for (size_t i = 0; i < KEPT_CHOICES; i++)
                device->choices[i] = file->choices[i];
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
    void *file = os_read_file(path, CACHE_MAX_BYTES, &size, &absent);
    const bool good = create_from(device, file, size, why);
    free(file);
    return good;
}

bool gpu_recall_choice(const gpu_device *device, uint64_t key, bool *chosen) {
    const uint64_t kept = device->choices[key / 2 % KEPT_CHOICES];
    if (kept / 2 != key / 2)
        return false;
    *chosen = kept % 2;
    return true;
}

void gpu_remember_choice(gpu_device *device, uint64_t key, bool chosen) {
    device->choices[key / 2 % KEPT_CHOICES] = key | chosen;
}

static bool save(const gpu_device *device, failure *why) {
    size_t size = 0;
    if (!VK_TRY_ON(device, vkGetPipelineCacheData, device->handle, device->cache, &size, NULL))
        return false;
    cache_file *file = shared_allocate(sizeof *file + size, why);
    bool good = file && VK_TRY_ON(device, vkGetPipelineCacheData, device->handle, device->cache,
                                  &size, file->pipelines);
    if (good) {
        char path[PATH_SIZE];
        name_file(device, path);
        for (size_t i = 0; i < KEPT_CHOICES; i++)
            file->choices[i] = device->choices[i];
        file->header = header_for(device, file, sizeof *file + size);
        good = file->header.hash == device->cache_hash ||
               os_write_file(path, file, sizeof *file + size, why);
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
