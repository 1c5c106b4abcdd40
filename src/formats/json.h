/* JSON files and values, on jansson. */
#ifndef FORMATS_JSON_H
#define FORMATS_JSON_H

#include "core/failure.h"

#include <jansson.h>

/* Nine digits give back any float32. */
#define JSON_STYLE (JSON_INDENT(2) | JSON_REAL_PRECISION(9))

/* A number, or null if it is not finite. */
json_t *json_figure(double value);

/* A string from any bytes: where they are not UTF-8, each byte over 127 becomes '?'. */
json_t *json_text(const char *bytes);

/* Each returns its first argument with the value added. If either is NULL or memory runs out, it
 * releases both and returns NULL, as json_pack does: a value is whole, or not there. */
json_t *json_with_member(json_t *object, const char *name, json_t *value);
json_t *json_with_item(json_t *array, json_t *value);

/* A member of an object: "" and NAN stand for one that is missing or of another type. */
const char *json_text_at(const json_t *object, const char *name);
double json_figure_at(const json_t *object, const char *name);

/* The text and a line end, for the caller to free. A NULL value means that memory has run out. */
char *json_as_text(const json_t *value, size_t style, failure *why);

json_t *json_read_file(const char *path, failure *why);
bool json_write_file(const char *path, const json_t *value, failure *why);

/* Reads a file of ours: an object whose "format" is `format`, with a "version" up to `newest`. */
json_t *json_read_format(const char *path, const char *format, int newest, failure *why);

#endif
