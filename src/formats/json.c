#include "formats/json.h"

#include "core/os.h"
#include "core/text.h"
#include "formats/cursor.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 1 << 30 };

json_t *json_figure(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_text(const char *bytes) {
    errno = 0;
    json_t *value = json_string(bytes);
    if (value || errno == ENOMEM)
        return value;
    failure ignored;
    char *plain = text_copy(bytes, &ignored);
    for (char *byte = plain; byte && *byte; byte++)
        if ((unsigned char)*byte > 127)
            *byte = '?';
    value = json_string(plain);
    free(plain);
    return value;
}

json_t *json_with_member(json_t *object, const char *name, json_t *value) {
    if (json_object_set_new(object, name, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *json_with_item(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
}

const char *json_text_at(const json_t *object, const char *name) {
    const char *value = json_string_value(json_object_get(object, name));
    return value ? value : "";
}

double json_figure_at(const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    return json_is_number(value) ? json_number_value(value) : (double)NAN;
}

json_t *json_read_file(const char *path, failure *why) {
    size_t size = 0;
    char *content = os_read_file(path, MAX_FILE_BYTES, &size, why);
    if (!content)
        return NULL;
    json_error_t error;
    const size_t mark = byte_order_mark_size(content, size);
    json_t *value = json_loadb(content + mark, size - mark, JSON_REJECT_DUPLICATES, &error);
    free(content);
    if (!value)
        failure_set(why, FAILURE_INPUT, "%s:%d:%d: not JSON: %s", path, error.line, error.column,
                    error.text);
    return value;
}

static int add_piece(const char *bytes, size_t size, void *whole) {
    text_add_bytes(whole, bytes, size);
    return 0;
}

/* Not json_dumps, which goes on without a piece of a key that it had no memory for. */
char *json_as_text(const json_t *value, size_t style, failure *why) {
    text whole = {0};
    if (json_dump_callback(value, add_piece, &whole, style) != 0)
        whole.out_of_memory = true;
    text_add(&whole, "\n");
    return text_finish(&whole, why);
}

bool json_write_file(const char *path, const json_t *value, failure *why) {
    char *whole = json_as_text(value, JSON_STYLE, why);
    const bool good = whole && os_write_file(path, whole, strlen(whole), why);
    free(whole);
    return good;
}

json_t *json_read_format(const char *path, const char *format, int newest, failure *why) {
    json_t *value = json_read_file(path, why);
    if (!value)
        return NULL;
    const json_int_t version = json_integer_value(json_object_get(value, "version"));
    if (strcmp(json_text_at(value, "format"), format) != 0)
        failure_set(why, FAILURE_INPUT, "%s: not a %s", path, format);
    else if (version < 1 || version > newest)
        failure_set(why, FAILURE_INPUT, "%s: a %s of version %lld; this Brisance reads up to %d",
                    path, format, (long long)version, newest);
    else
        return value;
    json_decref(value);
    return NULL;
}
