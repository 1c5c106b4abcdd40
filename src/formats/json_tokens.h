/* JSON, token by token and with places. jansson keeps no places, and libyaml refuses or misreads
 * some JSON: escaped surrogate pairs, raw U+007F or U+2028, a colon on the line after its key. */
#ifndef FORMATS_JSON_TOKENS_H
#define FORMATS_JSON_TOKENS_H

#include "core/text.h"

#include <stdint.h>

typedef enum {
    JSON_TOKEN_INVALID, /* the text is not JSON, or nests over 64 levels */
    JSON_TOKEN_END,
    JSON_TOKEN_SCALAR, /* a key too */
    JSON_TOKEN_MAP,
    JSON_TOKEN_MAP_END,
    JSON_TOKEN_LIST,
    JSON_TOKEN_LIST_END,
} json_token;

typedef enum { JSON_WANTS_VALUE, JSON_WANTS_FIRST, JSON_WANTS_COLON, JSON_WANTS_COMMA } json_wants;

/* Start with `at` and `end` alone, and free `scalar.data` afterwards. */
typedef struct {
    const char *at, *end;
    size_t line, column; /* of `at`, in characters from 0 */
    size_t token_line, token_column;
    text scalar; /* the latest one's text, in UTF-8; half a surrogate pair becomes U+FFFD */
    json_wants wants;
    int depth;
    uint64_t maps; /* a bit for each open container, the innermost lowest: whether it is a map */
} json_scanner;

json_token json_next_token(json_scanner *in);

#endif
