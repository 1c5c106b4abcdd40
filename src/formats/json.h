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

/* A member of an object: "" and NAN stand for one that is missing or of another type. */
const char *json_text_at(const json_t *object, const char *name);
double json_figure_at(const json_t *object, const char *name);

json_t *json_read_file(const char *path, failure *why);
bool json_write_file(const char *path, const json_t *value, failure *why);

/* Reads a file of ours: an object whose "format" is `format`, with a "version" up to `newest`. */
json_t *json_read_format(const char *path, const char *format, int newest, failure *why);

#endif
