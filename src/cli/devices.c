#include "engine/devices.h"
#include "cli/commands.h"
#include "formats/json.h"

enum { LISTING_VERSION = 1 };

exit_status command_devices(const options *given) {
    failure why;
    gpu_instance *instance = gpu_instance_create(false, &why);
    if (!instance)
        return complain(&why);
    json_t *report = json_pack("{ss si so}", "format", "brisance devices", "version",
                               LISTING_VERSION, "devices", devices_list(instance));
    if (*gpu_loader_complaint(instance)) {
        json_object_set_new(report, "loader", json_text(gpu_loader_complaint(instance)));
        fprintf(stderr, "brisance: " LOADER_COMPLAINT_WORDS "%s\n", gpu_loader_complaint(instance));
    }
    if (given->json)
        print_json(report);
    for (size_t i = 0; !given->json && i < gpu_device_count(instance); i++) {
        const gpu_description *device = gpu_describe(instance, i);
        printf("%zu  %s\n   %s; %s; Vulkan %s\n", i, device->name,
               device->software ? "software, not a GPU" : device->type, device->driver,
               device->api);
    }
    json_decref(report);
    gpu_instance_destroy(instance);
    return EXIT_GOOD;
}
