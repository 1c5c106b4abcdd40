#include "conformance/waivers.h"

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
    {0},
};

static json_t *read_list(const node *root, failure *why) {
    file_keys file;
    if (!keys_read(root, file_table, &file, why))
        return NULL;
    json_t *waivers = json_array();
    for (size_t i = 0; i < file.waivers->count; i++) {
        const node *item = file.waivers->children[i];
        waiver_keys keys;
        if (!keys_read(item, waiver_table, &keys, why)) {
            json_decref(waivers);
            return NULL;
        }
        json_array_append_new(waivers, json_pack("{ss ss ss si sb}", "case", keys.pattern, "driver",
                                                 keys.driver, "reason", keys.reason, "line",
                                                 item->at.line, "used", false));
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

void waivers_apply(json_t *waivers, json_t *result) {
    for (size_t i = 0; i < json_array_size(waivers); i++) {
        json_t *waiver = json_array_get(waivers, i);
        const char *driver = json_text_at(waiver, "driver");
        if (os_matches(json_text_at(waiver, "case"), json_text_at(result, "name")) &&
            (text_mentions(json_text_at(result, "driver"), driver) ||
             text_mentions(json_text_at(result, "device"), driver))) {
            json_object_set(result, "waiver", json_object_get(waiver, "reason"));
            json_object_set_new(waiver, "used", json_true());
            return;
        }
    }
}
