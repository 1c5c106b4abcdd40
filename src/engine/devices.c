#include "engine/devices.h"

#include "core/text.h"
#include "formats/json.h"

#include <stdio.h>
#include <stdlib.h>

json_t *devices_list(const gpu_instance *instance) {
    json_t *all = json_array();
    for (size_t i = 0; i < gpu_device_count(instance); i++) {
        const gpu_description *device = gpu_describe(instance, i);
        char label[2 * GPU_NAME_SIZE];
        snprintf(label, sizeof label, "%s%s", device->name, device->software ? " [software]" : "");
        json_array_append_new(
            all, json_pack("{sI so so so ss ss sb sI sI sb}", "index", (json_int_t)i, "name",
                           json_text(device->name), "label", json_text(label), "driver",
                           json_text(device->driver), "api", device->api, "type", device->type,
                           "software", device->software, "vendor_id", (json_int_t)device->vendor_id,
                           "device_id", (json_int_t)device->device_id, "rounding_mode_rte",
                           device->rounds_to_even));
    }
    return all;
}

size_t device_index(const json_t *description) {
    return (size_t)json_integer_value(json_object_get(description, "index"));
}

bool device_is_software(const json_t *description) {
    return json_is_true(json_object_get(description, "software"));
}

static bool is_wanted(const json_t *device, const char *wanted, size_t count) {
    if (!wanted)
        return !device_is_software(device);
    double index = 0;
    if (text_to_number(wanted, &index) && index < (double)(count > 10 ? count : 10))
        return index == (double)device_index(device); /* a longer number is a model's, as in 4090 */
    return text_mentions(json_text_at(device, "name"), wanted) ||
           text_mentions(json_text_at(device, "driver"), wanted);
}

static void refuse_choice(const json_t *all, const char *wanted, size_t matches, failure *why) {
    text names = {0};
    for (size_t i = 0; i < json_array_size(all); i++)
        text_add(&names, "%s%zu (%s)", i ? ", " : "", i,
                 json_text_at(json_array_get(all, i), "name"));
    char *list = text_finish(&names, why);
    if (list)
        failure_set(why, FAILURE_INPUT, "--device %s names %s; choose one of %s", wanted,
                    matches ? "several devices" : "no device", list);
    free(list);
}

json_t *devices_choose(const json_t *all, const char *wanted, failure *why) {
    json_t *chosen = json_array();
    for (size_t i = 0; i < json_array_size(all); i++)
        if (is_wanted(json_array_get(all, i), wanted, json_array_size(all)))
            json_array_append(chosen, json_array_get(all, i));
    if (!wanted && json_array_size(chosen) == 0)
        json_array_append(chosen, json_array_get(all, 0));
    if (!wanted || json_array_size(chosen) == 1)
        return chosen;
    refuse_choice(all, wanted, json_array_size(chosen), why);
    json_decref(chosen);
    return NULL;
}

bool device_keep_cache(gpu_device *device, const char *folder, failure *why) {
    folder = folder ? folder : getenv(CACHE_VARIABLE);
    return !folder || !*folder || gpu_keep_cache(device, folder, why);
}

bool device_open_uncached(const char *wanted, bool validate, opened_device *result, failure *why) {
    *result = (opened_device){.instance = gpu_instance_create(validate, why)};
    if (!result->instance)
        return false;
    json_t *all = devices_list(result->instance), *chosen = devices_choose(all, wanted, why);
    result->description = json_incref(json_array_get(chosen, 0));
    if (chosen)
        result->device = gpu_device_open(result->instance, device_index(result->description), why);
    json_decref(chosen);
    json_decref(all);
    return result->device != NULL;
}

bool device_open(const char *wanted, bool validate, opened_device *result, failure *why) {
    return device_open_uncached(wanted, validate, result, why) &&
           device_keep_cache(result->device, NULL, why);
}

opened_device device_share(const opened_device *opened) {
    return (opened_device){.device = gpu_device_retain(opened->device)};
}

void device_close(opened_device *opened) {
    gpu_device_close(opened->device);
    gpu_instance_destroy(opened->instance);
    json_decref(opened->description);
    *opened = (opened_device){0};
}
