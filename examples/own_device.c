/* Runs lab.chain on the program's own Vulkan device, and draws its particles straight from
 * Brisance's buffers. No particle comes to the host. It saves the last frame as a PPM picture.
 * Usage: own_device FRAMES PICTURE [--validate] */
#include "own_device_renderer.h"

#include <brisance/vulkan.h>

#include <inttypes.h>
#include <string.h>

#define API_VERSION VK_API_VERSION_1_2 /* with 1.1, enable VK_KHR_shader_float_controls as well */
enum { FRAMES_A_SECOND = 60, MAX_FAMILIES = 16 };
enum { SCENE_WIDTH = 128, SCENE_HEIGHT = 64 }; /* lab.chain's cells */

static VkInstance create_instance(bool validate) {
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extension = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    const VkValidationFeatureEnableEXT hazards =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                              .enabledValidationFeatureCount = 1,
                                              .pEnabledValidationFeatures = &hazards};
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = API_VERSION};
    const VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pNext = validate ? &features : NULL,
        .pApplicationInfo = &application,       .enabledLayerCount = validate,
        .ppEnabledLayerNames = &layer,          .enabledExtensionCount = validate,
        .ppEnabledExtensionNames = &extension};
    VkInstance instance = VK_NULL_HANDLE;
    CHECK(volkInitialize());
    CHECK(vkCreateInstance(&info, NULL, &instance));
    volkLoadInstance(instance);
    return instance;
}

/* The first device, with one queue that both draws and computes. */
static graphics create_device(VkInstance instance) {
    graphics made = {0};
    uint32_t count = 1;
    CHECK(vkEnumeratePhysicalDevices(instance, &count, &made.physical));
    CHECK(count ? VK_SUCCESS : VK_ERROR_INCOMPATIBLE_DRIVER);
    VkQueueFamilyProperties families[MAX_FAMILIES];
    count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(made.physical, &count, families);
    const VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    while (made.family < count && (families[made.family].queueFlags & both) != both)
        made.family++;
    CHECK(made.family < count ? VK_SUCCESS : VK_ERROR_FEATURE_NOT_PRESENT);

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = made.family, .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
    CHECK(vkCreateDevice(made.physical, &info, NULL, &made.device));
    vkGetDeviceQueue(made.device, made.family, 0, &made.queue);
    return made;
}

static brs_world *create_world(VkInstance instance, const graphics *own, brs_error *error) {
    brs_vulkan_options device = brs_vulkan_default_options();
    device.import = (brs_vulkan_import){.instance = instance,
                                        .get_proc_addr = vkGetInstanceProcAddr,
                                        .api_version = API_VERSION,
                                        .physical_device = own->physical,
                                        .device = own->device,
                                        .queue_family = own->family};
    brs_options options = brs_default_options();
    options.vulkan = brs_vulkan_create(&device, error);
    brs_world *world = options.vulkan ? brs_create("lab.chain", &options, error) : NULL;
    brs_vulkan_destroy(options.vulkan); /* a game would keep it, for its other worlds */
    return world;
}

/* Each component of a lane is a plane of its own, and so a vertex binding of its own. The
 * objects say which particles are in use. A game that spawns or removes them asks in every frame.
 */
static bool find_vertices(brs_world *world, vertices *found, brs_error *error) {
    brs_vulkan_lane position, temperature, status;
    brs_object objects[MOST_RANGES];
    size_t count = 0;
    if (!brs_get_objects(world, objects, MOST_RANGES, &count, error) ||
        !brs_vulkan_get_lane(world, "lab.position", &position, error) ||
        !brs_vulkan_get_lane(world, "lab.temperature", &temperature, error) ||
        !brs_vulkan_get_lane(world, "lab.status", &status, error))
        return false;
    *found =
        (vertices){.buffers = {position.buffer, position.buffer, temperature.buffer, status.buffer},
                   .offsets = {position.offset, position.offset + position.stride * sizeof(float),
                               temperature.offset, status.offset},
                   .extent = {SCENE_WIDTH, SCENE_HEIGHT}};
    for (size_t i = 0; i < count && i < MOST_RANGES; i++) {
        found->first[i] = objects[i].first;
        found->count[i] = objects[i].count;
    }
    return true;
}

static bool play(brs_world *world, renderer *drawing, long frames, brs_error *error) {
    const double substeps_a_frame = 1.0 / FRAMES_A_SECOND / brs_substep_seconds(world);
    for (long frame = 1; frame <= frames; frame++) {
        /* Neither call waits for this frame's work. The queue keeps the two in order. */
        const uint32_t due = (uint32_t)((double)frame * substeps_a_frame + 0.5);
        if (!brs_vulkan_step(world, due - brs_substeps(world), error))
            return false;
        renderer_draw(drawing);
    }
    return true;
}

int main(int count, char **arguments) {
    const bool validate = count == 4 && strcmp(arguments[3], "--validate") == 0;
    const long frames = count == 3 || validate ? strtol(arguments[1], NULL, 10) : 0;
    if (frames < 1) {
        fputs("usage: own_device FRAMES PICTURE [--validate]\n", stderr);
        return 2;
    }
    VkInstance instance = create_instance(validate);
    const graphics own = create_device(instance);

    brs_error error;
    vertices particles;
    uint64_t hash = 0;
    brs_world *world = create_world(instance, &own, &error);
    bool good = world && find_vertices(world, &particles, &error);
    if (good) {
        renderer *drawing = renderer_create(&own, &particles);
        good = play(world, drawing, frames, &error) && brs_hash(world, &hash, &error);
        if (good)
            renderer_save(drawing, arguments[2]);
        renderer_destroy(drawing); /* which ends its use of the world's buffers */
    }
    if (good)
        printf("%u substeps, hash %016" PRIx64 "\n", brs_substeps(world), hash);
    else
        fprintf(stderr, "%s\n", error.message);

    brs_destroy(world);
    vkDestroyDevice(own.device, NULL);
    vkDestroyInstance(instance, NULL);
    return good ? 0 : 1;
}
