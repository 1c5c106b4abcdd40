#include "conformance/waivers.h"

#include "conformance/report.h"
#include "core/keys.h"
#include "core/os.h"
#include "core/text.h"
#include "formats/json.h"
#include "formats/yaml.h"

#include <stdlib.h>

enum { WAIVERS_VERSION = 1, MAX_WAIVERS = 10000 };

typedef struct {
    int version;
    const node *waivers;
} file_keys;

typedef struct {
    const char *pattern, *driver, *reason;
    const node *status;
    bool flaky;
} waiver_keys;

static const key file_table[] = {
    {KEY(file_keys, version, KEY_INTEGER), 1, WAIVERS_VERSION, .fallback = {WAIVERS_VERSION}},
    {KEY(file_keys, waivers, KEY_LIST), .max = MAX_WAIVERS, .required = true},
    {0},
};

static const key waiver_table[] = {
    {"case", KEY_TEXT, offsetof(waiver_keys, pattern), .required = true},
    {KEY(waiver_keys, driver, KEY_TEXT), .required = true},
    {KEY(waiver_keys, reason, KEY_TEXT), .required = true},
    {KEY(waiver_keys, status, KEY_NODE)},
    {KEY(waiver_keys, flaky, KEY_FLAG)},
    {0},
};

static bool read_statuses(const node *given, json_t *waiver, failure *why) {
    static const char *const choices[] = {"QualityWarning", "Fail", "Crash", "Timeout", NULL};
    const bool is_list = given->type == NODE_LIST;
    if (is_list && !given->count)
        return REFUSE(given->at, why, "status is an empty list; expected one such as Fail");
    json_t *statuses = json_array();
    json_object_set_new(waiver, "status", statuses);
    for (size_t i = 0; i < (is_list ? given->count : 1); i++) {
        int chosen = 0;
        if (!keys_read_value(is_list ? given->children[i] : given,
                             &(key){"status", KEY_CHOICE, .choices = choices}, &chosen, why))
            return false;
        json_array_append_new(statuses, json_string(choices[chosen]));
    }
    return true;
}

static bool read_waiver(const node *item, json_t *waivers, failure *why) {
    waiver_keys keys;
    if (!keys_read(item, waiver_table, &keys, why))
        return false;
    json_t *waiver =
        json_pack("{ss ss ss si sb sb}", "case", keys.pattern, "driver", keys.driver, "reason",
                  keys.reason, "line", item->at.line, "used", false, "flaky", keys.flaky);
    json_array_append_new(waivers, waiver);
    return !keys.status || read_statuses(keys.status, waiver, why);
}

static json_t *read_list(const node *root, failure *why) {
    file_keys file;
    if (!keys_read(root, file_table, &file, why))
        return NULL;
    json_t *waivers = json_array();
    for (size_t i = 0; i < file.waivers->count; i++)
        if (!read_waiver(file.waivers->children[i], waivers, why)) {
            json_decref(waivers);
            return NULL;
        }
    return waivers;
}

json_t *waivers_read(const char *path, failure *why) {
    size_t size = 0;
    char *source = os_read_file(path, YAML_MAX_BYTES, &size, why);
    node *root = source ? yaml_parse(source, size, path, true, why) : NULL;
    json_t *waivers = root ? read_list(root, why) : NULL;
    node_destroy(root);
    free(source);
    return waivers;
}

static bool is_about(const json_t *waiver, const json_t *result) {
    const char *driver = json_text_at(waiver, "driver");
    return os_matches(json_text_at(waiver, "case"), json_text_at(result, "name")) &&
           (text_mentions(json_text_at(result, "driver"), driver) ||
            text_mentions(json_text_at(result, "device"), driver));
}

static bool expects(const json_t *waiver, const json_t *result) {
    const json_t *statuses = json_object_get(waiver, "status");
    for (size_t i = 0; i < json_array_size(statuses); i++)
        if (json_equal(json_array_get(statuses, i), json_object_get(result, "status")))
            return true;
    return !statuses;
}

void waivers_apply(json_t *waivers, json_t *result) {
    const bool failed = result_fails(result, true),
               passed = result_status(result) == STATUS_PASS || json_object_get(result, "flaky");
    const json_t *insists = NULL;
    bool may_pass = false;
    for (size_t i = 0; i < json_array_size(waivers); i++) {
        json_t *waiver = json_array_get(waivers, i);
        if (!is_about(waiver, result))
            continue;
        if (json_is_true(json_object_get(waiver, "flaky")))
            may_pass = true;
        else if (json_object_get(waiver, "status") && !insists)
            insists = waiver;
        if (failed && !json_object_get(result, "waiver") && expects(waiver, result)) {
            json_object_set(result, "waiver", json_object_get(waiver, "reason"));
            json_object_set_new(waiver, "used", json_true());
        }
    }
    if (passed && insists && !may_pass)
        json_object_set_new(result, "unexpected_pass",
                            json_sprintf("the waiver on line %.0f expects it to fail every time",
                                         json_figure_at(insists, "line")));
}
