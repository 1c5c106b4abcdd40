/* A device for many worlds: our own, or the game's. */
#include "api/call.h"
#include "brisance/vulkan.h"

#include <stdlib.h>

#define FIRST_OPTIONS_SIZE \
    (offsetof(brs_vulkan_options, import.other_family_count) + sizeof(uint32_t))

brs_vulkan_options brs_vulkan_default_options(void) {
    return (brs_vulkan_options){.size = sizeof(brs_vulkan_options)};
}

/* A caller built against an older header has fewer members, and a newer one more. */
static bool read_options(const brs_vulkan_options *given, brs_vulkan_options *options,
                         failure *why) {
    *options = brs_vulkan_default_options();
    if (!given)
        return true;
    if (given->size < FIRST_OPTIONS_SIZE)
        return FAIL(why, FAILURE_INPUT,
                    "the options' size is %zu; start from brs_vulkan_default_options()",
                    given->size);
    memcpy(options, given, given->size < sizeof *options ? given->size : sizeof *options);
    for (size_t i = sizeof *options; i < given->size; i++)
        if (((const char *)given)[i])
            return FAIL(why, FAILURE_INPUT,
                        "an option is set that Brisance " BRISANCE_VERSION " does not have");
    return options->timeout >= 0 ||
           FAIL(why, FAILURE_INPUT, "timeout is %g; expected seconds, or 0 for the default",
                options->timeout);
}

static bool check_import(const brs_vulkan_options *options, failure *why) {
    const brs_vulkan_import *given = &options->import;
    const struct {
        const char *name;
        bool is_missing;
    } members[] = {
        {"instance", !given->instance},
        {"get_proc_addr", !given->get_proc_addr},
        {"physical_device", !given->physical_device},
        {"device", !given->device},
        {"instance_extensions", given->instance_extension_count && !given->instance_extensions},
        {"device_extensions", given->device_extension_count && !given->device_extensions},
        {"lock_queue", given->unlock_queue && !given->lock_queue},
        {"unlock_queue", given->lock_queue && !given->unlock_queue},
        {"other_families", given->other_family_count && !given->other_families},
    };
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (members[i].is_missing)
            return FAIL(why, FAILURE_INPUT, "brs_vulkan_create: import.%s is NULL",
                        members[i].name);
    if (given->api_version < VK_API_VERSION_1_1)
        return FAIL(why, FAILURE_INPUT,
                    "import.api_version is %u.%u; expected the instance's, and at least 1.1",
                    VK_API_VERSION_MAJOR(given->api_version),
                    VK_API_VERSION_MINOR(given->api_version));
    return !options->device ||
           FAIL(why, FAILURE_INPUT, "`device` names one, and `import` gives one; leave out either");
}

static bool is_among(const char *wanted, const char *const *names, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (names[i] && strcmp(names[i], wanted) == 0)
            return true;
    return false;
}

static gpu_device *import_device(const brs_vulkan_import *given, failure *why) {
    const gpu_import wanted = {
        .instance = given->instance,
        .physical = given->physical_device,
        .device = given->device,
        .get_proc_addr = (void (*)(void))given->get_proc_addr,
        .api_version = given->api_version,
        .float_controls = is_among(VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME,
                                   given->device_extensions, given->device_extension_count),
        .debug_utils = is_among(VK_EXT_DEBUG_UTILS_EXTENSION_NAME, given->instance_extensions,
                                given->instance_extension_count),
        .family = given->queue_family,
        .queue = {given->lock_queue, given->unlock_queue, given->queue_context, given->queue_index},
        .other_families = given->other_families,
        .other_family_count = given->other_family_count};
    return gpu_device_import(&wanted, why);
}

static bool open_device(const brs_vulkan_options *options, opened_device *opened, failure *why) {
    const brs_vulkan_import *given = &options->import;
    if (!given->instance && !given->physical_device && !given->device)
        device_open_uncached(options->device, false, opened, why);
    else if (check_import(options, why))
        opened->device = import_device(given, why);
    if (opened->device && options->timeout > 0)
        gpu_set_timeout(opened->device, options->timeout);
    return opened->device && device_keep_cache(opened->device, options->cache_folder, why);
}

brs_vulkan *brs_vulkan_create(const brs_vulkan_options *given, brs_error *error) {
    api_call call = call_begin();
    brs_vulkan_options options;
    brs_vulkan *self =
        read_options(given, &options, &call.why) ? allocate(1, sizeof *self, &call.why) : NULL;
    if (self && !open_device(&options, &self->device, &call.why)) {
        brs_vulkan_destroy(self);
        self = NULL;
    }
    call_end(&call, self != NULL, error);
    return self;
}

void brs_vulkan_destroy(brs_vulkan *self) {
    if (!self)
        return;
    api_call call = call_begin();
    device_close(&self->device);
    free(self);
    call_end(&call, true, NULL);
}
