#include "cli/deqp.h"

#include "formats/json.h"

bool deqp_split_names(const char *names, case_names *result, failure *why) {
    *result = (case_names){.path = "--deqp-case"};
    for (const char *next = names; *next; next += *next == ',') {
        const size_t length = strcspn(next, ",");
        if (!name_list_add(&result->lines, next, length, why))
            return false;
        next += length;
    }
    return true;
}

bool deqp_asks_for_info(const char *names) {
    return names && (strstr(names, ".info.renderer") || strstr(names, ".info.version") ||
                     strstr(names, ".info.extensions"));
}

static json_t *info_of(const char *name, const json_t *device) {
    if (text_ends_with(name, ".renderer"))
        return json_sprintf("%s", json_text_at(device, "label"));
    if (text_ends_with(name, ".version"))
        return json_sprintf("Vulkan %s, %s", json_text_at(device, "api"),
                            json_text_at(device, "driver"));
    return json_string(json_is_true(json_object_get(device, "rounding_mode_rte"))
                           ? "VK_KHR_shader_float_controls"
                           : "none");
}

static void give_each(const name_list *names, const json_t *device, const suite_observer *to) {
    for (size_t i = 0; i < names->count; i++) {
        const case_place at = {names->names[i], i, names->count};
        json_t *result = json_pack("{ss so}", "status", status_names[STATUS_PASS], "detail",
                                   info_of(at.name, device));
        to->on_start(to, at);
        to->on_result(to, at, result);
        json_decref(result);
    }
}

bool deqp_give_info(const char *names, const suite_settings *settings, failure *why) {
    worker helper = {.settings = settings->worker};
    json_t *about = json_object(), *devices = suite_find_devices(&helper, settings, about, why);
    failure ignored;
    worker_stop(&helper, &ignored);
    case_names asked = {0};
    bool good = devices != NULL;
    if (good && (!json_array_size(devices) || suite_lacks_driver(settings, about)))
        good = FAIL(why, FAILURE_NO_DEVICE, "%s", json_text_at(about, "note"));
    good = good && deqp_split_names(names, &asked, why);
    if (good)
        give_each(&asked.lines, json_array_get(devices, 0), settings->observer);
    name_list_release(&asked.lines);
    json_decref(devices);
    json_decref(about);
    return good;
}
